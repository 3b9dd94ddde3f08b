// Extras on their way from a broken brick to a paddle.
#pragma once

#include "common/game/rules/step.h"

// Lets the extra hidden in `cell` fall toward the side of `seat`, who broke it.
void drops_release(Step *step, int cell, int seat);

// The joker: `seat` takes the good extras falling its way twice over, and the bad ones vanish.
void drops_play_joker(Step *step, int seat);

void drops_move(Step *step);
