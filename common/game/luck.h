// Randomness without a stream. Each draw is a hash of what it is about, so a draw that one machine
// makes and another does not shifts no other draw.
#pragma once

#include <stdint.h>

#include "common/physics/fixed.h"

// Nest calls to fold in more keys.
static inline uint32_t luck_mix(uint32_t luck, uint32_t key) {
    uint64_t bits = (((uint64_t)luck << 32 | key) + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93U;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93U;
    return (uint32_t)(bits >> 32);
}

// From 0 to `bound` - 1.
static inline int luck_below(uint32_t luck, int bound) {
    return (int)((uint64_t)luck * (uint32_t)bound >> 32);
}

// From -`limit` to `limit`.
static inline Fixed luck_within(uint32_t luck, Fixed limit) {
    return luck_below(luck, 2 * limit + 1) - limit;
}
