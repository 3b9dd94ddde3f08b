// Random numbers with no generator state. Each is a hash of the match's seed and of what it
// decides, such as a tick and a ball. A wrong prediction therefore spoils only its own numbers.
#pragma once

#include <stdint.h>

#include "common/physics/fixed.h"

// Nest calls to fold in more keys.
static inline uint32_t random_hash(uint32_t random, uint32_t key) {
    uint64_t bits = (((uint64_t)random << 32 | key) + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93U;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93U;
    return (uint32_t)(bits >> 32);
}

// From 0 to `bound` - 1.
static inline int random_below(uint32_t random, int bound) {
    return (int)((uint64_t)random * (uint32_t)bound >> 32);
}

// From -`limit` to `limit`.
static inline Fixed random_within(uint32_t random, Fixed limit) {
    return random_below(random, 2 * limit + 1) - limit;
}
