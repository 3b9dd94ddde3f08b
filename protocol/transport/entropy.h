// Unpredictable bytes from a seed. The cores take a seed instead of asking the system, so that a
// simulation repeats exactly. Programs call sodium_init() and fill the seed with randombytes_buf().
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    SEED_SIZE = 32
};

typedef struct Entropy {
    uint8_t key[SEED_SIZE];
} Entropy;

Entropy entropy_make(const uint8_t seed[SEED_SIZE]);
void entropy_fill(Entropy *entropy, void *bytes, size_t size);
uint32_t entropy_u32(Entropy *entropy);
