// Help for a co-op level that stalls or drags. It makes the players stronger, stage by stage, and
// removes bricks only when that cannot work or has not worked.
#pragma once

#include "common/game/rules/step.h"

// Call when a level starts.
void help_reset(Step *step);

// Call in each tick of play, after everything that can break a brick.
void help_update(Step *step);

// Carries out an announced demolition.
void help_demolish(Step *step);
