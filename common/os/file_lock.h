// Keeps other processes out while one reads a file, changes it and writes it back.
#pragma once

#include <uv.h>

// Makes the lock's file if need be. Returns the lock, or a libuv error: UV_EBUSY if another has it.
// The system releases the lock of a process that ends.
uv_file file_try_lock(const char *path);
void file_unlock(uv_file lock);
