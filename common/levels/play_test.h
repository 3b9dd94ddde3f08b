// Has strong bots play levels, and counts what happens. A co-op level is played alone, with
// unlimited lives, and an arena as a duel.
#pragma once

#include "common/ai/brain.h"
#include "common/game/world.h"

// Totals over the levels played so far. Start from all zeros.
typedef struct PlayTest {
    int levels, skipped, finished;
    int levels_sealed; // no ball can get to any of their bricks
    int levels_helped, levels_demolished;
    Tick longest_stall;        // with no brick destroyed, even by demolition
    Tick longest_player_stall; // with none destroyed by a ball, a shot or a blast
    Tick longest_level;
    int bricks_broken;
    int bricks_by_help;     // by demolition
    int bricks_by_any_help; // by that, or by help's balls, energy and guns
    int lives_lost;
    int violations; // ticks with a ball inside a brick or outside the field
} PlayTest;

// Returns `test` with one more level added.
PlayTest play_test_add(PlayTest test, const Level *level, Mode mode);

// Whether every level finished in time, with no violation, and none was sealed.
bool play_test_passed(const PlayTest *test);

typedef struct TrialCell {
    Tick stall;      // the longest time with no brick destroyed that ended with this one
    bool demolished; // help removed it
} TrialCell;

// One level in play, for a caller that must draw frames meanwhile. Plain data.
typedef struct Trial {
    PlayTest totals; // of this level alone
    TrialCell map[LEVEL_ROWS][LEVEL_COLS];
    World world;

    // Private.
    Brain brains[SIDE_COUNT];
    Inputs inputs;
    Events events;
    uint8_t cells[SCENE_CELLS]; // before the events that have not been counted yet
    Tick broken_at, player_broke_at;
    bool has_lives;
} Trial;

void trial_start(Trial *trial, const Level *level, Mode mode, uint32_t seed);
// Plays up to `ticks` more. The result does not depend on how the ticks are divided among calls.
void trial_run(Trial *trial, Tick ticks);
bool trial_is_over(const Trial *trial);
// From 0 to 1. It can go down, since bricks grow.
float trial_progress(const Trial *trial);
// The bricks that stand now, including kinds that no file may hold.
void trial_bricks(const Trial *trial, Level *level);
