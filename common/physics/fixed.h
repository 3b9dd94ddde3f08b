// Fixed-point numbers. Integers give the same result on every compiler and processor, which is
// what lets a client predict the server exactly.
#pragma once

#include <stdint.h>

// Q16.16: a length in px, a speed in px per tick, or a plain ratio.
typedef int32_t Fixed;

#define FIXED_ONE 65536
#define FIXED(constant) ((Fixed)((constant)*FIXED_ONE))

// y points down.
typedef struct Vec {
    Fixed x, y;
} Vec;
