#include "common/game/rules/cells.h"

#include <string.h>

#include "common/game/bricks.h"
#include "common/game/rules/drops.h"
#include "common/game/rules/mode.h"
#include "common/game/rules/scoring.h"

enum {
    HEAL_TIME = SECONDS_TO_TICKS(4),
    NEIGHBOURS = 8,
    // Growth stops short of this, so that the rest of the tick can still be reported.
    GROWTH_EVENT_LIMIT = MAX_EVENTS - 8,
};

// A new brick keeps this far from every ball.
#define GROWTH_CLEARANCE FIXED(2)

Grid cells_grid(const Scene *scene) {
    return field_grid(&scene->field, scene->cells);
}

static void load_cell(Step *step, int cell, int brick, int extra) {
    if ((brick_kind(brick)->traits & BRICK_IN_FILES) == 0) {
        return;
    }
    step->scene->cells[cell] = (uint8_t)brick;
    step->state->bricks_left += brick_is_breakable(brick);
    if (!brick_is_permanent(brick) && extra_is_in_files(extra)) {
        step->hidden_extras[cell] = (uint8_t)extra;
    }
}

void cells_load(Step *step, const Level *level) {
    uint8_t *cells = step->scene->cells;
    memset(cells, BRICK_NONE, SCENE_CELLS);
    memset(step->hidden_extras, EXTRA_NONE, SCENE_CELLS);
    memset(step->state->healing, 0, sizeof step->state->healing);
    step->state->bricks_left = 0;

    int cols = step->scene->field.cols;
    for (int row = 0; row < step->mode->rows; row++) {
        cells[row * cols] = BRICK_BORDER;
        cells[row * cols + cols - 1] = BRICK_BORDER;
    }
    if (step->mode->sides < SIDE_COUNT) {
        memset(cells, BRICK_BORDER, (size_t)cols);
    }
    for (int row = 0; level != NULL && row < LEVEL_ROWS; row++) {
        for (int col = 0; col < cols - 2; col++) {
            // A wider field repeats some of the level's columns, the same ones on either side. Only
            // one of the copies hides the extras.
            int from = (2 * col + 1) * LEVEL_COLS / (2 * (cols - 2));
            bool is_copy = col != (2 * from + 1) * (cols - 2) / (2 * LEVEL_COLS);
            load_cell(step, (step->mode->level_row + row) * cols + 1 + col,
                      level->bricks[row][from], is_copy ? EXTRA_NONE : level->extras[row][from]);
        }
    }
}

// Restarts the cell's time to heal, or forgets it. With no row free, the brick stays as it is.
static void track_healing(Step *step, int cell) {
    HealingBrick *unused = NULL;
    for (int row = MAX_HEALING - 1; row >= 0; row--) {
        HealingBrick *brick = &step->state->healing[row];
        if (brick->due == 0 || brick->cell == cell) {
            *brick = (HealingBrick){0};
            unused = brick;
        }
    }
    if (unused != NULL && brick_kind(step->scene->cells[cell])->healed != BRICK_NONE) {
        *unused = (HealingBrick){cell, step->now + HEAL_TIME};
    }
}

void cells_set(Step *step, int cell, int code, Cause cause, Source source) {
    int before = step->scene->cells[cell];
    step->scene->cells[cell] = (uint8_t)code;
    step->state->bricks_left += brick_is_breakable(code) - brick_is_breakable(before);
    if (code == BRICK_NONE) {
        step->hidden_extras[cell] = EXTRA_NONE;
    }
    if (brick_kind(before)->traits & BRICK_HEALS) {
        track_healing(step, cell);
    }
    step_report(step, EVENT_CELL, cause, source, cell);
}

// The cell of neighbour `index` of `cell`, or -1 if that is off the field.
static int neighbour(const Step *step, int cell, int index) {
    int cols = step->scene->field.cols;
    int place = index < NEIGHBOURS / 2 ? index : index + 1; // in a 3x3 block, without its middle
    int col = cell % cols + place % 3 - 1;
    int row = cell / cols + place / 3 - 1;
    bool inside = col >= 0 && col < cols && row >= 0 && row < step->mode->rows;
    return inside ? row * cols + col : -1;
}

