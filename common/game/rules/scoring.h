// Points, and the combo that multiplies them.
#pragma once

#include "common/game/rules/step.h"

// Gives the points for a hit on a brick, with every multiplier that applies.
void scoring_hit(Step *step, Source source, int points);

// Counts a destroyed brick.
void scoring_brick(Step *step, Source source);

// Every change to a combo goes through this.
void scoring_set_combo(Player *player, int32_t combo);

// A ball has come to a paddle. If it hit no brick on the way, its owner loses half their combo.
void scoring_end_flight(Step *step, int row);

// `ball` has got past `player`, which as a rule ends their combo.
void scoring_miss(Step *step, Player *player, const Ball *ball);
