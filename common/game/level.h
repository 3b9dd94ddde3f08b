// A level as its author wrote it: a grid of bricks, and the extras that they hide.
#pragma once

#include <stdbool.h>

enum {
    LEVEL_COLS = 14,
    LEVEL_ROWS = 18,
    LEVEL_TEXT_SIZE = 48,
};

// Cells hold the characters of the level file, with '.' for none. Each row ends in a NUL.
typedef struct Level {
    char title[LEVEL_TEXT_SIZE];
    char author[LEVEL_TEXT_SIZE];
    char bricks[LEVEL_ROWS][LEVEL_COLS + 1];
    char extras[LEVEL_ROWS][LEVEL_COLS + 1];
} Level;

// No text, and every cell empty.
void level_clear(Level *level);

// Without one there is nothing to do in co-op, though a duel is still a game.
bool level_has_breakable_brick(const Level *level);
