// What differs between the modes and between the difficulties, as one row for each.
#pragma once

#include "common/game/rules/step.h"

#define CELL_WIDTH FIXED(40)
#define CELL_HEIGHT FIXED(20)

enum {
    NARROWEST_FIELD = LEVEL_COLS + 2, // in columns, with the frame
    MAX_LIVES = 99,
};

typedef struct ModeRules {
    int cols[MAX_SEATS]; // for one player, two, and so on
    int rows;
    int level_row; // where a level's first row goes
    int sides;     // how many have players; seats take them in turn
    Fixed lines[SIDE_COUNT];
    Fixed top_speed;
    Fixed extra_half_width; // added to the difficulty's
    void (*begin)(Step *step, const WorldConfig *config);
    // Runs after `begin`, once the players and cells are as they were.
    void (*resume)(Step *step, const struct Progress *progress);
    // Runs last in each tick.
    void (*update)(Step *step, const Inputs *inputs);
    // A ball has left by the back of `side`, nearest to `seat`.
    void (*lose_ball)(Step *step, Side side, int seat);
    void (*gain_life)(Step *step, int seat);
    // These two may be NULL. A player has destroyed a brick that is no wall of a duel.
    void (*break_brick)(Step *step, Source source);
    // A player has returned a ball that a teammate hit last.
    void (*pass_ball)(Step *step);
    // How far the slowest ball is pushed toward the fastest, from 0 to 1.
    Fixed (*speed_ramp)(const Step *step);
} ModeRules;

extern const ModeRules COOP_RULES;
extern const ModeRules DUEL_RULES;
extern const ModeRules PARTY_RULES;

// Carries out an announced EXTRA_BRICK_GOAL.
void duel_score_brick_goal(Step *step, int seat);

// Carries out an announced EXTRA_ROW.
void party_land_row(Step *step, int seat);

typedef struct DifficultyRules {
    int lives; // for each player at the start
    Fixed half_width;
    // The part of the paddle rule's range of speeds that balls keep to, from 0 to 1.
    Fixed slowest, fastest;
} DifficultyRules;

const ModeRules *mode_rules(Mode mode);
const DifficultyRules *difficulty_rules(Difficulty difficulty);

// The field for that many players.
Field mode_field(const ModeRules *mode, int players);

// The mode's field that is `cols` wide or, if it has none such, its narrowest.
Field mode_field_of_width(const ModeRules *mode, int cols);

void mode_enter_phase(Step *step, Phase phase, Tick duration);

// Starts the countdown on a fresh board, with a ball on every paddle.
void mode_start_level(Step *step, const Level *level, Tick countdown);

// Removes every ball, drop, shot and effect.
void mode_clear_play(Step *step);

// The match will end with `outcome`, once every screen has had time to hear of it.
void mode_announce_verdict(Step *step, Outcome outcome);

void mode_end_match(Step *step, Outcome outcome);
