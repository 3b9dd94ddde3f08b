// What each extra that acts once does. Timed extras need no action: the rules read their Power.
#pragma once

#include "common/game/rules/step.h"

// `effect` is due, and already out of the table.
void actions_run(Step *step, const Effect *effect);

// Makes a running effect last longer, up to a limit.
void effect_extend(const Step *step, Effect *effect, Tick time);
