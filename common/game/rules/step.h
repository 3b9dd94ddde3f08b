// What the files of this folder share while world_step runs. Nothing outside common/game uses them.
#pragma once

#include "common/game/extras.h"
#include "common/game/random_hash.h"
#include "common/game/upgrades.h"
#include "common/game/world.h"

#define SECONDS_TO_TICKS(count) ((count)*TICK_RATE)

// Who set something off.
typedef struct Source {
    int8_t seat;  // or NO_SEAT
    int8_t ball;  // a row of Scene.balls, or NO_BALL
    bool by_help; // with a ball, energy or gun that help gave
} Source;

#define NOBODY ((Source){NO_SEAT, NO_BALL, false})

// A seed brick that broke in this tick.
typedef struct PendingGrowth {
    int16_t cell;
    Source source;
} PendingGrowth;

typedef struct Step {
    Scene *scene;
    RuleVariables *state;
    uint8_t *hidden_extras;
    const struct ModeRules *mode;
    Events *events;
    Tick now;
    uint32_t powers[MAX_SEATS];     // Power bits, from the effects that are running
    uint32_t own_powers[MAX_SEATS]; // those that help did not give
    uint32_t pressed[MAX_SEATS];    // Button bits that went down in this tick
    Paddle paddles[MAX_SEATS];      // how each one moves in this tick
    int growth_count;
    PendingGrowth *growths; // room for SCENE_CELLS
} Step;

static inline void step_report(Step *step, EventKind kind, Cause cause, Source source, int cell) {
    if (step->events->count < MAX_EVENTS) {
        step->events->list[step->events->count++] =
            (Event){(uint8_t)kind, cause & 0x7F, source.by_help || cause == CAUSE_HELP,
                    source.seat,   source.ball,  (int16_t)cell};
    }
}

// A random number for the ball or cell `subject` in this tick.
static inline uint32_t step_random(const Step *step, int32_t subject) {
    return random_hash(random_hash(step->state->seed, (uint32_t)step->now), (uint32_t)subject);
}

// Whether balls may be served, and a lost one counts.
static inline bool step_is_live(const Step *step) {
    int32_t phase = step->scene->status.phase;
    return (phase == PHASE_PLAY || phase == PHASE_SUDDEN_DEATH) &&
           step->state->verdict == OUTCOME_NONE;
}

static inline uint32_t seat_bit(int seat) {
    return 1U << seat;
}

static inline int seats_count(uint32_t seats) {
    int count = 0;
    for (; seats != 0; seats &= seats - 1) {
        count++;
    }
    return count;
}

static inline uint32_t ball_bit(int row) {
    return 1U << row;
}

static inline bool step_help_gave(const Step *step, int seat, Power power) {
    return (step->powers[seat] & ~step->own_powers[seat] & power) != 0;
}

static inline void player_add_score(Player *player, int points) {
    player->score = player->score < MAX_SCORE - points ? player->score + points : MAX_SCORE;
}
