// A cookie proves that a client can receive at the address and on the carrier that it claims. It
// holds everything needed to check it, so the server remembers nothing about those who never come
// back.
#pragma once

#include "common/base/net.h"
#include "protocol/transport/entropy.h"

enum {
    COOKIE_LIFETIME_SECONDS = 10
};

typedef struct Cookie {
    uint8_t expiry[4];
    uint8_t mac[16];
} Cookie;

typedef struct CookieSecret {
    uint8_t key[32];
    uint32_t clock_offset; // hides the server's uptime
} CookieSecret;

CookieSecret cookie_secret_make(Entropy *entropy);
Cookie cookie_make(const CookieSecret *secret, Micros now, const Route *route, uint64_t nonce);
bool cookie_is_valid(const CookieSecret *secret, Micros now, const Route *route, uint64_t nonce,
                     const Cookie *cookie);
