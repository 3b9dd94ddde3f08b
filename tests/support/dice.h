// Seeded random numbers for tests and benchmarks (SplitMix64).
#pragma once

#include <stdint.h>

typedef struct Dice {
    uint64_t state;
} Dice;

static inline uint64_t dice_roll(Dice *dice) {
    uint64_t mixed = dice->state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31);
}

// From 0 up to but not including 1.
static inline double dice_share(Dice *dice) {
    return (double)(dice_roll(dice) >> 11) * 0x1p-53;
}

static inline int32_t dice_between(Dice *dice, int32_t lowest, int32_t highest) {
    uint64_t span = (uint64_t)((int64_t)highest - lowest) + 1;
    return (int32_t)(lowest + (int64_t)(dice_roll(dice) % span));
}
