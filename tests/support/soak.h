// Players who come, go, crash and lose their links at random on bad lines, against one server,
// while a watchdog looks at every screen for anything that has stopped moving.
#pragma once

#include "tests/support/rig.h"

typedef struct SoakReport {
    ServerStats server; // after everyone has gone
    uint64_t crashes, outages;
    // Faults, each of which should be 0.
    uint64_t desyncs, malformed_messages;
    uint64_t wrongly_dropped; // clients that ended for any reason but their own dead link
    uint64_t stuck;           // times that a player waited half a minute for what should be prompt
    int left_behind;          // players, rooms, matches, connections and timers, at the end
    int64_t leaked_bytes;     // heap held then that was free at the start; only glibc tells
} SoakReport;

// Prints each fault as it happens.
SoakReport soak_run(uint64_t seed, int players, Micros span);
bool soak_passed(const SoakReport *report);
