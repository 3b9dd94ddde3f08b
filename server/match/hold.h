// When a ball is about to reach a player whose input is overdue, the simulation waits for that
// input instead of guessing, and then makes up the ticks. docs/netcode.md gives the reasons for the
// limits.
#pragma once

#include "protocol/snapshot/urgency.h"
#include "server/match/simulation.h"

enum {
    // Input that is more overdue than this is unlikely to come soon.
    MAX_OVERDUE_TICKS = TICK_RATE,
    // A seat can keep the others waiting for this many ticks in all,
    HOLD_ALLOWANCE = 4 * MAX_HOLD_TICKS,
    // and earns one of them back with each this many ticks of input that came in time.
    TICKS_TO_EARN_ONE = 24,
};

// One for each seat. All zeros has the full allowance.
typedef struct Hold {
    int debt; // in ticks of timely input
} Hold;

// Whether the coming tick should wait until the next turn for the input of `seat`. `due` is the
// tick that the simulation should have reached by now. Ask once for each tick, or turn of waiting.
bool hold_is_needed(Hold *hold, const Scene *scene, const PlayerStream *stream, int seat, Tick due);
