// Party: one player's board. Rows creep down on it, rivals send more, and combos send some back.
// common/game/party.h joins the boards into a match.

#include <string.h>

#include "common/base/macros.h"
#include "common/game/progress.h"
#include "common/game/rules/balls.h"
#include "common/game/rules/effects.h"
#include "common/game/rules/mode.h"
#include "common/game/rules/paddles.h"
#include "common/game/rules/rows.h"

enum {
    COLS = PARTY_COLS + 2,
    COUNTDOWN = SECONDS_TO_TICKS(3),
    // A board with fewer rows than this gets its next one soon, so there is always something to
    // hit.
    FEW_ROWS = 5,
    REFILL_TICKS = SECONDS_TO_TICKS(3) / 4,
    // A brick adds this and the multiplier to the charge, and one that a smash breaks adds more.
    BRICK_CHARGE = 3,
    SMASH_CHARGE = 10,
};

typedef struct Stage {
    Tick creep_period;  // between a board's own rows
    Tick queue_spacing; // the least between two rows from rivals, however many attack
    RowRecipe recipe;
} Stage;

// Each takes an equal part of the time limit. Nobody keeps up with the last, so a round seldom runs
// out of time.
static const Stage STAGES[] = {
    // clang-format off
    {420, 420, {10,   0, 16}},
    {360, 420, {10,   0, 13}},
    {310, 390, { 9,   5, 10}},
    {260, 360, { 8,  10,  8}},
    {210, 300, { 7,  15,  6}},
    {140, 150, { 6,  25,  4}},
    { 70,  60, { 4,  35,  3}},
    { 36,  40, { 2,  55,  1}},
    { 20,  30, { 0,  80,  0}},
    { 12,  30, { 0, 100,  0}},
    // clang-format on
};

#define FIRST_RAMP FIXED(0.1)
#define LAST_RAMP FIXED(0.45)

// How much of the time limit has gone, from 0 to 1.
static Fraction elapsed(const Step *step) {
    Tick limit = fixed_max(step->state->duel_ticks, 1);
    return fraction_of(fixed_clamp(step->now - COUNTDOWN, 0, limit), limit);
}

static const Stage *current_stage(const Step *step) {
    int count = COUNT_OF(STAGES);
    return &STAGES[fixed_min(fixed_scale(count * FIXED_ONE, elapsed(step)) / FIXED_ONE, count - 1)];
}

static void begin(Step *step, const WorldConfig *config) {
    int seconds = config->duel_seconds != 0 ? config->duel_seconds : MAX_PARTY_SECONDS;
    step->state->duel_ticks =
        SECONDS_TO_TICKS(fixed_clamp(seconds, MIN_PARTY_SECONDS, MAX_PARTY_SECONDS));
    step->scene->status.lives = difficulty_rules(config->difficulty)->lives;
    mode_start_level(step, NULL, COUNTDOWN);
    if (config->level != NULL) {
        rows_load(step, config->level);
    }
    step->scene->rows.creeps_at =
        step->scene->status.phase_ends + current_stage(step)->creep_period;
}

// Nothing comes down during the new countdown.
static void resume(Step *step, const Progress *progress) {
    RowStatus *rows = &step->scene->rows;
    step->scene->status.lives = fixed_min(progress->lives, MAX_LIVES);
    *rows = progress->rows;
    rows->creeps_at = fixed_clamp(rows->creeps_at, step->now, MATCH_TICK_LIMIT) + COUNTDOWN;
    for (int index = 0; index < rows_queued(rows); index++) {
        rows->queue[index] = fixed_min(rows->queue[index], MATCH_TICK_LIMIT) + COUNTDOWN;
    }
}

// Rows that find the queue full are lost.
static void enqueue(Step *step, int count) {
    Tick *queue = step->scene->rows.queue;
    for (int index = rows_queued(&step->scene->rows); count > 0 && index < ROW_QUEUE_SIZE;
         index++, count--) {
        Tick after_last = index > 0 ? queue[index - 1] + current_stage(step)->queue_spacing : 0;
        queue[index] = fixed_max(step->now + ROW_QUEUE_TICKS, after_last);
    }
}

static void dequeue(RowStatus *rows) {
    memmove(rows->queue, rows->queue + 1, sizeof rows->queue - sizeof *rows->queue);
    rows->queue[ROW_QUEUE_SIZE - 1] = 0;
}

