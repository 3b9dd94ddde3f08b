// Checks a world that came from outside. The scene's own check covers what is safe to draw; this
// adds what the rules assume.

#include <string.h>

#include "common/game/rules/help.h"
#include "common/game/rules/mode.h"
#include "common/game/rules/paddles.h"

static bool within(int32_t value, int32_t least, int32_t most) {
    return value >= least && value <= most;
}

static bool is_deadline(Tick tick) {
    return within(tick, 0, 2 * MATCH_TICK_LIMIT);
}

static bool state_is_valid(const RuleVariables *state, int cells) {
    bool valid = within(state->difficulty, 0, DIFFICULTY_COUNT - 1) &&
                 paddle_rule_is_valid(&state->paddle_rule) &&
                 state->occupied < seat_bit(MAX_SEATS) && within(state->verdict, 0, OUTCOME_DRAW) &&
                 is_deadline(state->verdict_at) && within(state->bricks_left, 0, cells) &&
                 is_deadline(state->level_began_at) && is_deadline(state->broken_at) &&
                 is_deadline(state->helped_at) && is_deadline(state->duel_ticks);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        valid &= within(state->sizes[seat], NARROWEST, WIDEST) &&
                 is_deadline(state->moved_at[seat]) && is_deadline(state->returned_at[seat]) &&
                 is_deadline(state->served_at[seat]) &&
                 within(state->rallies[seat], 0, STEADY_RALLY);
    }
    for (int row = 0; row < MAX_HEALING; row++) {
        valid &= within(state->healing[row].cell, 0, cells - 1);
    }
    return valid;
}

static bool players_are_valid(const Scene *scene, const ModeRules *mode) {
    bool valid = true;
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        const Player *player = &scene->players[seat];
        valid &= !player->present || (seat < MAX_SEATS && player->side == seat % mode->sides &&
                                      player->line == mode->lines[player->side]);
        for (int offer = 0; offer < UPGRADE_OFFERS; offer++) {
            valid &= player->offers[offer] < UPGRADE_COUNT;
        }
    }
    return valid;
}

static bool balls_are_valid(const World *world) {
    bool valid = true;
    for (int row = 0; row < SCENE_BALLS; row++) {
        const Ball *ball = &world->scene.balls[row];
        valid &= ball->owner < MAX_SEATS && (ball->body.id == 0 || ball->radius == BALL_RADIUS) &&
                 fixed_abs(ball->body.velocity.x) <= PADDLE_RULE_TOP_SPEED &&
                 fixed_abs(ball->body.velocity.y) <= PADDLE_RULE_TOP_SPEED &&
                 within(world->rules.state.useful_at[row], 0, world->scene.tick) &&
                 within(world->rules.state.beside[row], 0, MAX_SEATS);
    }
    return valid;
}

bool world_is_valid(const World *world) {
    const Scene *scene = &world->scene;
    if (!scene_is_valid(scene)) {
        return false;
    }
    const ModeRules *mode = mode_rules(scene->status.mode);
    Field field = mode_field_of_width(mode, scene->field.cols);
    bool valid = memcmp(&scene->field, &field, sizeof field) == 0 &&
                 state_is_valid(&world->rules.state, field.cols * field.rows) &&
                 within(scene->status.handicap, -MAX_HANDICAP, MAX_HANDICAP) &&
                 players_are_valid(scene, mode) && balls_are_valid(world);
    for (int row = 0; row < SCENE_SHOTS; row++) {
        valid &= scene->shots[row].owner < MAX_SEATS && scene->shots[row].body.id >= 0;
    }
    for (int row = 0; row < SCENE_EFFECTS; row++) {
        valid &= scene->effects[row].source < MAX_SEATS;
    }
    return valid;
}
