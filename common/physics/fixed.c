#include "common/physics/fixed.h"

static const Fraction RADIANS_PER_DEGREE = 18740330;

// A power of two that is above the root, and at most twice it.
static uint64_t root_upper_bound(uint64_t square) {
    int bits = 0;
    for (int step = 32; step >= 2; step /= 2) {
        bits += square >> (bits + step) ? step : 0;
    }
    return (uint64_t)2 << (bits / 2);
}

// Newton's method falls toward the root from above, and stops falling exactly on it.
uint32_t isqrt(uint64_t square) {
    if (square == 0) {
        return 0;
    }
    uint64_t root = root_upper_bound(square);
    for (;;) {
        uint64_t next = (root + square / root) / 2;
        if (next >= root) {
            return (uint32_t)root;
        }
        root = next;
    }
}

Fixed fixed_other_leg(Fixed hypotenuse, Fixed leg) {
    int64_t square = (int64_t)hypotenuse * hypotenuse - (int64_t)leg * leg;
    return square > 0 ? (Fixed)isqrt(square) : 0;
}

Fixed vec_length(Vec vec) {
    return (Fixed)isqrt((int64_t)vec.x * vec.x + (int64_t)vec.y * vec.y);
}

Direction vec_direction(Vec vec) {
    Fixed longest = fixed_max(fixed_abs(vec.x), fixed_abs(vec.y));
    if (longest == 0) {
        return (Direction){0, 0};
    }
    // Magnify first, so that even a short vector's length has 30 good bits.
    int32_t zoom = fixed_max(FRACTION_ONE / longest, 1);
    Vec large = {vec.x * zoom, vec.y * zoom};
    Fixed length = vec_length(large);
    return (Direction){fraction_of(large.x, length), fraction_of(large.y, length)};
}

// Sums the Taylor series of cosine and sine, since libm's results differ between systems.
static Direction direction_at(Fixed degrees) {
    int64_t radians = divide_rounded((int64_t)degrees * RADIANS_PER_DEGREE, FIXED_ONE);
    int64_t sums[2] = {0, 0};
    int64_t term = FRACTION_ONE;
    for (int power = 0; term != 0; power++) {
        sums[power % 2] += power % 4 < 2 ? term : -term;
        term = divide_rounded(term * radians, (int64_t)FRACTION_ONE * (power + 1));
    }
    return (Direction){(Fraction)sums[0], (Fraction)sums[1]};
}

Vec vec_rotate(Vec vec, Fixed degrees) {
    Direction turn = direction_at(degrees);
    return vec_add(vec_scale(vec, turn.x), vec_scale((Vec){-vec.y, vec.x}, turn.y));
}
