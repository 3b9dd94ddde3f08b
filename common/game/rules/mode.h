// What differs between the modes and between the difficulties, as one row for each.
#pragma once

#include "common/game/rules/step.h"

#define CELL_WIDTH FIXED(40)
#define CELL_HEIGHT FIXED(20)

enum {
    FIELD_COLS = LEVEL_COLS + 2,
    MAX_LIVES = 99,
};

typedef struct ModeRules {
    int rows;
    int level_row; // where a level's first row goes
    int sides;     // how many have players; seats take them in turn
    Fixed lines[SIDE_COUNT];
    Fixed top_speed;
    Fixed extra_half_width; // added to the difficulty's
    void (*begin)(Step *step, const WorldConfig *config);
    // Runs last in each tick.
    void (*update)(Step *step, const Inputs *inputs);
    // A ball has left by the back of `side`, nearest to `seat`.
    void (*lose_ball)(Step *step, Side side, int seat);
    void (*gain_life)(Step *step, int seat);
    // How far the slowest ball is pushed toward the fastest, from 0 to 1.
    Fixed (*speed_ramp)(const Step *step);
} ModeRules;

extern const ModeRules COOP_RULES;
extern const ModeRules DUEL_RULES;

typedef struct DifficultyRules {
    int lives; // for each player at the start
    Fixed half_width;
    // The part of the paddle rule's range of speeds that balls keep to, from 0 to 1.
    Fixed slowest, fastest;
} DifficultyRules;

const ModeRules *mode_rules(Mode mode);
const DifficultyRules *difficulty_rules(Difficulty difficulty);

Field mode_field(const ModeRules *mode);

void mode_enter_phase(Step *step, Phase phase, Tick duration);

// Starts the countdown on a fresh board, with a ball on every paddle.
void mode_start_level(Step *step, const Level *level, Tick countdown);

// Removes every ball, drop, shot and effect.
void mode_clear_play(Step *step);

// The match will end with `outcome`, once every screen has had time to hear of it.
void mode_announce_verdict(Step *step, Outcome outcome);

void mode_end_match(Step *step, Outcome outcome);
