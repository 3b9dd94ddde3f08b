// Has a strong bot with unlimited lives play levels, and counts what happens.
#pragma once

#include "common/game/world.h"

// Totals over the levels played so far. Start from all zeros.
typedef struct PlayTest {
    int levels, skipped, finished;
    Tick longest_stall, longest_level;
    int bricks_broken, bricks_by_help, violations;
} PlayTest;

// Returns `test` with one more level added.
PlayTest play_test_add(PlayTest test, const Level *level);

bool play_test_passed(const PlayTest *test);
