// Co-op: everyone at the bottom, shared lives, and a run of levels.

#include "common/game/rules/balls.h"
#include "common/game/rules/effects.h"
#include "common/game/rules/help.h"
#include "common/game/rules/mode.h"
#include "common/game/rules/paddles.h"

enum {
    FIRST_COUNTDOWN = SECONDS_TO_TICKS(3),
    LATER_COUNTDOWN = SECONDS_TO_TICKS(1),
    CLEAR_PAUSE = SECONDS_TO_TICKS(3) / 2,
    FASTEST_LEVEL = 20,
};

#define FIRST_RAMP FIXED(0.15)
#define LAST_RAMP FIXED(0.35)

static void start_level(Step *step, const Level *level, Tick countdown) {
    mode_start_level(step, level, countdown);
    help_reset(step);
}

static void begin(Step *step, const WorldConfig *config) {
    MatchStatus *status = &step->scene->status;
    int usual_lives = difficulty_rules(config->difficulty)->lives * paddles_count(step);
    status->lives = fixed_min(config->lives > 0 ? config->lives : usual_lives, MAX_LIVES);
    status->level = fixed_clamp(config->levels_played, 0, MATCH_TICK_LIMIT);
    player_add_score(&step->scene->players[paddles_first_seat(step)], fixed_max(config->score, 0));
    start_level(step, config->level, FIRST_COUNTDOWN);
}

static void update_level_clear(Step *step, const Inputs *inputs) {
    MatchStatus *status = &step->scene->status;
    if (step->now == status->phase_ends - CLEAR_PAUSE + ANNOUNCE_TICKS) {
        mode_clear_play(step);
    }
    if (step->now < status->phase_ends) {
        return;
    }
    if (inputs->last_level) {
        mode_end_match(step, OUTCOME_SET_CLEARED);
    } else if (inputs->next_level != NULL) {
        status->level++;
        start_level(step, inputs->next_level, LATER_COUNTDOWN);
        step_report(step, EVENT_LEVEL, 0, NOBODY, 0);
    }
}

static void update(Step *step, const Inputs *inputs) {
    const MatchStatus *status = &step->scene->status;
    if (status->phase == PHASE_LEVEL_CLEAR) {
        update_level_clear(step, inputs);
    } else if (step->state->bricks_left <= 0 && step->state->verdict == OUTCOME_NONE) {
        mode_enter_phase(step, PHASE_LEVEL_CLEAR, CLEAR_PAUSE);
    } else if (status->phase == PHASE_COUNTDOWN && step->now >= status->phase_ends) {
        mode_enter_phase(step, PHASE_PLAY, 0);
    } else if (step_is_live(step)) {
        help_update(step);
    }
}

// Balls beyond one for each player are a bonus, and losing them is free.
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

// Each level is a little faster than the one before.
static Fixed speed_ramp(const Step *step) {
    int level = fixed_min(step->scene->status.level, FASTEST_LEVEL);
    return FIRST_RAMP + (LAST_RAMP - FIRST_RAMP) * level / FASTEST_LEVEL;
}

const ModeRules COOP_RULES = {
    .rows = 26,
    .level_row = 1,
    .sides = 1,
    .lines = {[SIDE_BOTTOM] = FIXED(490)},
    .top_speed = PADDLE_RULE_TOP_SPEED,
    .begin = begin,
    .update = update,
    .lose_ball = lose_ball,
    .gain_life = gain_life,
    .speed_ramp = speed_ramp,
};
