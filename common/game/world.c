#include "common/game/world.h"

#include <string.h>

#include "common/game/rules/balls.h"
#include "common/game/rules/cells.h"
#include "common/game/rules/drops.h"
#include "common/game/rules/effects.h"
#include "common/game/rules/mode.h"
#include "common/game/rules/paddles.h"
#include "common/game/rules/resume.h"
#include "common/game/rules/shots.h"
#include "common/game/rules/smash.h"

enum {
    ALL_SEATS = (1 << MAX_SEATS) - 1,
};

WorldConfig world_config_default(Mode mode) {
    return (WorldConfig){
        .mode = mode,
        .difficulty = DIFFICULTY_NORMAL,
        .paddle_rule = paddle_rule_default(),
        .occupied = seat_bit(mode_rules(mode)->sides) - 1,
    };
}

static Step begin_step(World *world, Events *events, PendingGrowth *growths) {
    events->count = 0;
    return (Step){
        .scene = &world->scene,
        .state = &world->rules.state,
        .hidden_extras = world->rules.extras,
        .mode = mode_rules(world->scene.status.mode),
        .events = events,
        .now = world->scene.tick,
        .growths = growths,
    };
}

void world_init(World *world, const WorldConfig *config) {
    memset(world, 0, sizeof *world);
    world->scene.status.mode = config->mode;
    world->scene.tick = config->progress ? config->progress->tick : 0;
    RuleVariables *state = &world->rules.state;
    const Progress *progress = config->progress;
    state->seed = progress && progress->seed ? (uint32_t)progress->seed : config->seed;
    state->difficulty = config->difficulty;
    state->paddle_rule = config->paddle_rule;

    Events ignored;
    Step step = begin_step(world, &ignored, NULL);
    state->occupied = config->occupied & ALL_SEATS;
    if (!paddles_can_seat(&step, state->occupied)) {
        state->occupied |= world_config_default(config->mode).occupied;
    }
    world->scene.field = progress ? mode_field_of_width(step.mode, progress->cols)
                                  : mode_field(step.mode, seats_count(state->occupied));
    paddles_seat(&step, state->occupied);
    step.mode->begin(&step, config);
    if (progress) {
        resume_progress(&step, progress);
    }
}

uint32_t world_occupied(const World *world) {
    return world->rules.state.occupied;
}

// A change that comes while another is announced replaces it, and waits its own full time.
static void follow_occupancy(Step *step, uint32_t occupied) {
    if (occupied == step->state->occupied || !paddles_can_seat(step, occupied)) {
        return;
    }
    effects_remove(step, EXTRA_LANES);
    if (effects_announce(step, EXTRA_LANES, occupied, NO_SEAT)) {
        step->state->occupied = occupied;
    }
}

static void find_presses(Step *step, const Inputs *inputs) {
    uint32_t held = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        uint32_t buttons = inputs->seats[seat].buttons & ((1U << BUTTON_BITS) - 1);
        step->pressed[seat] = buttons & ~(step->state->buttons >> seat * BUTTON_BITS);
        held |= buttons << seat * BUTTON_BITS;
    }
    step->state->buttons = held;
}

void world_step(World *world, const Inputs *inputs, Events *events) {
    PendingGrowth growths[SCENE_CELLS];
    world->scene.tick++;
    Step step = begin_step(world, events, growths);
    if (world->scene.status.phase == PHASE_OVER) {
        return;
    }
    if (step.now >= MATCH_TICK_LIMIT) {
        mode_end_match(&step, OUTCOME_DRAW);
        return;
    }

    // Effects come before the paddles move, so that a tick leaves each paddle where paddle_step
    // put it.
    effects_update(&step);
    follow_occupancy(&step, inputs->occupied & ALL_SEATS);
    paddles_move(&step, inputs);
    find_presses(&step, inputs);
    smash_update_swings(&step);
    balls_move(&step, inputs);
    shots_update(&step);
    drops_move(&step);
    cells_heal_and_grow(&step);

    if (step.state->verdict != OUTCOME_NONE && step.now >= step.state->verdict_at) {
        mode_end_match(&step, step.state->verdict);
    } else {
        step.mode->update(&step, inputs);
    }
}
