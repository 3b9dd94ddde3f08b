#include "protocol/transport/noise.h"

#include <sodium.h>
#include <string.h>

static const uint8_t NOTHING[1];

static void mix_transcript(Noise *noise, const uint8_t *bytes, size_t size) {
    crypto_hash_sha256_state hash;
    crypto_hash_sha256_init(&hash);
    crypto_hash_sha256_update(&hash, noise->transcript, NOISE_HASH_SIZE);
    crypto_hash_sha256_update(&hash, bytes, size);
    crypto_hash_sha256_final(&hash, noise->transcript);
}

// HKDF with two outputs. `first` may be `chain`.
static void derive(const uint8_t *chain, const uint8_t *input, size_t size, uint8_t *first,
                   uint8_t *second) {
    uint8_t key[NOISE_HASH_SIZE];
    uint8_t block[NOISE_HASH_SIZE + 1] = {1};
    crypto_auth_hmacsha256(key, input, size, chain);
    crypto_auth_hmacsha256(first, block, 1, key);
    memcpy(block, first, NOISE_HASH_SIZE);
    block[NOISE_HASH_SIZE] = 2;
    crypto_auth_hmacsha256(second, block, sizeof block, key);
    sodium_memzero(key, sizeof key);
    sodium_memzero(block, sizeof block);
}

// Fails on the few public keys that would make the secret known to everyone.
static bool mix_exchange(Noise *noise, const KeyPair *ours, const PublicKey *theirs) {
    uint8_t secret[KEY_SIZE];
    if (crypto_scalarmult(secret, ours->secret, theirs->bytes) != 0) {
        return false;
    }
    derive(noise->chain, secret, sizeof secret, noise->chain, noise->key.bytes);
    noise->counter = 0;
    sodium_memzero(secret, sizeof secret);
    return true;
}

static void seal(Noise *noise, const uint8_t *plain, size_t size, uint8_t *sealed) {
    cipher_seal(&noise->key, noise->counter++, noise->transcript, NOISE_HASH_SIZE, plain, size,
                sealed);
    mix_transcript(noise, sealed, size + TAG_SIZE);
}

static bool unseal(Noise *noise, const uint8_t *sealed, size_t size, uint8_t *plain) {
    if (!cipher_open(&noise->key, noise->counter++, noise->transcript, NOISE_HASH_SIZE, sealed,
                     size, plain)) {
        return false;
    }
    mix_transcript(noise, sealed, size + TAG_SIZE);
    return true;
}

static void write_ephemeral(Noise *noise, uint8_t *message) {
    memcpy(message, noise->ephemeral.public_key.bytes, KEY_SIZE);
    mix_transcript(noise, message, KEY_SIZE);
}

static void read_ephemeral(Noise *noise, const uint8_t *message) {
    memcpy(noise->remote_ephemeral.bytes, message, KEY_SIZE);
    mix_transcript(noise, message, KEY_SIZE);
}

// Both ends prove who they are alike: their key, then a tag that only its owner could make.
static bool write_identity(Noise *noise, const KeyPair *keys, uint8_t *message) {
    seal(noise, keys->public_key.bytes, KEY_SIZE, message);
    if (!mix_exchange(noise, keys, &noise->remote_ephemeral)) {
        return false;
    }
    seal(noise, NOTHING, 0, message + KEY_SIZE + TAG_SIZE);
    return true;
}

static bool read_identity(Noise *noise, const uint8_t *message) {
    uint8_t payload[1];
    return unseal(noise, message, KEY_SIZE, noise->remote.bytes) &&
           mix_exchange(noise, &noise->ephemeral, &noise->remote) &&
           unseal(noise, message + KEY_SIZE + TAG_SIZE, 0, payload);
}

// Steps work on a copy, which replaces the state only if they succeed.
static bool settle(Noise *noise, Noise *attempt, bool succeeded) {
    if (succeeded) {
        *noise = *attempt;
    }
    sodium_memzero(attempt, sizeof *attempt);
    return succeeded;
}

void noise_start(Noise *noise, const uint8_t *prologue, size_t size, Entropy *entropy) {
    static const char name[NOISE_HASH_SIZE + 1] = "Noise_XX_25519_ChaChaPoly_SHA256";
    *noise = (Noise){.ephemeral = key_pair_generate(entropy)};
    memcpy(noise->chain, name, NOISE_HASH_SIZE);
    memcpy(noise->transcript, name, NOISE_HASH_SIZE);
    mix_transcript(noise, prologue, size);
}

void noise_write_init(Noise *noise, uint8_t init[NOISE_INIT_SIZE]) {
    write_ephemeral(noise, init);
    mix_transcript(noise, NOTHING, 0); // the payload
}

bool noise_respond(Noise *noise, const KeyPair *keys, const uint8_t init[NOISE_INIT_SIZE],
                   uint8_t response[NOISE_RESPONSE_SIZE]) {
    Noise attempt = *noise;
    read_ephemeral(&attempt, init);
    mix_transcript(&attempt, NOTHING, 0); // the payload
    write_ephemeral(&attempt, response);
    return settle(noise, &attempt,
                  mix_exchange(&attempt, &attempt.ephemeral, &attempt.remote_ephemeral) &&
                      write_identity(&attempt, keys, response + KEY_SIZE));
}

bool noise_read_response(Noise *noise, const uint8_t response[NOISE_RESPONSE_SIZE]) {
    Noise attempt = *noise;
    read_ephemeral(&attempt, response);
    return settle(noise, &attempt,
                  mix_exchange(&attempt, &attempt.ephemeral, &attempt.remote_ephemeral) &&
                      read_identity(&attempt, response + KEY_SIZE));
}

bool noise_write_finish(Noise *noise, const KeyPair *keys, uint8_t finish[NOISE_FINISH_SIZE]) {
    Noise attempt = *noise;
    return settle(noise, &attempt, write_identity(&attempt, keys, finish));
}

bool noise_read_finish(Noise *noise, const uint8_t finish[NOISE_FINISH_SIZE]) {
    Noise attempt = *noise;
    return settle(noise, &attempt, read_identity(&attempt, finish));
}

SessionKeys noise_split(Noise *noise) {
    SessionKeys keys;
    derive(noise->chain, NOTHING, 0, keys.to_server.bytes, keys.to_client.bytes);
    sodium_memzero(noise, sizeof *noise);
    return keys;
}
