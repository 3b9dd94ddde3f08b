#include "protocol/transport/keys.h"

#include "common/base/text.h"
#include "protocol/transport/base32.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#define KEY_FILE_LABEL "breakout-secret-key"

enum {
    KEY_LENGTH = KEY_TEXT_SIZE - 1,
    KEY_FILE_VERSION = 1
};

KeyPair key_pair_from_secret(const uint8_t secret[KEY_SIZE]) {
    KeyPair keys;
    memcpy(keys.secret, secret, KEY_SIZE);
    crypto_scalarmult_base(keys.public_key.bytes, secret);
    return keys;
}

KeyPair key_pair_generate(Entropy *entropy) {
    uint8_t secret[KEY_SIZE];
    entropy_fill(entropy, secret, sizeof secret);
    return key_pair_from_secret(secret);
}

KeyPair key_pair_random(void (*fill)(void *bytes, size_t size)) {
    Entropy entropy;
    fill(&entropy, sizeof entropy);
    return key_pair_generate(&entropy);
}

bool key_equal(const PublicKey *a, const PublicKey *b) {
    return memcmp(a->bytes, b->bytes, KEY_SIZE) == 0;
}

void key_format(const PublicKey *key, char text[KEY_TEXT_SIZE]) {
    base32_encode(key->bytes, KEY_SIZE, text);
}

static const char *decode_key(const char *text, uint8_t bytes[KEY_SIZE]) {
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == '=') {
        length--;
    }
    if (length < KEY_LENGTH) {
        return "the key is cut short: it should have 52 characters";
    }
    if (length > KEY_LENGTH) {
        return "the key is too long: it should have 52 characters";
    }
    if (!base32_decode(text, bytes, KEY_SIZE)) {
        return "the key is mistyped: it should hold only A to Z and 2 to 7, and end in A or Q";
    }
    return NULL;
}

const char *key_parse(const char *text, PublicKey *key) {
    char squeezed[2 * KEY_TEXT_SIZE];
    if (!text_squeeze(squeezed, sizeof squeezed, text, strlen(text))) {
        return "the key is too long: it should have 52 characters";
    }
    return decode_key(squeezed, key->bytes);
}

void key_file_format(const KeyPair *keys, char text[KEY_FILE_SIZE]) {
    char secret[KEY_TEXT_SIZE];
    base32_encode(keys->secret, KEY_SIZE, secret);
    snprintf(text, KEY_FILE_SIZE, KEY_FILE_LABEL " %d %s\n", KEY_FILE_VERSION, secret);
    sodium_memzero(secret, sizeof secret);
}

const char *key_file_parse(const char *text, size_t size, KeyPair *keys) {
    char squeezed[1024];
    size_t label = strlen(KEY_FILE_LABEL);
    if (!text_squeeze(squeezed, sizeof squeezed, text, size) ||
        strncmp(squeezed, KEY_FILE_LABEL, label) != 0) {
        return "it is not a key file: one starts with \"" KEY_FILE_LABEL "\"";
    }
    char version = squeezed[label];
    if (version != '0' + KEY_FILE_VERSION) {
        return version > '1' && version <= '9' ? "the key file is from a newer release"
                                               : "the key file has no version number";
    }
    uint8_t secret[KEY_SIZE];
    const char *fault = decode_key(squeezed + label + 1, secret);
    if (fault == NULL) {
        *keys = key_pair_from_secret(secret);
    }
    sodium_memzero(secret, sizeof secret);
    sodium_memzero(squeezed, sizeof squeezed);
    return fault;
}
