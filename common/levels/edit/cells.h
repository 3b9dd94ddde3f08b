// Sets of a level's cells: the shapes that tools draw, and the places that a ball can get to.
#pragma once

#include <stdint.h>

#include "common/game/level.h"
#include "common/game/scene.h"

typedef struct Cell {
    int col, row;
} Cell;

// A rectangle of cells. With no columns it is empty.
typedef struct Area {
    int col, row, cols, rows;
} Area;

// A bit for each column.
typedef struct CellSet {
    uint16_t rows[LEVEL_ROWS];
} CellSet;

typedef enum Symmetry {
    SYMMETRY_NONE,
    SYMMETRY_LEFT_RIGHT,
    SYMMETRY_HALF_TURN, // so that an arena is the same for both sides
    SYMMETRY_FOUR_WAYS,
    SYMMETRY_COUNT,
} Symmetry;

// The nearest cell of the grid.
Cell cell_clamp(Cell cell);

Area area_between(Cell a, Cell b);
bool area_contains(Area area, Cell cell);
// Moves it the least that brings it inside the grid.
Area area_clamp(Area area);

bool cell_set_has(const CellSet *set, Cell cell);
void cell_set_add(CellSet *set, Cell cell);
int cell_set_count(const CellSet *set);

CellSet cell_set_line(Cell from, Cell to);
CellSet cell_set_area(Area area);
CellSet cell_set_outline(Area area);
// The set and its mirror images.
CellSet cell_set_mirror(CellSet set, Symmetry symmetry);
// The cells of `open` that steps up, down, left and right lead to from those of `start`.
CellSet cell_set_flood(CellSet start, CellSet open);

// Breakable bricks that a ball cannot get to.
typedef struct Unreachable {
    CellSet sealed; // by steel, from every ball
    CellSet walled; // by stone, from all but an energy ball
} Unreachable;

Unreachable level_unreachable(const Level *level, Mode mode);
