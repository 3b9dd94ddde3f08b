#include "client/profile/identity.h"
#include "protocol/io/key_store.h"

#include <sodium.h>

#define KEY_FILE "player.key"

KeyPair identity_load(Store *store) {
    KeyPair keys;
    char path[MAX_PATH_BYTES];
    int error = file_join(path, store->folder, KEY_FILE);
    store_lock(store);
    const char *fault = error ? uv_strerror(error) : key_store_load_or_create(path, &keys);
    if (fault && store_set_aside(store, KEY_FILE, fault)) {
        fault = key_store_load_or_create(path, &keys);
    }
    store_unlock(store);
    if (fault) {
        uint8_t secret[KEY_SIZE];
        randombytes_buf(secret, sizeof secret);
        keys = key_pair_from_secret(secret);
    }
    return keys;
}
