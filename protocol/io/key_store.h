// A key pair that is made once and kept in a file.
#pragma once

#include "protocol/transport/keys.h"

// Makes the file, readable by its owner alone, if there is none. A file that cannot be understood
// is left as it is. Returns NULL, or a phrase that names the fault. Needs sodium_init().
const char *key_store_load_or_create(const char *path, KeyPair *keys);

// Does nothing if the path exists. Returns 0 or a libuv error.
int key_store_save_if_missing(const char *path, const KeyPair *keys);
