// Co-op: everyone at the bottom, shared lives, and a run of levels.

#include "common/game/bricks.h"
#include "common/game/progress.h"
#include "common/game/rules/balls.h"
#include "common/game/rules/effects.h"
#include "common/game/rules/help.h"
#include "common/game/rules/mode.h"
#include "common/game/rules/paddles.h"
#include "common/game/rules/picks.h"
#include "common/game/rules/scoring.h"

enum {
    FIRST_COUNTDOWN = SECONDS_TO_TICKS(3),
    LATER_COUNTDOWN = SECONDS_TO_TICKS(1),
    AFTER_LAST_PICK = SECONDS_TO_TICKS(3) / 4,
    FASTEST_LEVEL = 20,
    SHORT_RUN_STRIDE = 3, // each level of a short run adds the speed of this many
    // Par is a fixed time, and more for each hit that each player has to make.
    PAR_BASE = SECONDS_TO_TICKS(20),
    PAR_PER_HIT = SECONDS_TO_TICKS(1) / 2,
    POINTS_PER_SECOND = 200,
    CLEAN_BONUS = 5000,
    ROWS = 26,
    WIDEST_FIELD = 24,
};

_Static_assert(ROWS *WIDEST_FIELD <= SCENE_CELLS, "the field does not fit in a scene");

#define FIRST_RAMP FIXED(0.15)
#define LAST_RAMP FIXED(0.35)

static Tick par_time(const Step *step) {
    int hits = 0;
    for (int cell = 0; cell < SCENE_CELLS; cell++) {
        hits += brick_kind(step->scene->cells[cell])->hits;
    }
    return PAR_BASE + hits * PAR_PER_HIT / fixed_max(paddles_count(step), 1);
}

static void start_level(Step *step, const Level *level, Tick countdown) {
    MatchStatus *status = &step->scene->status;
    mode_start_level(step, level, countdown);
    help_reset(step);
    picks_start_level(step);
    status->par_ends = status->phase_ends + par_time(step);
    status->cleared_at = 0;
    step->state->losers = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        step->scene->players[seat].speed_bonus = step->scene->players[seat].clean_bonus = 0;
    }
}

static void set_passes(MatchStatus *status, int32_t passes) {
    status->passes = passes;
    status->team_multiplier = fixed_min(1 + passes / PASSES_PER_STEP, TOP_TEAM_MULTIPLIER);
}

static void begin(Step *step, const WorldConfig *config) {
    MatchStatus *status = &step->scene->status;
    int usual_lives = difficulty_rules(config->difficulty)->lives * paddles_count(step);
    status->lives = fixed_min(config->lives > 0 ? config->lives : usual_lives, MAX_LIVES);
    status->level = fixed_clamp(config->levels_played, 0, MATCH_TICK_LIMIT);
    status->run_levels = config->short_run ? SHORT_RUN_LEVELS : 0;
    set_passes(status, 0);
    player_add_score(&step->scene->players[paddles_first_seat(step)], fixed_max(config->score, 0));
    status->departed_score = fixed_clamp(config->others_score, 0, MAX_SCORE);
    start_level(step, config->level, FIRST_COUNTDOWN);
}

static bool offers_upgrades(const MatchStatus *status) {
    return status->level + 1 < status->run_levels;
}

static void enter_level_clear(Step *step) {
    MatchStatus *status = &step->scene->status;
    status->cleared_at = step->now;
    mode_enter_phase(step, PHASE_LEVEL_CLEAR,
                     BONUS_TICKS + (offers_upgrades(status) ? PICK_TICKS : 0));
}

static void resume(Step *step, const Progress *progress) {
    MatchStatus *status = &step->scene->status;
    status->lives = fixed_min(progress->lives, MAX_LIVES);
    status->run_levels = progress->run_levels;
    status->departed_score = progress->departed_score;
    status->par_ends = step->now + progress->par_left;
    set_passes(status, progress->passes);
    step->state->losers = (uint32_t)progress->losers;
    if (progress->phase == PHASE_LEVEL_CLEAR) {
        mode_clear_play(step);
        enter_level_clear(step);
    }
}

static void gain_life(Step *step, int seat) {
    (void)seat;
    MatchStatus *status = &step->scene->status;
    if (step->state->verdict == OUTCOME_NONE && status->lives < MAX_LIVES) {
        status->lives++;
    }
}

