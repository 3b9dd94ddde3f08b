// The bricks on the field: what damages them, and what they do in return.
#pragma once

#include "common/game/rules/step.h"

// Replaces every cell, and reports nothing.
void cells_load(Step *step, const Level *level);

// Every later change to a cell goes through this.
void cells_set(Step *step, int cell, int code, Cause cause, Source source);

// One ordinary hit. It does nothing to a brick that ordinary hits cannot break.
void cells_damage(Step *step, int cell, Cause cause, Source source);

// Breaks a brick whatever hits it has left, with its points, its extra and its blast or growth.
void cells_break(Step *step, int cell, Cause cause, Source source);

// Destroys the breakable bricks around `cell`.
void cells_blast(Step *step, int cell, Source source);

// Whether a brick can appear in `cell` without touching a ball.
bool cells_has_room(const Step *step, int cell);

// Call once the balls have moved.
void cells_heal_and_grow(Step *step);

// The board as the sweep sees it.
Grid cells_grid(const Scene *scene);
