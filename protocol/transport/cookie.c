#include "protocol/transport/cookie.h"

#include "protocol/transport/wire.h"

#include <sodium.h>
#include <string.h>

CookieSecret cookie_secret_make(Entropy *entropy) {
    CookieSecret secret = {.clock_offset = entropy_u32(entropy)};
    entropy_fill(entropy, secret.key, sizeof secret.key);
    return secret;
}

static uint32_t clock_seconds(const CookieSecret *secret, Micros now) {
    return (uint32_t)(now / SECONDS(1)) + secret->clock_offset;
}

static Cookie sign(const CookieSecret *secret, uint32_t expiry, const Route *route,
                   uint64_t nonce) {
    uint8_t claim[31];
    memcpy(claim, route->remote.ip, 16);
    store_u16(claim + 16, route->remote.port);
    store_u64(claim + 18, nonce);
    store_u32(claim + 26, expiry);
    claim[30] = route->carrier;

    Cookie cookie;
    store_u32(cookie.expiry, expiry);
    crypto_generichash(cookie.mac, sizeof cookie.mac, claim, sizeof claim, secret->key,
                       sizeof secret->key);
    return cookie;
}

Cookie cookie_make(const CookieSecret *secret, Micros now, const Route *route, uint64_t nonce) {
    return sign(secret, clock_seconds(secret, now) + COOKIE_LIFETIME_SECONDS, route, nonce);
}

bool cookie_is_valid(const CookieSecret *secret, Micros now, const Route *route, uint64_t nonce,
                     const Cookie *cookie) {
    uint32_t expiry = load_u32(cookie->expiry);
    uint32_t seconds_left = expiry - clock_seconds(secret, now); // huge once it has passed
    if (seconds_left > COOKIE_LIFETIME_SECONDS) {
        return false;
    }
    Cookie expected = sign(secret, expiry, route, nonce);
    return crypto_verify_16(expected.mac, cookie->mac) == 0;
}
