#include "common/game/rules/mode.h"

#include <string.h>

#include "common/game/rules/balls.h"
#include "common/game/rules/cells.h"
#include "common/game/rules/effects.h"
#include "common/game/rules/paddles.h"

static const ModeRules *const MODES[MODE_COUNT] = {
    [MODE_COOP] = &COOP_RULES,
    [MODE_DUEL] = &DUEL_RULES,
    [MODE_PARTY] = &PARTY_RULES,
};

static const DifficultyRules DIFFICULTIES[DIFFICULTY_COUNT] = {
    [DIFFICULTY_EASY] = {8, FIXED(54), FIXED(0), FIXED(0.4)},
    [DIFFICULTY_NORMAL] = {5, FIXED(44), FIXED(0), FIXED(1)},
    [DIFFICULTY_HARD] = {3, FIXED(36), FIXED(0.35), FIXED(1)},
};

const ModeRules *mode_rules(Mode mode) {
    assert(mode < MODE_COUNT && MODES[mode] != NULL);
    return MODES[mode];
}

const DifficultyRules *difficulty_rules(Difficulty difficulty) {
    assert(difficulty < DIFFICULTY_COUNT);
    return &DIFFICULTIES[difficulty];
}

Field mode_field(const ModeRules *mode, int players) {
    assert(players >= 1 && players <= MAX_SEATS);
    return (Field){mode->cols[players - 1], mode->rows, CELL_WIDTH, CELL_HEIGHT};
}

Field mode_field_of_width(const ModeRules *mode, int cols) {
    int players = MAX_SEATS;
    while (players > 1 && mode->cols[players - 1] != cols) {
        players--;
    }
    return mode_field(mode, players);
}

void mode_enter_phase(Step *step, Phase phase, Tick duration) {
    step->scene->status.phase = phase;
    step->scene->status.phase_ends = duration > 0 ? step->now + duration : 0;
}

void mode_start_level(Step *step, const Level *level, Tick countdown) {
    mode_clear_play(step);
    mode_enter_phase(step, PHASE_COUNTDOWN, countdown);
    cells_load(step, level);
    step->state->level_began_at = step->now;
    memset(step->state->sizes, 0, sizeof step->state->sizes);
    paddles_seat(step, paddles_present(step));
    balls_deal(step);
}

void mode_clear_play(Step *step) {
    Scene *scene = step->scene;
    memset(scene->balls, 0, sizeof scene->balls);
    memset(scene->drops, 0, sizeof scene->drops);
    memset(scene->shots, 0, sizeof scene->shots);
    memset(step->state->useful_at, 0, sizeof step->state->useful_at);
    memset(step->state->beside, 0, sizeof step->state->beside);
    step->state->scoring_balls = 0;
    effects_clear(step);
}

void mode_announce_verdict(Step *step, Outcome outcome) {
    step->state->verdict = outcome;
    step->state->verdict_at = step->now + ANNOUNCE_TICKS;
}

void mode_end_match(Step *step, Outcome outcome) {
    mode_clear_play(step);
    memset(step->scene->effects, 0, sizeof step->scene->effects);
    mode_enter_phase(step, PHASE_OVER, 0);
    step->scene->status.outcome = outcome;
    step_report(step, EVENT_OVER, 0, NOBODY, 0);
}
