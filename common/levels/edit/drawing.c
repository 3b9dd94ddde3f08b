#include "common/levels/edit/drawing.h"

#include <assert.h>

#include "common/game/bricks.h"

bool level_can_hide_extra(const Level *level, Cell cell) {
    char brick = level->bricks[cell.row][cell.col];
    return brick != '.' && !brick_is_permanent(brick);
}

char level_code_at(const Level *level, GridLayer layer, Cell cell) {
    if (layer == GRID_BRICKS) {
        return level->bricks[cell.row][cell.col];
    }
    return level_can_hide_extra(level, cell) ? level->extras[cell.row][cell.col] : '.';
}

static void paint_cell(Level *level, Cell cell, Brush brush) {
    char *extra = &level->extras[cell.row][cell.col];
    bool could_hide = level_can_hide_extra(level, cell);
    if (brush.layer == GRID_EXTRAS) {
        *extra = could_hide ? brush.code : *extra;
        return;
    }
    level->bricks[cell.row][cell.col] = brush.code;
    // An extra goes with its brick, and one that the file left in an empty cell must not appear.
    if (could_hide != level_can_hide_extra(level, cell)) {
        *extra = '.';
    }
}

void level_paint(Level *level, CellSet cells, Brush brush) {
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            if (cell_set_has(&cells, (Cell){col, row})) {
                paint_cell(level, (Cell){col, row}, brush);
            }
        }
    }
}

CellSet level_region(const Level *level, GridLayer layer, Cell start) {
    CellSet alike = {0};
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            Cell cell = {col, row};
            if (level->bricks[row][col] == level->bricks[start.row][start.col] &&
                level_code_at(level, layer, cell) == level_code_at(level, layer, start)) {
                cell_set_add(&alike, cell);
            }
        }
    }
    return cell_set_flood(cell_set_line(start, start), alike);
}

static void copy_cell(Level *to, Cell at, const Level *from, Cell cell) {
    to->bricks[at.row][at.col] = from->bricks[cell.row][cell.col];
    to->extras[at.row][at.col] = from->extras[cell.row][cell.col];
}

Clip level_copy(const Level *level, Area area) {
    assert(area.col + area.cols <= LEVEL_COLS && area.row + area.rows <= LEVEL_ROWS);
    Clip clip = {.cols = area.cols, .rows = area.rows};
    level_clear(&clip.cells);
    for (int row = 0; row < area.rows; row++) {
        for (int col = 0; col < area.cols; col++) {
            copy_cell(&clip.cells, (Cell){col, row}, level, (Cell){area.col + col, area.row + row});
        }
    }
    return clip;
}

void level_paste(Level *level, const Clip *clip, Cell corner) {
    assert(corner.col + clip->cols <= LEVEL_COLS && corner.row + clip->rows <= LEVEL_ROWS);
    for (int row = 0; row < clip->rows; row++) {
        for (int col = 0; col < clip->cols; col++) {
            if (clip->cells.bricks[row][col] != '.') {
                copy_cell(level, (Cell){corner.col + col, corner.row + row}, &clip->cells,
                          (Cell){col, row});
            }
        }
    }
}

Clip clip_flip(const Clip *clip, bool left_right) {
    Clip flipped = *clip;
    for (int row = 0; row < clip->rows; row++) {
        for (int col = 0; col < clip->cols; col++) {
            Cell to =
                left_right ? (Cell){clip->cols - 1 - col, row} : (Cell){col, clip->rows - 1 - row};
            copy_cell(&flipped.cells, to, &clip->cells, (Cell){col, row});
        }
    }
    return flipped;
}
