#include "protocol/io/key_store.h"

#include "common/os/file.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_KEY_FILE_BYTES = 4096,
};

static const char *load(const char *path, KeyPair *keys) {
    FileContents file;
    int error = file_read(path, MAX_KEY_FILE_BYTES, &file);
    if (error) {
        return uv_strerror(error);
    }
    const char *fault = key_file_parse((const char *)file.bytes, file.size, keys);
    sodium_memzero(file.bytes, file.size);
    free(file.bytes);
    return fault;
}

int key_store_save_if_missing(const char *path, const KeyPair *keys) {
    if (file_exists(path)) {
        return 0;
    }
    char text[KEY_FILE_SIZE];
    key_file_format(keys, text);
    int error = file_create_atomic(path, text, strlen(text), FILE_PRIVATE);
    return error == UV_EEXIST ? 0 : error;
}

const char *key_store_load_or_create(const char *path, KeyPair *keys) {
    KeyPair made = key_pair_random(platform_random);
    int error = key_store_save_if_missing(path, &made);
    // Of two programs that start together, both go on with the key that was written first.
    return error ? uv_strerror(error) : load(path, keys);
}
