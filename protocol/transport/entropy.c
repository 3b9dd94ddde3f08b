#include "protocol/transport/entropy.h"

#include <sodium.h>
#include <string.h>

Entropy entropy_make(const uint8_t seed[SEED_SIZE]) {
    Entropy entropy;
    memcpy(entropy.key, seed, SEED_SIZE);
    return entropy;
}

// Each draw replaces the key, so a later leak of the state does not reveal earlier draws.
void entropy_fill(Entropy *entropy, void *bytes, size_t size) {
    uint8_t keys[2 * SEED_SIZE];
    randombytes_buf_deterministic(keys, sizeof keys, entropy->key);
    memcpy(entropy->key, keys, SEED_SIZE);
    randombytes_buf_deterministic(bytes, size, keys + SEED_SIZE);
    sodium_memzero(keys, sizeof keys);
}

uint32_t entropy_u32(Entropy *entropy) {
    uint32_t value;
    entropy_fill(entropy, &value, sizeof value);
    return value;
}
