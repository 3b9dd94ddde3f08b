// Time, as every core is given it.
#pragma once

#include <stdint.h>

// A reading of a monotonic clock, or a span of it.
typedef int64_t Micros;

#define MILLISECONDS(count) ((Micros)(count)*1000)
#define SECONDS(count) ((Micros)(count)*1000000)
#define NEVER INT64_MAX

static inline Micros earlier_of(Micros a, Micros b) {
    return a < b ? a : b;
}

static inline Micros later_of(Micros a, Micros b) {
    return a > b ? a : b;
}
