#include "protocol/transport/cipher.h"

#include "protocol/transport/wire.h"

#include <sodium.h>

enum {
    NONCE_SIZE = crypto_aead_chacha20poly1305_IETF_NPUBBYTES,
    COUNTER_OFFSET = 4
};

void cipher_seal(const CipherKey *key, uint64_t counter, const uint8_t *associated,
                 size_t associated_size, const uint8_t *plain, size_t size, uint8_t *sealed) {
    uint8_t nonce[NONCE_SIZE] = {0};
    store_u64(nonce + COUNTER_OFFSET, counter);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, plain, size, associated,
                                              associated_size, NULL, nonce, key->bytes);
}

bool cipher_open(const CipherKey *key, uint64_t counter, const uint8_t *associated,
                 size_t associated_size, const uint8_t *sealed, size_t size, uint8_t *plain) {
    uint8_t nonce[NONCE_SIZE] = {0};
    store_u64(nonce + COUNTER_OFFSET, counter);
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed, size + TAG_SIZE,
                                                     associated, associated_size, nonce,
                                                     key->bytes) == 0;
}
