// Counts of datagrams, and of their bytes without the carrier's headers.
#pragma once

#include <stdint.h>

typedef struct Traffic {
    uint64_t packets_in, packets_out;
    uint64_t bytes_in, bytes_out;
} Traffic;

static inline void traffic_add(Traffic *total, const Traffic *more) {
    total->packets_in += more->packets_in;
    total->packets_out += more->packets_out;
    total->bytes_in += more->bytes_in;
    total->bytes_out += more->bytes_out;
}
