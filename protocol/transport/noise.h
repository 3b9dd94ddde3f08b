// The handshake Noise_XX_25519_ChaChaPoly_SHA256, with empty payloads:
//
//   init      client -> e
//   response  server -> e, ee, s, es
//   finish    client -> s, se
//
// A step that fails leaves the state as it was, so a forged datagram cannot spoil a handshake.
#pragma once

#include "protocol/transport/cipher.h"
#include "protocol/transport/keys.h"

enum {
    NOISE_HASH_SIZE = 32,
    NOISE_INIT_SIZE = KEY_SIZE,
    NOISE_FINISH_SIZE = KEY_SIZE + TAG_SIZE + TAG_SIZE,
    NOISE_RESPONSE_SIZE = KEY_SIZE + NOISE_FINISH_SIZE,
};

typedef struct Noise {
    uint8_t chain[NOISE_HASH_SIZE];      // every shared secret so far
    uint8_t transcript[NOISE_HASH_SIZE]; // every byte sent so far
    CipherKey key;
    uint64_t counter;
    KeyPair ephemeral;
    PublicKey remote_ephemeral;
    PublicKey remote; // who the other end proved to be
} Noise;

typedef struct SessionKeys {
    CipherKey to_server, to_client;
} SessionKeys;

void noise_start(Noise *noise, const uint8_t *prologue, size_t size, Entropy *entropy);

// The client's steps.
void noise_write_init(Noise *noise, uint8_t init[NOISE_INIT_SIZE]);
bool noise_read_response(Noise *noise, const uint8_t response[NOISE_RESPONSE_SIZE]);
bool noise_write_finish(Noise *noise, const KeyPair *keys, uint8_t finish[NOISE_FINISH_SIZE]);

// The server's steps.
bool noise_respond(Noise *noise, const KeyPair *keys, const uint8_t init[NOISE_INIT_SIZE],
                   uint8_t response[NOISE_RESPONSE_SIZE]);
bool noise_read_finish(Noise *noise, const uint8_t finish[NOISE_FINISH_SIZE]);

// Ends the handshake and erases its state.
SessionKeys noise_split(Noise *noise);
