// Help for a co-op level that stalls or drags. It makes players who are returning balls stronger,
// stage by stage, until they break a brick without it. It removes bricks only when that cannot work
// or has not worked.
#pragma once

#include "common/game/rules/step.h"

enum {
    // A player gets help once they have returned this many balls since losing a life.
    STEADY_RALLY = 2,
};

// Call when a level starts.
void help_reset(Step *step);

void help_count_return(Step *step, int seat);

// Call in each tick of play, after everything that can break a brick.
void help_update(Step *step);

// These carry out an announced EXTRA_DEMOLITION and EXTRA_HELP_ENDS.
void help_demolish(Step *step);
void help_withdraw(Step *step);
