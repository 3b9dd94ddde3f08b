// A party's board in a few bytes: enough to draw a miniature of it.
#pragma once

#include "common/game/world.h"

enum {
    SUMMARY_BALLS = 3,
    SUMMARY_UNIT = 4, // px in one step of a position or a width
    TOP_DANGER = 100,
};

// From the field's corner, as in a scene. A ball at 0,0 is an unused row.
typedef struct SummaryBall {
    uint8_t x, y;
} SummaryBall;

// Plain data with no padding.
typedef struct BoardSummary {
    // Bit `col` of bricks[row] is set if the cell at 1 + col, 1 + row holds a brick.
    uint16_t bricks[PARTY_ROWS];
    SummaryBall balls[SUMMARY_BALLS];
    uint8_t paddle_x, paddle_half_width;
    uint8_t lives;
    uint8_t queued; // rows from rivals that have yet to land
    uint8_t danger; // see board_danger
    uint8_t shifts; // rows that have come in so far, modulo 256
} BoardSummary;

// The field of every party's board, and its paddle's line, in steps of SUMMARY_UNIT.
enum {
    SUMMARY_CELL_WIDTH = 10,
    SUMMARY_CELL_HEIGHT = 5,
    SUMMARY_WIDTH = (PARTY_COLS + 2) * SUMMARY_CELL_WIDTH,
    SUMMARY_HEIGHT = (PARTY_ROWS + 4) * SUMMARY_CELL_HEIGHT,
    SUMMARY_LINE = (PARTY_ROWS + 2) * SUMMARY_CELL_HEIGHT,
};

BoardSummary board_summary(const Scene *scene);

// Brings a summary that came from outside into the ranges above.
void board_summary_clamp(BoardSummary *summary);

// `to`, but with its paddle and balls only `share` of the way from where `from` has them.
BoardSummary board_summary_blend(const BoardSummary *from, const BoardSummary *to, Fixed share);

// Rows from rivals that have yet to land: those in the queue, and those that are announced.
int board_incoming_rows(const Scene *scene);

// How near the player is to being out, from 0 to TOP_DANGER: by how low the bricks will be once the
// incoming rows have landed or, if that is worse, by how few lives are left.
int board_danger(const Scene *scene);
