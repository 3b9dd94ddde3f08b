// The Curve25519 keys that identify servers and players, and how they are written as text.
#pragma once

#include "protocol/transport/entropy.h"

#include <stdbool.h>

enum {
    KEY_SIZE = 32,
    KEY_TEXT_SIZE = 53, // 52 base32 characters and a terminator
    KEY_FILE_SIZE = 96, // room for what key_file_format writes
};

typedef struct PublicKey {
    uint8_t bytes[KEY_SIZE];
} PublicKey;

typedef struct KeyPair {
    PublicKey public_key;
    uint8_t secret[KEY_SIZE];
} KeyPair;

// Any 32 random bytes make a secret.
KeyPair key_pair_from_secret(const uint8_t secret[KEY_SIZE]);
KeyPair key_pair_generate(Entropy *entropy);
// `fill` is the program's source of secure random bytes: pass platform_random.
KeyPair key_pair_random(void (*fill)(void *bytes, size_t size));

bool key_equal(const PublicKey *a, const PublicKey *b);
void key_format(const PublicKey *key, char text[KEY_TEXT_SIZE]);
// Takes any letter case and ignores spaces. Returns NULL, or a phrase that names the fault.
const char *key_parse(const char *text, PublicKey *key);

// A key file is one line: "breakout-secret-key 1 BASE32".
void key_file_format(const KeyPair *keys, char text[KEY_FILE_SIZE]);
// Returns NULL, or a phrase that names the fault. `text` need not be terminated.
const char *key_file_parse(const char *text, size_t size, KeyPair *keys);
