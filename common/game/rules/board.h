// The bricks on the field: what damages them, and what they do in return.
#pragma once

#include "common/game/rules/step.h"

// Replaces every cell, and reports nothing.
void board_load(Step *step, const Level *level);

// Every later change to a cell goes through this.
void board_set(Step *step, int cell, int code, Cause cause, Blame blame);

// One ordinary hit. Walls shrug it off.
void board_damage(Step *step, int cell, Cause cause, Blame blame);

// Breaks a brick whatever hits it has left, with its points, its extra and its blast or growth.
void board_break(Step *step, int cell, Cause cause, Blame blame);

// Destroys the breakable bricks around `cell`.
void board_blast(Step *step, int cell, Blame blame);

// Whether a brick can appear in `cell` without touching a ball.
bool board_has_room(const Step *step, int cell);

// Call once the balls have moved.
void board_heal_and_grow(Step *step);

// The board as the sweep sees it.
Grid board_grid(const Scene *scene);
