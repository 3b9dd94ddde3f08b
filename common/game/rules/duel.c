// Duel: bottom against top, each guarding a wall, with a level's bricks between them.

#include <string.h>

#include "common/game/bricks.h"
#include "common/game/progress.h"
#include "common/game/rules/balls.h"
#include "common/game/rules/cells.h"
#include "common/game/rules/effects.h"
#include "common/game/rules/mode.h"
#include "common/game/waves.h"

enum {
    COLS = NARROWEST_FIELD,
    ROWS = 38,
    WALL_ROWS = 2,
    COUNTDOWN = SECONDS_TO_TICKS(3),
    SUDDEN_DEATH_TIME = SECONDS_TO_TICKS(60),
    SQUEEZE_PERIOD = SECONDS_TO_TICKS(5),
    // A wave is announced when the middle is down to this many bricks.
    FEW_BRICKS = 8,
    COUNT_PERIOD = SECONDS_TO_TICKS(1) / 2,
    SMASH_CHARGE = 8,
    WAVE_BRICKS_PER_EXTRA = 6,
};

_Static_assert(ROWS *COLS <= SCENE_CELLS, "the field does not fit in a scene");

#define FIRST_RAMP FIXED(0.2)
#define LAST_RAMP FIXED(0.75)

// Fills every gap in the wall of `side` that no ball is in.
static void build_wall(Step *step, int side, Source source) {
    int first_row = side == SIDE_TOP ? 0 : ROWS - WALL_ROWS;
    for (int cell = first_row * COLS; cell < (first_row + WALL_ROWS) * COLS; cell++) {
        if (cells_has_room(step, cell)) {
            cells_set(step, cell, BRICK_GUARD, CAUSE_GROWTH, source);
        }
    }
}

static void begin(Step *step, const WorldConfig *config) {
    MatchStatus *status = &step->scene->status;
    int seconds = config->duel_seconds != 0 ? config->duel_seconds : USUAL_DUEL_SECONDS;
    int goals = config->goals_to_win != 0 ? config->goals_to_win : GOALS_TO_WIN;
    step->state->duel_ticks =
        SECONDS_TO_TICKS(fixed_clamp(seconds, MIN_DUEL_SECONDS, MAX_DUEL_SECONDS));
    status->goals_to_win = fixed_clamp(goals, 1, MAX_GOALS_TO_WIN);
    status->handicap = fixed_clamp(config->handicap, -MAX_HANDICAP, MAX_HANDICAP);
    mode_start_level(step, config->level, COUNTDOWN);
    build_wall(step, SIDE_BOTTOM, NOBODY);
    build_wall(step, SIDE_TOP, NOBODY);
}

static void resume(Step *step, const Progress *progress) {
    MatchStatus *status = &step->scene->status;
    memcpy(status->goals, progress->goals, sizeof status->goals);
    memcpy(status->charge, progress->charge, sizeof status->charge);
    status->wave = progress->wave;
    // A countdown would end by starting the clock afresh, so a match on the clock has none.
    bool is_live = progress->phase == PHASE_PLAY || progress->phase == PHASE_SUDDEN_DEATH;
    if (is_live && progress->ticks_left > 0) {
        mode_enter_phase(step, progress->phase, progress->ticks_left);
    }
}

// A cell hides the same extra as the one opposite it.
static int wave_extra(const Step *step, int cell) {
    static const uint8_t EXTRAS[] = {EXTRA_WIDER,     EXTRA_NARROWER, EXTRA_GUN,
                                     EXTRA_EXPLOSIVE, EXTRA_FLOOR,    EXTRA_ENERGY};
    uint32_t random = random_hash(step->state->seed + (uint32_t)step->scene->status.wave,
                                  (uint32_t)fixed_min(cell, ROWS * COLS - 1 - cell));
    size_t index = (size_t)random_below(random, sizeof EXTRAS * WAVE_BRICKS_PER_EXTRA);
    return index < sizeof EXTRAS ? EXTRAS[index] : EXTRA_NONE;
}

static void grow_wave(Step *step) {
    MatchStatus *status = &step->scene->status;
    for (int cell = 0; cell < ROWS * COLS; cell++) {
        int brick = wave_brick(&step->scene->field, status->wave, cell);
        if (brick != BRICK_NONE && cells_has_room(step, cell)) {
            cells_set(step, cell, brick, CAUSE_GROWTH, NOBODY);
            step->hidden_extras[cell] = (uint8_t)wave_extra(step, cell);
        }
    }
    status->wave++;
    status->wave_at = 0;
}

static int bricks_in_middle(const Scene *scene) {
    int count = 0;
    for (int cell = WALL_ROWS * COLS; cell < (ROWS - WALL_ROWS) * COLS; cell++) {
        count += scene->cells[cell] != BRICK_NONE && brick_is_breakable(scene->cells[cell]);
    }
    return count;
}

