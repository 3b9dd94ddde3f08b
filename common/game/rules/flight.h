// One tick of a free ball: the sweep, and what each thing that it meets does.
#pragma once

#include "common/game/rules/step.h"

void flight_run(Step *step, int row);
