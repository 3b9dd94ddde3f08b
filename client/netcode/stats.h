// How true the screen has been. docs/netcode.md defines the terms.
#pragma once

#include <stdint.h>

typedef struct StreamStats {
    uint64_t snapshots, desyncs;
    uint64_t paddle_hits, paddle_misses; // ours, by the server's word
    uint64_t seen_hits, phantom_misses;
    uint64_t real_returns, phantom_losses;
    uint64_t flights, jumps;
    uint64_t bricks_broken, bricks_returned;
} StreamStats;

void stream_stats_add(StreamStats *total, const StreamStats *more);
