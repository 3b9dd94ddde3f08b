// When a player's input decides a ball. The client then sends it at once, and the server waits for
// it if it is overdue.
#pragma once

#include "common/game/scene.h"

enum {
    // Long enough for a swing, and for a paddle that was left standing to catch up with the hand.
    URGENT_TICKS = 10,
    // The last urgent input is repeated on this many more ticks, in case it is lost.
    URGENT_TAIL_TICKS = 2,
    // No simulation falls further behind than this, however many players it waits for.
    MAX_HOLD_TICKS = 24,
};

// Whether, at `tick`, a ball that flies straight on is within URGENT_TICKS of the line of `seat`,
// or has just reached it and may yet be returned.
bool ball_is_near(const Scene *scene, int seat, Tick tick);
