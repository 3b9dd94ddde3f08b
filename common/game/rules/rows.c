#include "common/game/rules/rows.h"

#include "common/game/bricks.h"
#include "common/game/rules/cells.h"

enum {
    COLS = PARTY_COLS + 2,
    OPENING_ROWS = 10,
};

static int cell_at(int row, int col) {
    return (1 + row) * COLS + 1 + col;
}

static void put_brick(Step *step, int cell, int brick, int extra) {
    step->scene->cells[cell] = (uint8_t)brick;
    step->hidden_extras[cell] = (uint8_t)extra;
    step->state->bricks_left++;
}

// Every brick here must break, and must not care which cell it is in.
static bool can_creep(int brick) {
    uint16_t traits = brick_kind(brick)->traits;
    return brick_is_breakable(brick) && !(traits & (BRICK_HEALS | BRICK_GROWS | BRICK_INVISIBLE));
}

void rows_load(Step *step, const Level *level) {
    for (int row = 0; row < OPENING_ROWS; row++) {
        for (int col = 0; col < PARTY_COLS; col++) {
            int from = (LEVEL_COLS - PARTY_COLS) / 2 + col;
            int brick = (uint8_t)level->bricks[row][from];
            int extra = (uint8_t)level->extras[row][from];
            if (brick_kind(brick)->traits & BRICK_IN_FILES) {
                put_brick(step, cell_at(row, col), can_creep(brick) ? brick : BRICK_TOUGH_2,
                          extra_is_in_files(extra) ? extra : EXTRA_NONE);
            }
        }
    }
}

// Leaves the first row empty. A brick that would come down on a ball is lost.
static void shift_down(Step *step) {
    uint8_t *cells = step->scene->cells;
    step->state->bricks_left = 0;
    for (int row = PARTY_ROWS - 1; row >= 0; row--) {
        for (int cell = cell_at(row, 0); cell < cell_at(row, PARTY_COLS); cell++) {
            cells[cell] = BRICK_NONE;
            step->hidden_extras[cell] = EXTRA_NONE;
            if (row > 0 && cells[cell - COLS] != BRICK_NONE && cells_has_room(step, cell)) {
                put_brick(step, cell, cells[cell - COLS], step->hidden_extras[cell - COLS]);
            }
        }
    }
    step_report(step, EVENT_ROW, 0, NOBODY, 0);
}

// Extras that dig come most often, and none is bad: the rivals are trouble enough.
static int pick_extra(uint32_t random) {
    static const uint8_t EXTRAS[] = {
        EXTRA_BALL,   EXTRA_BALL,  EXTRA_GUN,   EXTRA_GUN,   EXTRA_EXPLOSIVE,
        EXTRA_ENERGY, EXTRA_WIDER, EXTRA_FLOOR, EXTRA_FLOOR, EXTRA_LIFE,
    };
    return EXTRAS[random_below(random, sizeof EXTRAS)];
}

static int pick_brick(uint32_t random, int number, const RowRecipe *recipe) {
    int percent = random_below(random, 100);
    if (percent < recipe->bomb_percent) {
        return BRICK_BOMB;
    }
    return percent >= 100 - recipe->tough_percent ? BRICK_TOUGH_2
                                                  : BRICK_PLAIN_FIRST + number % BRICK_COLOURS;
}

// Chance depends only on the seed and the row's number, so every board gets the same rows.
void rows_push_own(Step *step, const RowRecipe *recipe) {
    int number = step->scene->rows.crept++;
    shift_down(step);
    for (int col = 0; col < PARTY_COLS; col++) {
        uint32_t random = random_hash(step->state->seed, (uint32_t)(number * PARTY_COLS + col));
        bool hides = random_below(random_hash(random, 0), 100) < recipe->extra_percent;
        if (cells_has_room(step, cell_at(0, col))) {
            put_brick(step, cell_at(0, col), pick_brick(random, number, recipe),
                      hides ? pick_extra(random_hash(random, 1)) : EXTRA_NONE);
        }
    }
}

// It looks like no row of the board's own, hides nothing, and has one bomb to aim for.
void rows_push_from_rival(Step *step) {
    uint32_t number = (uint32_t)step->scene->rows.landed++;
    int bomb = random_below(random_hash(~step->state->seed, number), PARTY_COLS);
    shift_down(step);
    for (int col = 0; col < PARTY_COLS; col++) {
        if (cells_has_room(step, cell_at(0, col))) {
            put_brick(step, cell_at(0, col), col == bomb ? BRICK_BOMB : BRICK_TOUGH_1, EXTRA_NONE);
        }
    }
}

// Marks the bricks that hang from the top, through bricks that share a side.
static void find_held(const uint8_t *cells, bool held[SCENE_CELLS]) {
    static const int NEIGHBOURS[] = {-COLS, -1, 1, COLS};
    int stack[PARTY_COLS * (PARTY_ROWS + 1)];
    int count = 0;
    for (int col = 0; col < PARTY_COLS; col++) {
        stack[count++] = cell_at(-1, col);
    }
    while (count > 0) {
        int cell = stack[--count];
        for (int index = 0; index < 4; index++) {
            int next = cell + NEIGHBOURS[index];
            bool inside = next >= cell_at(0, 0) && next < cell_at(PARTY_ROWS, 0) &&
                          next % COLS != 0 && next % COLS != COLS - 1;
            if (inside && cells[next] != BRICK_NONE && !held[next]) {
                held[next] = true;
                stack[count++] = next;
            }
        }
    }
}

// A bomb among the loose bricks may loosen more.
void rows_drop_loose(Step *step, Source source) {
    for (bool any_fell = true; any_fell;) {
        bool held[SCENE_CELLS] = {0};
        find_held(step->scene->cells, held);
        any_fell = false;
        for (int cell = cell_at(0, 0); cell < cell_at(PARTY_ROWS, 0); cell++) {
            if (!held[cell] && brick_is_breakable(step->scene->cells[cell])) {
                cells_break(step, cell, CAUSE_BLAST, source);
                any_fell = true;
            }
        }
    }
}
