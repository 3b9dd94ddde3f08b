#include "common/levels/edit/cells.h"

#include <assert.h>
#include <stdlib.h>

#include "common/game/bricks.h"
#include "common/game/modes.h"

Cell cell_clamp(Cell cell) {
    return (Cell){fixed_clamp(cell.col, 0, LEVEL_COLS - 1),
                  fixed_clamp(cell.row, 0, LEVEL_ROWS - 1)};
}

Area area_between(Cell a, Cell b) {
    return (Area){fixed_min(a.col, b.col), fixed_min(a.row, b.row), abs(a.col - b.col) + 1,
                  abs(a.row - b.row) + 1};
}

bool area_contains(Area area, Cell cell) {
    return cell.col >= area.col && cell.col < area.col + area.cols && cell.row >= area.row &&
           cell.row < area.row + area.rows;
}

Area area_clamp(Area area) {
    area.col = fixed_clamp(area.col, 0, LEVEL_COLS - area.cols);
    area.row = fixed_clamp(area.row, 0, LEVEL_ROWS - area.rows);
    return area;
}

bool cell_set_has(const CellSet *set, Cell cell) {
    return set->rows[cell.row] >> cell.col & 1;
}

void cell_set_add(CellSet *set, Cell cell) {
    assert(area_contains((Area){0, 0, LEVEL_COLS, LEVEL_ROWS}, cell));
    set->rows[cell.row] |= (uint16_t)(1 << cell.col);
}

int cell_set_count(const CellSet *set) {
    int count = 0;
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            count += cell_set_has(set, (Cell){col, row});
        }
    }
    return count;
}

// The whole number nearest to the point `step` of `steps` along the way.
static int interpolate(int from, int to, int step, int steps) {
    return (2 * (from * (steps - step) + to * step) + steps) / (2 * steps);
}

CellSet cell_set_line(Cell from, Cell to) {
    CellSet set = {0};
    int steps = fixed_max(1, fixed_max(abs(to.col - from.col), abs(to.row - from.row)));
    for (int step = 0; step <= steps; step++) {
        cell_set_add(&set, (Cell){interpolate(from.col, to.col, step, steps),
                                  interpolate(from.row, to.row, step, steps)});
    }
    return set;
}

CellSet cell_set_area(Area area) {
    CellSet set = {0};
    for (int row = area.row; row < area.row + area.rows; row++) {
        for (int col = area.col; col < area.col + area.cols; col++) {
            cell_set_add(&set, (Cell){col, row});
        }
    }
    return set;
}

CellSet cell_set_outline(Area area) {
    CellSet set = cell_set_area(area);
    CellSet inside =
        cell_set_area((Area){area.col + 1, area.row + 1, area.cols - 2, area.rows - 2});
    for (int row = 0; row < LEVEL_ROWS; row++) {
        set.rows[row] ^= inside.rows[row];
    }
    return set;
}

CellSet cell_set_mirror(CellSet set, Symmetry symmetry) {
    CellSet result = set;
    bool four_ways = symmetry == SYMMETRY_FOUR_WAYS;
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            Cell opposite = {LEVEL_COLS - 1 - col, LEVEL_ROWS - 1 - row};
            if (!cell_set_has(&set, (Cell){col, row})) {
                continue;
            }
            if (symmetry == SYMMETRY_LEFT_RIGHT || four_ways) {
                cell_set_add(&result, (Cell){opposite.col, row});
            }
            if (symmetry == SYMMETRY_HALF_TURN || four_ways) {
                cell_set_add(&result, opposite);
            }
            if (four_ways) {
                cell_set_add(&result, (Cell){col, opposite.row});
            }
        }
    }
    return result;
}

CellSet cell_set_flood(CellSet start, CellSet open) {
    CellSet set = {0};
    for (bool grew = true; grew;) {
        grew = false;
        for (int row = 0; row < LEVEL_ROWS; row++) {
            int beside = set.rows[row] << 1 | set.rows[row] >> 1;
            int above = row > 0 ? set.rows[row - 1] : 0;
            int below = row < LEVEL_ROWS - 1 ? set.rows[row + 1] : 0;
            int next =
                set.rows[row] | ((start.rows[row] | beside | above | below) & open.rows[row]);
            grew |= next != set.rows[row];
            set.rows[row] = (uint16_t)next;
        }
    }
    return set;
}

Unreachable level_unreachable(const Level *level, Mode mode) {
    CellSet breakable = {0};
    CellSet to_any_ball = {0};
    CellSet to_energy_ball = {0};
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            char brick = level->bricks[row][col];
            Cell cell = {col, row};
            if (brick != '.' && brick_is_breakable(brick)) {
                cell_set_add(&breakable, cell);
            }
            if (brick == '.' || brick_is_breakable(brick)) {
                cell_set_add(&to_any_ball, cell);
            }
            if (!brick_is_permanent(brick)) {
                cell_set_add(&to_energy_ball, cell);
            }
        }
    }
    CellSet entries = cell_set_area((Area){0, LEVEL_ROWS - 1, LEVEL_COLS, 1});
    if (mode_info(mode)->sides > 1) {
        entries = cell_set_mirror(entries, SYMMETRY_HALF_TURN);
    }
    CellSet by_any = cell_set_flood(entries, to_any_ball);
    CellSet by_energy = cell_set_flood(entries, to_energy_ball);
    Unreachable found;
    for (int row = 0; row < LEVEL_ROWS; row++) {
        found.sealed.rows[row] = (uint16_t)(breakable.rows[row] & ~by_energy.rows[row]);
        found.walled.rows[row] =
            (uint16_t)(breakable.rows[row] & by_energy.rows[row] & ~by_any.rows[row]);
    }
    return found;
}