static bool is_own_wall(const Step *step, int cell, const Player *player) {
    Side side = cell / step->scene->field.cols < step->mode->rows / 2 ? SIDE_TOP : SIDE_BOTTOM;
    return step->scene->cells[cell] == BRICK_GUARD && player->side == (int32_t)side;
}

static void credit_brick(Step *step, int cell, Source source) {
    int code = step->scene->cells[cell];
    if (source.ball != NO_BALL) {
        step->state->useful_at[source.ball] = step->now;
    }
    if (is_own_wall(step, cell, &step->scene->players[source.seat])) {
        return;
    }
    scoring_hit(step, source, brick_kind(code)->points);
    scoring_brick(step, source);
    if (code != BRICK_GUARD && step->mode->break_brick != NULL) {
        step->mode->break_brick(step, source);
    }
}

void cells_break(Step *step, int cell, Cause cause, Source source) {
    int code = step->scene->cells[cell];
    uint16_t traits = brick_kind(code)->traits;
    credit_brick(step, cell, source);
    if (code != BRICK_GUARD) {
        drops_release(step, cell, source.seat);
    }
    cells_set(step, cell, BRICK_NONE, cause, source);
    if (traits & BRICK_GROWS) {
        step->growths[step->growth_count++] = (PendingGrowth){(int16_t)cell, source};
    }
    if (traits & BRICK_EXPLODES) {
        cells_blast(step, cell, source);
    }
}

void cells_blast(Step *step, int cell, Source source) {
    for (int index = 0; index < NEIGHBOURS; index++) {
        int next = neighbour(step, cell, index);
        if (next >= 0 && brick_is_breakable(step->scene->cells[next])) {
            cells_break(step, next, CAUSE_BLAST, source);
        }
    }
}

void cells_damage(Step *step, int cell, Cause cause, Source source) {
    const BrickKind *kind = brick_kind(step->scene->cells[cell]);
    if (kind->hits == 1) {
        cells_break(step, cell, cause, source);
    } else if (kind->hits > 1) {
        scoring_hit(step, source, kind->points - brick_kind(kind->damaged)->points);
        cells_set(step, cell, kind->damaged, cause, source);
    }
}

bool cells_has_room(const Step *step, int cell) {
    Vec centre = field_cell_centre(&step->scene->field, cell);
    for (int row = 0; row < SCENE_BALLS; row++) {
        const Ball *ball = &step->scene->balls[row];
        Vec apart = vec_sub(ball->body.position, centre);
        Fixed reach = ball->radius + GROWTH_CLEARANCE;
        if (ball->body.id != 0 && fixed_abs(apart.x) < CELL_WIDTH / 2 + reach &&
            fixed_abs(apart.y) < CELL_HEIGHT / 2 + reach) {
            return false;
        }
    }
    return step->scene->cells[cell] == BRICK_NONE;
}

static bool is_in_level_rows(const Step *step, int cell) {
    int row = cell / step->scene->field.cols - step->mode->level_row;
    return row >= 0 && row < LEVEL_ROWS;
}

static void grow(Step *step, PendingGrowth growth) {
    for (int index = 0; index < NEIGHBOURS; index++) {
        int cell = neighbour(step, growth.cell, index);
        if (cell >= 0 && is_in_level_rows(step, cell) && cells_has_room(step, cell) &&
            step->events->count < GROWTH_EVENT_LIMIT) {
            // The colour ignores the tick, so a prediction that is one tick out still has it right.
            int shade = random_below(random_hash(step->state->seed, (uint32_t)cell),
                                     BRICK_GROWN_LAST - BRICK_GROWN_FIRST + 1);
            cells_set(step, cell, BRICK_GROWN_FIRST + shade, CAUSE_GROWTH, growth.source);
        }
    }
}

void cells_heal_and_grow(Step *step) {
    for (int row = 0; row < MAX_HEALING; row++) {
        HealingBrick brick = step->state->healing[row];
        if (brick.due == step->now) {
            int healed = brick_kind(step->scene->cells[brick.cell])->healed;
            step->state->healing[row] = (HealingBrick){0};
            if (healed != BRICK_NONE) {
                cells_set(step, brick.cell, healed, CAUSE_HEALING, NOBODY);
            }
        }
    }
    for (int index = 0; index < step->growth_count; index++) {
        grow(step, step->growths[index]);
    }
}
