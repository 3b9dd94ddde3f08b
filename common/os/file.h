// Whole files and folders, by UTF-8 path. The calls block, and return 0 or a libuv error for
// uv_strerror.
#pragma once

#include "common/platform/platform.h"

#include <uv.h>

// An atomic write goes by a draft, whose name is the path with an ending of this form.
#define FILE_DRAFT_ENDING ".XXXXXX"

enum {
    FILE_PUBLIC = 0644,
    FILE_PRIVATE = 0600,
};

bool file_exists(const char *path);

// UV_EFBIG if the file holds more than `limit` bytes.
int file_read(const char *path, size_t limit, FileContents *contents);

// Returns the number of bytes read, or a libuv error.
int file_read_part(const char *path, int64_t offset, uint8_t *bytes, size_t size);

// After a crash or a failure, the path holds the whole of either the old or the new contents.
int file_write_atomic(const char *path, const void *bytes, size_t size, int mode);

// The same, but UV_EEXIST if the path exists, even if another process has only just made it.
int file_create_atomic(const char *path, const void *bytes, size_t size, int mode);

// Adds to a file that exists or, with `create`, starts one that does not. It does not wait for the
// bytes to reach the disk.
int file_append(const char *path, const void *bytes, size_t size, bool create);

int file_remove(const char *path);
int file_rename(const char *from, const char *to);

// Takes all rights to the file from everyone but its owner.
int file_make_private(const char *path);

// Sets the time of the last change to now.
int file_touch(const char *path);
// In seconds since 1970.
int file_modified_at(const char *path, int64_t *seconds);

// Whether an open file still has this path.
bool file_is_at(uv_file file, const char *path);

// Makes the lock's file if need be. Returns the lock, or a libuv error: UV_EBUSY if another has it.
// Closing it releases it, and so does the end of the process.
uv_file file_try_lock(const char *path);
void file_close(uv_file file);

// Makes the folder and any missing parents. One that exists is no error.
int file_make_folder(const char *path);
// The same, but if it makes the folder itself, only the owner may enter.
int file_make_private_folder(const char *path);

// A path as a person gave it where no shell tidied it, as in a file of settings. Spaces and line
// ends around it are dropped, and a leading ~ is the home folder.
int file_read_typed_path(char path[MAX_PATH_BYTES], const char *typed);

int file_join(char path[MAX_PATH_BYTES], const char *folder, const char *name);