// No wave is announced that would come after the clock has run out.
static void update_waves(Step *step) {
    MatchStatus *status = &step->scene->status;
    if (status->wave_at == step->now) {
        grow_wave(step);
    } else if (status->wave_at == 0 && step->now % COUNT_PERIOD == 0 &&
               step->now + WAVE_WARNING < status->phase_ends &&
               bricks_in_middle(step->scene) <= FEW_BRICKS) {
        status->wave_at = step->now + WAVE_WARNING;
    }
}

static Outcome leader(const MatchStatus *status) {
    int lead = status->goals[SIDE_BOTTOM] - status->goals[SIDE_TOP];
    if (lead == 0) {
        return OUTCOME_DRAW;
    }
    return lead > 0 ? OUTCOME_BOTTOM_WINS : OUTCOME_TOP_WINS;
}

static void end_phase(Step *step) {
    const MatchStatus *status = &step->scene->status;
    if (status->phase == PHASE_COUNTDOWN) {
        mode_enter_phase(step, PHASE_PLAY, step->state->duel_ticks);
    } else if (status->phase == PHASE_PLAY && leader(status) == OUTCOME_DRAW) {
        mode_enter_phase(step, PHASE_SUDDEN_DEATH, SUDDEN_DEATH_TIME);
        effects_announce_to_all(step, EXTRA_SUDDEN_DEATH);
    } else {
        mode_announce_verdict(step, leader(status));
    }
}

static void update(Step *step, const Inputs *inputs) {
    (void)inputs;
    const MatchStatus *status = &step->scene->status;
    Tick left = status->phase_ends - step->now;
    if (step->state->verdict != OUTCOME_NONE) {
        return;
    }
    if (left <= 0) {
        end_phase(step);
    } else if (status->phase == PHASE_PLAY) {
        update_waves(step);
    } else if (status->phase == PHASE_SUDDEN_DEATH && left % SQUEEZE_PERIOD == 0) {
        effects_announce_to_all(step, EXTRA_SQUEEZE);
    }
}

static void score_goal(Step *step, int side) {
    MatchStatus *status = &step->scene->status;
    if (++status->goals[side] >= status->goals_to_win || status->phase == PHASE_SUDDEN_DEATH) {
        status->wave_at = 0;
        mode_announce_verdict(step, leader(status));
    }
}

static void lose_ball(Step *step, Side side, int seat) {
    score_goal(step, side == SIDE_TOP ? SIDE_BOTTOM : SIDE_TOP);
    if (step_is_live(step) && balls_missing(step) > 0) {
        effects_announce(step, EXTRA_SERVE, seat_bit(seat), NO_SEAT);
    }
}

static void break_brick(Step *step, Source source) {
    int32_t *charge = &step->scene->status.charge[source.seat % SIDE_COUNT];
    bool smashed = source.ball != NO_BALL && (step->scene->balls[source.ball].look & BALL_SMASHED);
    *charge += smashed ? SMASH_CHARGE : 1;
    if (*charge >= CHARGE_FOR_GOAL &&
        effects_announce(step, EXTRA_BRICK_GOAL, seat_bit(source.seat), source.seat)) {
        *charge -= CHARGE_FOR_GOAL;
    }
    *charge = fixed_min(*charge, CHARGE_FOR_GOAL);
}

// A duel has no lives, so an extra one mends the wall.
static void gain_life(Step *step, int seat) {
    build_wall(step, step->scene->players[seat].side, (Source){(int8_t)seat, NO_BALL, false});
}

void duel_score_brick_goal(Step *step, int seat) {
    if (step->mode == &DUEL_RULES && step_is_live(step)) {
        gain_life(step, seat);
        score_goal(step, step->scene->players[seat].side);
    }
}

// The speed climbs all through the match, so that even good players end up missing. Sudden
// death is played at top speed.
static Fixed speed_ramp(const Step *step) {
    Tick limit = fixed_max(step->state->duel_ticks, 1);
    if (step->now >= COUNTDOWN + limit + ANNOUNCE_TICKS) {
        return FIXED_ONE;
    }
    return FIRST_RAMP +
           fixed_scale(LAST_RAMP - FIRST_RAMP, fraction_of(fixed_min(step->now, limit), limit));
}

const ModeRules DUEL_RULES = {
    .cols = {COLS, COLS, COLS, COLS},
    .rows = ROWS,
    .level_row = (ROWS - LEVEL_ROWS) / 2,
    .sides = 2,
    // At top speed a ball takes over 45 ticks from one line to the other.
    .lines = {[SIDE_BOTTOM] = FIXED(660), [SIDE_TOP] = FIXED(100)},
    .top_speed = FIXED(12),
    .extra_half_width = FIXED(8), // each player has two balls to watch
    .begin = begin,
    .resume = resume,
    .update = update,
    .lose_ball = lose_ball,
    .gain_life = gain_life,
    .break_brick = break_brick,
    .speed_ramp = speed_ramp,
};
