// Counts of time spans by size, in the shape that Prometheus wants.
#pragma once

#include "common/base/net.h"

enum {
    HISTOGRAM_BOUNDS = 10,
};

extern const Micros HISTOGRAM_UPPER_BOUNDS[HISTOGRAM_BOUNDS];

typedef struct Histogram {
    uint64_t buckets[HISTOGRAM_BOUNDS]; // each counts what is above the bound before it
    uint64_t count;                     // includes what is above every bound
    Micros sum;
} Histogram;

void histogram_add(Histogram *histogram, Micros span);
