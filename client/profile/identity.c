#include "client/profile/identity.h"

#include <stdio.h>
#include <string.h>

#define KEY_FILE "player.key"

static void parse_key(FileContents file, void *keys, char fault[STORE_FAULT_SIZE]) {
    const char *cause = key_file_parse((const char *)file.bytes, file.size, keys);
    snprintf(fault, STORE_FAULT_SIZE, "%s", cause ? cause : "");
}

KeyPair identity_load(Store *store) {
    KeyPair keys;
    store_lock(store);
    if (!store_read(store, KEY_FILE, parse_key, &keys)) {
        char text[KEY_FILE_SIZE];
        keys = key_pair_random(platform_random);
        key_file_format(&keys, text);
        store_write(store, KEY_FILE, text);
    }
    store_unlock(store);
    return keys;
}
