#include "common/game/board_summary.h"

#include <assert.h>

#include "common/game/bricks.h"
#include "common/game/extras.h"

enum {
    LAST_LIFE_DANGER = 70,
    // A ball that is further than this from where it was is another one, or has been served anew.
    LONGEST_FLIGHT = SUMMARY_HEIGHT / 3,
};

_Static_assert(PARTY_COLS <= 16, "a row of bricks is one word");

int board_incoming_rows(const Scene *scene) {
    int count = rows_queued(&scene->rows);
    for (int row = 0; row < SCENE_EFFECTS; row++) {
        count += scene->effects[row].extra == EXTRA_ROW;
    }
    return count;
}

int board_danger(const Scene *scene) {
    int by_rows = (scene_lowest_row(scene) + board_incoming_rows(scene)) * TOP_DANGER / PARTY_ROWS;
    int by_lives = scene->status.lives > 0 ? LAST_LIFE_DANGER / scene->status.lives : TOP_DANGER;
    return fixed_min(fixed_max(by_rows, by_lives), TOP_DANGER);
}

static uint8_t to_byte(int value) {
    return (uint8_t)fixed_clamp(value, 0, UINT8_MAX);
}

static uint8_t to_units(Fixed length) {
    return to_byte(length / (SUMMARY_UNIT * FIXED_ONE));
}

BoardSummary board_summary(const Scene *scene) {
    BoardSummary summary = {
        .paddle_x = to_units(scene->players[0].x),
        .paddle_half_width = to_units(scene->players[0].half_width),
        .lives = to_byte(scene->status.lives),
        .queued = to_byte(board_incoming_rows(scene)),
        .danger = to_byte(board_danger(scene)),
        .shifts = (uint8_t)(scene->rows.crept + scene->rows.landed),
    };
    const Field *field = &scene->field;
    for (int row = 0; row < fixed_min(PARTY_ROWS, field->rows - 1); row++) {
        for (int col = 0; col < fixed_min(PARTY_COLS, field->cols - 2); col++) {
            if (scene->cells[(1 + row) * field->cols + 1 + col] != BRICK_NONE) {
                summary.bricks[row] |= (uint16_t)(1U << col);
            }
        }
    }
    for (int row = 0, count = 0; row < SCENE_BALLS && count < SUMMARY_BALLS; row++) {
        const Body *ball = &scene->balls[row].body;
        if (ball->id != 0 && field_cell_at(field, ball->position) >= 0) {
            summary.balls[count++] =
                (SummaryBall){to_units(ball->position.x), to_units(ball->position.y)};
        }
    }
    return summary;
}

static void limit(uint8_t *value, int most) {
    *value = (uint8_t)fixed_min(*value, most);
}

void board_summary_clamp(BoardSummary *summary) {
    limit(&summary->paddle_x, SUMMARY_WIDTH);
    limit(&summary->paddle_half_width, SUMMARY_WIDTH / 2);
    limit(&summary->danger, TOP_DANGER);
    for (int index = 0; index < SUMMARY_BALLS; index++) {
        limit(&summary->balls[index].x, SUMMARY_WIDTH);
        limit(&summary->balls[index].y, SUMMARY_HEIGHT);
    }
    for (int row = 0; row < PARTY_ROWS; row++) {
        summary->bricks[row] &= (1U << PARTY_COLS) - 1;
    }
}

static uint8_t part_way(int from, int to, Fixed share) {
    return (uint8_t)(from + (to - from) * share / FIXED_ONE);
}

BoardSummary board_summary_blend(const BoardSummary *from, const BoardSummary *to, Fixed share) {
    assert(share >= 0 && share <= FIXED_ONE);
    BoardSummary blended = *to;
    blended.paddle_x = part_way(from->paddle_x, to->paddle_x, share);
    for (int index = 0; index < SUMMARY_BALLS; index++) {
        SummaryBall start = from->balls[index];
        SummaryBall end = to->balls[index];
        if (start.x != 0 && end.x != 0 && fixed_abs(end.x - start.x) <= LONGEST_FLIGHT &&
            fixed_abs(end.y - start.y) <= LONGEST_FLIGHT) {
            blended.balls[index] =
                (SummaryBall){part_way(start.x, end.x, share), part_way(start.y, end.y, share)};
        }
    }
    return blended;
}
