// Duel: bottom against top, each guarding a wall, with a level's bricks between them.

#include "common/game/bricks.h"
#include "common/game/rules/balls.h"
#include "common/game/rules/cells.h"
#include "common/game/rules/effects.h"
#include "common/game/rules/mode.h"

enum {
    ROWS = 38,
    WALL_ROWS = 2,
    COUNTDOWN = SECONDS_TO_TICKS(3),
    REGULAR_TIME = SECONDS_TO_TICKS(180),
    SUDDEN_DEATH_TIME = SECONDS_TO_TICKS(60),
    SQUEEZE_PERIOD = SECONDS_TO_TICKS(5),
};

_Static_assert(ROWS *FIELD_COLS <= SCENE_CELLS, "the field does not fit in a scene");

#define FIRST_RAMP FIXED(0.2)
#define LAST_RAMP FIXED(0.75)

// Fills every gap in the wall of `side` that no ball is in.
static void build_wall(Step *step, int side, Source source) {
    int first_row = side == SIDE_TOP ? 0 : ROWS - WALL_ROWS;
    for (int cell = first_row * FIELD_COLS; cell < (first_row + WALL_ROWS) * FIELD_COLS; cell++) {
        if (cells_has_room(step, cell)) {
            cells_set(step, cell, BRICK_GUARD, CAUSE_GROWTH, source);
        }
    }
}

static void begin(Step *step, const WorldConfig *config) {
    mode_start_level(step, config->level, COUNTDOWN);
    build_wall(step, SIDE_BOTTOM, NOBODY);
    build_wall(step, SIDE_TOP, NOBODY);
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
        mode_enter_phase(step, PHASE_PLAY, REGULAR_TIME);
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
    } else if (status->phase == PHASE_SUDDEN_DEATH && left % SQUEEZE_PERIOD == 0) {
        effects_announce_to_all(step, EXTRA_SQUEEZE);
    }
}

static void lose_ball(Step *step, Side side, int seat) {
    MatchStatus *status = &step->scene->status;
    int goals = ++status->goals[side == SIDE_TOP ? SIDE_BOTTOM : SIDE_TOP];
    if (goals >= GOALS_TO_WIN || status->phase == PHASE_SUDDEN_DEATH) {
        mode_announce_verdict(step, leader(status));
    } else if (balls_missing(step) > 0) {
        effects_announce(step, EXTRA_SERVE, seat_bit(seat), NO_SEAT);
    }
}

// A duel has no lives, so an extra one mends the wall.
static void gain_life(Step *step, int seat) {
    build_wall(step, step->scene->players[seat].side, (Source){(int8_t)seat, NO_BALL});
}

// The speed climbs all through the match, so that even good players end up missing. Sudden
// death is played at top speed.
static Fixed speed_ramp(const Step *step) {
    if (step->now >= COUNTDOWN + REGULAR_TIME + ANNOUNCE_TICKS) {
        return FIXED_ONE;
    }
    return FIRST_RAMP +
           (LAST_RAMP - FIRST_RAMP) * fixed_min(step->now, REGULAR_TIME) / REGULAR_TIME;
}

const ModeRules DUEL_RULES = {
    .rows = ROWS,
    .level_row = (ROWS - LEVEL_ROWS) / 2,
    .sides = 2,
    // At top speed a ball takes over 45 ticks from one line to the other.
    .lines = {[SIDE_BOTTOM] = FIXED(660), [SIDE_TOP] = FIXED(100)},
    .top_speed = FIXED(12),
    .extra_half_width = FIXED(8), // each player has two balls to watch
    .begin = begin,
    .update = update,
    .lose_ball = lose_ball,
    .gain_life = gain_life,
    .speed_ramp = speed_ramp,
};
