// The small pictures on extras and upgrades, written as rows of a table.
#pragma once

#include "client/gfx/canvas.h"

enum {
    MARK_NUMBERS = 20,
    ICON_MARKS = 6,
};

typedef enum MarkKind {
    MARK_NONE,
    MARK_LINE,  // x, y, x, y, ...
    MARK_FILL,  // likewise
    MARK_DISC,  // x, y, radius
    MARK_HOLE,  // a disc in the badge's colour
    MARK_ARC,   // x, y, radius, then from and to in turns
    MARK_HEART, // x, y, radius
} MarkKind;

// Coordinates are from the badge's centre, and reach about 10 across and 8 up and down.
typedef struct Mark {
    MarkKind kind;
    int count;
    float at[MARK_NUMBERS];
} Mark;

typedef struct Icon {
    const char *text;
    Mark marks[ICON_MARKS];
} Icon;

// clang-format off
#define MARK(kind, ...) {kind, sizeof((float[]){__VA_ARGS__}) / sizeof(float), {__VA_ARGS__}}
#define LINE(...) MARK(MARK_LINE, __VA_ARGS__)
#define FILL(...) MARK(MARK_FILL, __VA_ARGS__)
#define DISC(...) MARK(MARK_DISC, __VA_ARGS__)
#define HOLE(...) MARK(MARK_HOLE, __VA_ARGS__)
#define ARC(...) MARK(MARK_ARC, __VA_ARGS__)
#define ICON(...) {NULL, {__VA_ARGS__}}
#define MAGNET ARC(-4, 1, 4.5f, 0, 0.5f), LINE(-8.5f, 1, -8.5f, -5.5f), LINE(0.5f, 1, 0.5f, -5.5f)
#define NET DISC(0, -3.5f, 3.2f), LINE(-9, 0, -4.5f, 6, 0, 2.5f, 4.5f, 6, 9, 0)
// clang-format on

// Around the origin.
void paint_icon(Canvas *canvas, const Icon *icon, Color ink, Color paper);
