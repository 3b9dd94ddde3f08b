// Has strong bots play levels, and counts what happens. A co-op level is played alone, with
// unlimited lives, and an arena as a duel.
#pragma once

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
