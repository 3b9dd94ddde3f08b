// Changes to the cells of one level. A brick and the extra that it hides go everywhere together.
#pragma once

#include "common/levels/edit/cells.h"

typedef enum GridLayer {
    GRID_BRICKS,
    GRID_EXTRAS,
    GRID_LAYER_COUNT,
} GridLayer;

typedef struct Brush {
    GridLayer layer;
    char code; // a character of the level file; '.' erases
} Brush;

// Whether the cell has a brick that can drop an extra.
bool level_can_hide_extra(const Level *level, Cell cell);
// What the cell shows in that layer. An extra that nothing can drop shows as '.'.
char level_code_at(const Level *level, GridLayer layer, Cell cell);

// An extra is painted only where a brick can hide it.
void level_paint(Level *level, CellSet cells, Brush brush);
// What a fill covers: the cells joined to `start` that have its brick and, for extras, its extra.
CellSet level_region(const Level *level, GridLayer layer, Cell start);

// Cells taken from a level, at the top left of `cells`.
typedef struct Clip {
    int cols, rows;
    Level cells;
} Clip;

Clip level_copy(const Level *level, Area area);
// The clip must fit, with its top left at `corner`. Its empty cells leave the level as it is.
void level_paste(Level *level, const Clip *clip, Cell corner);
Clip clip_flip(const Clip *clip, bool left_right);
