// The waves of bricks that grow in the middle of a duel. Their shapes depend only on their number,
// so a screen can outline the one that is announced.
#pragma once

#include "common/game/scene.h"

// The BrickCode that wave number `wave` puts in `cell` if it is free, or BRICK_NONE.
int wave_brick(const Field *field, int wave, int cell);
