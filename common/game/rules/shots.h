// The gun. It fires by itself, and its rockets crawl at first: no brick is hit until every screen
// has had time to learn where the paddle was.
#pragma once

#include "common/game/rules/step.h"

void shots_fire(Step *step, int seat);
void shots_update(Step *step);
