// The bricks of client/board/brick_art.c as SVG, for a program that has no window.
#pragma once

#include <stdio.h>

enum {
    SVG_BRICK_WIDTH = 40,
    SVG_BRICK_HEIGHT = 20,
};

// Every brick that a level file can hold. Call it inside <defs>.
void svg_define_bricks(FILE *out);
void svg_use_brick(FILE *out, int code, int x, int y);
