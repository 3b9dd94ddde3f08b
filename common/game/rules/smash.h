// The smash: a press just before a ball lands sends it off faster, and through bricks. Whether a
// press is in time depends only on that player's own input ticks, as a plain return does.
#pragma once

#include "common/game/rules/step.h"

// Opens and closes swings. Call before the balls move.
void smash_update_swings(Step *step);

// Smashes a ball that its owner has just returned, if their swing is open. Returns whether it did.
bool smash_try(Step *step, Ball *ball, Vec *velocity);

// Makes a smashed ball an ordinary one again. Returns the velocity that it has then.
Vec smash_end(Ball *ball, Vec velocity);
