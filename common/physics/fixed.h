// Fixed-point numbers. Integers give the same result on every compiler and processor, which is
// what lets a client predict the server exactly.
//
// All rounding is symmetric about zero, so a mirrored shot takes an exactly mirrored path.
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

// Q16.16: a length in px, a speed in px per tick, or a plain ratio.
typedef int32_t Fixed;

#define FIXED_ONE 65536
#define FIXED(constant) ((Fixed)((constant)*FIXED_ONE))

// Q30: a finer ratio from -1 to 1, for time within a tick and for directions.
typedef int32_t Fraction;

#define FRACTION_ONE (1 << 30)

// y points down.
typedef struct Vec {
    Fixed x, y;
} Vec;

// A vector of length one.
typedef struct Direction {
    Fraction x, y;
} Direction;

// The nearest integer to the quotient, with halves away from zero. `divisor` is positive.
static inline int64_t divide_rounded(int64_t dividend, int64_t divisor) {
    assert(divisor > 0);
    return (dividend + (dividend < 0 ? -(divisor / 2) : divisor / 2)) / divisor;
}

// The largest integer whose square is at most `square`.
uint32_t isqrt(uint64_t square);

static inline Fixed fixed_abs(Fixed value) {
    return value < 0 ? -value : value;
}

static inline int fixed_sign(Fixed value) {
    return (value > 0) - (value < 0);
}

static inline Fixed fixed_min(Fixed a, Fixed b) {
    return a < b ? a : b;
}

static inline Fixed fixed_max(Fixed a, Fixed b) {
    return a > b ? a : b;
}

static inline Fixed fixed_clamp(Fixed value, Fixed low, Fixed high) {
    return fixed_min(fixed_max(value, low), high);
}

static inline Fixed fixed_mul(Fixed a, Fixed b) {
    return (Fixed)divide_rounded((int64_t)a * b, FIXED_ONE);
}

// `divisor` is positive.
static inline Fixed fixed_div(Fixed dividend, Fixed divisor) {
    return (Fixed)divide_rounded((int64_t)dividend * FIXED_ONE, divisor);
}

static inline Fixed fixed_scale(Fixed value, Fraction fraction) {
    return (Fixed)divide_rounded((int64_t)value * fraction, FRACTION_ONE);
}

// The other leg of a right triangle, or 0 if `leg` is longer than the hypotenuse.
Fixed fixed_other_leg(Fixed hypotenuse, Fixed leg);

// `whole` is positive, and no smaller than `part`.
static inline Fraction fraction_of(int64_t part, int64_t whole) {
    return (Fraction)divide_rounded(part * FRACTION_ONE, whole);
}

static inline bool vec_equal(Vec a, Vec b) {
    return a.x == b.x && a.y == b.y;
}

static inline Vec vec_add(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y};
}

static inline Vec vec_sub(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y};
}

static inline Vec vec_scale(Vec vec, Fraction fraction) {
    return (Vec){fixed_scale(vec.x, fraction), fixed_scale(vec.y, fraction)};
}

// Rounded down.
Fixed vec_length(Vec vec);

// The zero vector has no direction, and gives zeros.
Direction vec_direction(Vec vec);

static inline Vec vec_toward(Direction direction, Fixed length) {
    return (Vec){fixed_scale(length, direction.x), fixed_scale(length, direction.y)};
}

static inline Vec vec_with_length(Vec vec, Fixed length) {
    return vec_toward(vec_direction(vec), length);
}

// Turns clockwise on screen, by -90 to 90 degrees.
Vec vec_rotate(Vec vec, Fixed degrees);
