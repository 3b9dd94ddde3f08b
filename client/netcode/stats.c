#include "client/netcode/stats.h"

void stream_stats_add(StreamStats *total, const StreamStats *more) {
    total->snapshots += more->snapshots;
    total->desyncs += more->desyncs;
    total->paddle_hits += more->paddle_hits;
    total->paddle_misses += more->paddle_misses;
    total->seen_hits += more->seen_hits;
    total->phantom_misses += more->phantom_misses;
    total->real_returns += more->real_returns;
    total->phantom_losses += more->phantom_losses;
    total->flights += more->flights;
    total->jumps += more->jumps;
    total->bricks_broken += more->bricks_broken;
    total->bricks_returned += more->bricks_returned;
}