// Returns whether another row fits. If not, the player is out.
static bool make_way(Step *step) {
    bool fits = scene_lowest_row(step->scene) < PARTY_ROWS;
    if (!fits) {
        mode_announce_verdict(step, OUTCOME_TOP_WINS);
    }
    return fits;
}

void party_land_row(Step *step, int seat) {
    (void)seat;
    if (step->mode == &PARTY_RULES && step_is_live(step) && make_way(step)) {
        rows_push_from_rival(step);
    }
}

static void update_rows(Step *step) {
    RowStatus *rows = &step->scene->rows;
    if (rows->queue[0] != 0 && step->now >= rows->queue[0] &&
        effects_announce(step, EXTRA_ROW, seat_bit(paddles_first_seat(step)), NO_SEAT)) {
        dequeue(rows);
    }
    if (step->now >= rows->creeps_at && make_way(step)) {
        rows_push_own(step, &current_stage(step)->recipe);
        rows->creeps_at = step->now + current_stage(step)->creep_period;
    } else if (step->state->bricks_left < FEW_ROWS * PARTY_COLS &&
               scene_lowest_row(step->scene) < FEW_ROWS) {
        rows->creeps_at = fixed_min(rows->creeps_at, step->now + REFILL_TICKS);
    }
}

static void update(Step *step, const Inputs *inputs) {
    const MatchStatus *status = &step->scene->status;
    if (step->state->verdict != OUTCOME_NONE) {
        // The last rival may fall while this board's own end is announced.
        if (inputs->verdict == OUTCOME_BOTTOM_WINS) {
            step->state->verdict = OUTCOME_BOTTOM_WINS;
        }
        return;
    }
    enqueue(step, inputs->rows);
    if (step->state->broken_at == step->now) {
        rows_drop_loose(step, (Source){(int8_t)paddles_first_seat(step), NO_BALL, false});
    }
    Tick left = COUNTDOWN + step->state->duel_ticks - step->now;
    if (inputs->verdict != OUTCOME_NONE) {
        mode_announce_verdict(step, inputs->verdict);
    } else if (left <= 0) {
        mode_announce_verdict(step, OUTCOME_DRAW);
    } else if (status->phase != PHASE_COUNTDOWN) {
        update_rows(step);
    } else if (step->now >= status->phase_ends) {
        mode_enter_phase(step, PHASE_PLAY, left);
    }
}

// Only the last ball costs a life.
static void lose_ball(Step *step, Side side, int seat) {
    (void)side;
    MatchStatus *status = &step->scene->status;
    if (balls_missing(step) <= 0) {
        return;
    }
    status->lives = fixed_max(status->lives - 1, 0);
    if (status->lives == 0) {
        mode_announce_verdict(step, OUTCOME_OUT_OF_LIVES);
    } else {
        effects_announce(step, EXTRA_SERVE, seat_bit(seat), NO_SEAT);
    }
}

static void gain_life(Step *step, int seat) {
    (void)seat;
    MatchStatus *status = &step->scene->status;
    if (step->state->verdict == OUTCOME_NONE && status->lives < MAX_LIVES) {
        status->lives++;
    }
}

static void break_brick(Step *step, Source source) {
    RowStatus *rows = &step->scene->rows;
    bool smashed = source.ball != NO_BALL && (step->scene->balls[source.ball].look & BALL_SMASHED);
    step->state->broken_at = step->now;
    rows->charge +=
        BRICK_CHARGE + step->scene->players[source.seat].multiplier + (smashed ? SMASH_CHARGE : 0);
    if (rows->charge < ROW_CHARGE) {
        return;
    }
    rows->charge -= ROW_CHARGE;
    if (rows->queue[0] != 0) {
        dequeue(rows);
        rows->cancelled++;
    } else {
        rows->sent++;
    }
}

static Fixed speed_ramp(const Step *step) {
    return FIRST_RAMP + fixed_scale(LAST_RAMP - FIRST_RAMP, elapsed(step));
}

const ModeRules PARTY_RULES = {
    .cols = {COLS, COLS, COLS, COLS},
    .rows = PARTY_ROWS + 4,
    .level_row = 1,
    .sides = 1,
    .lines = {[SIDE_BOTTOM] = (PARTY_ROWS + 2) * CELL_HEIGHT},
    .top_speed = FIXED(12),
    .begin = begin,
    .resume = resume,
    .update = update,
    .lose_ball = lose_ball,
    .gain_life = gain_life,
    .break_brick = break_brick,
    .speed_ramp = speed_ramp,
};
