// ChaCha20-Poly1305 with a counter for a nonce, as Noise defines it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    TAG_SIZE = 16
};

typedef struct CipherKey {
    uint8_t bytes[32];
} CipherKey;

// Writes `size` + TAG_SIZE bytes. A key must never be used twice with one counter.
void cipher_seal(const CipherKey *key, uint64_t counter, const uint8_t *associated,
                 size_t associated_size, const uint8_t *plain, size_t size, uint8_t *sealed);
// Reads `size` + TAG_SIZE bytes. False if they or the associated data were tampered with.
bool cipher_open(const CipherKey *key, uint64_t counter, const uint8_t *associated,
                 size_t associated_size, const uint8_t *sealed, size_t size, uint8_t *plain);
