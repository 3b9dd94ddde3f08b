// One deadline for each peer, in a binary heap, so that finding those due never scans the rest.
#pragma once

#include "common/base/time.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct PeerTimer {
    Micros due;
    uint32_t peer;
} PeerTimer;

typedef struct PeerTimers {
    PeerTimer *heap;  // from index 1, so that a parent is at half its child's index
    uint32_t *places; // each peer's index in the heap, or 0
    uint32_t count;
} PeerTimers;

bool peer_timers_init(PeerTimers *timers, size_t peers);
void peer_timers_destroy(PeerTimers *timers);

// NEVER removes the peer's timer.
void peer_timers_set(PeerTimers *timers, uint32_t peer, Micros due);
// Due NEVER if there is none.
PeerTimer peer_timers_first(const PeerTimers *timers);
