// Players who come, go, crash and lose their links at random on bad lines, against a server that
// restarts and whose storage fails. A watchdog looks at every screen for anything that has stopped
// moving, and a ledger looks for anything that is lost.
#pragma once

#include "tests/support/ledger.h"

typedef struct SoakReport {
    uint64_t logins, seats_reclaimed, matches_finished;
    uint64_t party_seconds; // that players spent in a party's rounds
    uint64_t crashes, outages, restarts, storage_failures;
    LedgerTotals checked;
    // Faults, each of which should be 0.
    uint64_t desyncs, malformed_messages;
    int lost;                 // rooms, scores and bans
    uint64_t wrongly_dropped; // clients that ended for any reason but their own dead link
    uint64_t stuck;           // times that a player waited half a minute for what should be prompt
    int left_behind;          // players, rooms, matches, connections and timers, at the end
    int64_t leaked_bytes;     // heap held then that was free at the start; glibc and ASan tell
} SoakReport;

// Prints each fault as it happens.
SoakReport soak_run(uint64_t seed, int players, Micros span);
bool soak_passed(const SoakReport *report);
