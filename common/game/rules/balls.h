// A ball's life: put on a paddle, served, moved among the bricks, returned, and in the end lost.
#pragma once

#include "common/game/rules/step.h"

enum {
    SERVE_WAIT = SECONDS_TO_TICKS(2),
};

// Puts a new ball on a paddle, if there is a row for it. It leaves by itself after `wait`.
// `look` is BALL_FROM_HELP or 0.
void balls_add(Step *step, int seat, Tick wait, int32_t look);

// Adds balls until there is one for each player, starting with those who own none.
void balls_deal(Step *step);

// How many more balls would make one for each player, counting those announced. It can be negative.
int balls_missing(const Step *step);

// Makes one of help's balls an ordinary one, if the players would be short of balls without it.
void balls_keep_one_from_help(Step *step);

void balls_remove_from_help(Step *step);

// Finds new owners for the balls of players who have left.
void balls_adopt(Step *step);

// Gives a ball the look that its owner's powers call for.
void ball_refresh(const Step *step, Ball *ball);

// Does that for every ball, and brings each to an allowed speed: with `calm_down`, the slowest.
void balls_refresh(Step *step, bool calm_down);

void balls_move(Step *step, const Inputs *inputs);
