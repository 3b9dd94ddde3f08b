// A world that a test sets up piece by piece: it places bricks, throws balls and hands out extras.
#pragma once

#include "common/game/bricks.h"
#include "common/game/extras.h"
#include "common/game/world.h"
#include "tests/support/testing.h"

enum {
    COURT_COLS = LEVEL_COLS + 2,
    SECOND = TICK_RATE,
};

typedef struct Court {
    World world;
    Inputs inputs;
    Events events;            // of the last tick
    int tally[EVENT_ROW + 1]; // of each kind of event so far
    Level level;
    bool hold_help; // keeps help from arriving
} Court;

// A match past its countdown, with its balls put away and help held. The level is one brick in the
// top left corner, so that it is not cleared.
void court_open(Court *court, Mode mode, uint32_t occupied);

// As court_open, for `court->level`, and with the world left as it begins.
void court_begin(Court *court, WorldConfig config);

// Steps, and checks that the world stays valid and reports every change to a cell.
void court_run(Court *court, int ticks);

// Runs until an event of `kind`, and fails if none comes within `limit` ticks.
Event court_run_until(Court *court, EventKind kind, int limit);

int court_cell(int col, int row);
uint8_t court_brick(const Court *court, int col, int row);
void court_place(Court *court, int col, int row, int brick, int extra);

// A free ball that seat 0 hit last. Lengths are in px.
Ball *court_throw(Court *court, double x, double y, double vx, double vy);

// Throws a ball up at a cell from just below it, lets it hit, and takes the ball away again.
void court_knock(Court *court, int col, int row);

// Drops an extra onto a paddle, and runs the tick in which it is caught.
void court_catch(Court *court, int seat, int extra);

// As court_catch, then runs until the extra has taken effect.
void court_give(Court *court, int seat, int extra);

int court_count_balls(const Court *court);
int court_count_drops(const Court *court);

// The first effect with this code, or NULL.
const Effect *court_effect(const Court *court, int extra);