static void clear_level(Step *step) {
    const MatchStatus *status = &step->scene->status;
    Tick under_par = fixed_clamp(status->par_ends - step->now, 0, MATCH_TICK_LIMIT);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Player *player = &step->scene->players[seat];
        if (player->present) {
            player->speed_bonus = under_par / TICK_RATE * POINTS_PER_SECOND;
            player->clean_bonus = step->state->losers & seat_bit(seat) ? 0 : CLEAN_BONUS;
            player_add_score(player, player->speed_bonus + player->clean_bonus);
            if (offers_upgrades(status)) {
                gain_life(step, seat);
            }
        }
    }
    if (offers_upgrades(status)) {
        picks_offer(step);
    }
    enter_level_clear(step);
}

static void update_level_clear(Step *step, const Inputs *inputs) {
    MatchStatus *status = &step->scene->status;
    if (step->now == status->cleared_at + ANNOUNCE_TICKS) {
        mode_clear_play(step);
    }
    if (offers_upgrades(status) && !picks_update(step, step->now >= status->phase_ends)) {
        status->phase_ends = fixed_min(status->phase_ends, step->now + AFTER_LAST_PICK);
    }
    if (step->now < status->phase_ends) {
        return;
    }
    if (inputs->last_level || status->level + 1 == status->run_levels) {
        mode_end_match(step, OUTCOME_SET_CLEARED);
    } else if (inputs->next_level != NULL) {
        status->level++;
        step->scene->field = mode_field(step->mode, fixed_max(paddles_count(step), 1));
        start_level(step, inputs->next_level, LATER_COUNTDOWN);
        step_report(step, EVENT_LEVEL, 0, NOBODY, 0);
    }
}

static void rescue_teammates(Step *step) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Player *player = &step->scene->players[seat];
        if (!(step->pressed[seat] & BUTTON_RESCUE) || player->combo < RESCUE_COST) {
            continue;
        }
        uint32_t teammates = paddles_present(step) & ~seat_bit(seat);
        if (teammates != 0 && effects_count(step, EXTRA_RESCUE) == 0 &&
            effects_announce(step, EXTRA_RESCUE, teammates, seat)) {
            scoring_set_combo(player, player->combo - RESCUE_COST);
        }
    }
}

static void update(Step *step, const Inputs *inputs) {
    const MatchStatus *status = &step->scene->status;
    if (status->phase == PHASE_LEVEL_CLEAR) {
        update_level_clear(step, inputs);
    } else if (step->state->bricks_left <= 0 && step->state->verdict == OUTCOME_NONE) {
        clear_level(step);
    } else if (status->phase == PHASE_COUNTDOWN && step->now >= status->phase_ends) {
        mode_enter_phase(step, PHASE_PLAY, 0);
    } else if (step_is_live(step)) {
        rescue_teammates(step);
        help_update(step);
    }
}

// Balls beyond one for each player are a bonus, and losing them is free.
static void lose_ball(Step *step, Side side, int seat) {
    (void)side;
    MatchStatus *status = &step->scene->status;
    if (balls_missing(step) <= 0) {
        balls_keep_one_from_help(step);
        return;
    }
    set_passes(status, 0);
    step->state->losers |= seat_bit(seat);
    step->state->rallies[seat] = 0;
    status->lives = fixed_max(status->lives - 1, 0);
    if (status->lives == 0) {
        mode_announce_verdict(step, OUTCOME_OUT_OF_LIVES);
    } else {
        effects_announce(step, EXTRA_SERVE, seat_bit(seat), NO_SEAT);
    }
}

static void pass_ball(Step *step) {
    set_passes(&step->scene->status, step->scene->status.passes + 1);
}

// Each level is a little faster than the one before.
static Fixed speed_ramp(const Step *step) {
    const MatchStatus *status = &step->scene->status;
    int stride = status->run_levels > 0 ? SHORT_RUN_STRIDE : 1;
    int level = fixed_min(fixed_min(status->level, FASTEST_LEVEL) * stride, FASTEST_LEVEL);
    return FIRST_RAMP + (LAST_RAMP - FIRST_RAMP) * level / FASTEST_LEVEL;
}

const ModeRules COOP_RULES = {
    .cols = {NARROWEST_FIELD, NARROWEST_FIELD, 20, WIDEST_FIELD},
    .rows = ROWS,
    .level_row = 1,
    .sides = 1,
    .lines = {[SIDE_BOTTOM] = FIXED(490)},
    .top_speed = PADDLE_RULE_TOP_SPEED,
    .begin = begin,
    .resume = resume,
    .update = update,
    .lose_ball = lose_ball,
    .gain_life = gain_life,
    .pass_ball = pass_ball,
    .speed_ramp = speed_ramp,
};
