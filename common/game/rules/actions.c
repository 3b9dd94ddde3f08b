#include "common/game/rules/actions.h"

#include <string.h>

#include "common/game/bricks.h"
#include "common/game/rules/balls.h"
#include "common/game/rules/cells.h"
#include "common/game/rules/drops.h"
#include "common/game/rules/effects.h"
#include "common/game/rules/help.h"
#include "common/game/rules/mode.h"
#include "common/game/rules/paddles.h"

enum {
    EXTRA_BALL_WAIT = SECONDS_TO_TICKS(1) / 2,
    MORE_TIME = SECONDS_TO_TICKS(7),
    LONGEST_EFFECT = SECONDS_TO_TICKS(60),
};

typedef struct Action {
    void (*once)(Step *step, const Effect *effect);
    void (*for_each_seat)(Step *step, int seat);
} Action;

void effect_extend(const Step *step, Effect *effect, Tick time) {
    Tick left = effect->ends - step->now;
    effect->ends = step->now + fixed_min(left + fixed_min(time, LONGEST_EFFECT), LONGEST_EFFECT);
}

static void resize(Step *step, int seat, int change, int narrowest) {
    int32_t *size = &step->state->sizes[seat];
    *size = fixed_clamp(*size + change, fixed_min(narrowest, *size), WIDEST);
    paddles_fit(step);
}

static void widen(Step *step, int seat) {
    resize(step, seat, 1, NARROWEST_BY_EXTRAS);
}

static void narrow(Step *step, int seat) {
    resize(step, seat, -1, NARROWEST_BY_EXTRAS);
}

static void squeeze(Step *step, int seat) {
    resize(step, seat, -1, NARROWEST);
}

static void add_balls(Step *step, const Effect *effect) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (effect->seats & seat_bit(seat)) {
            balls_add(step, seat, EXTRA_BALL_WAIT, effect_is_help(effect) ? BALL_FROM_HELP : 0);
        }
    }
}

// A fresh start undoes any narrowing. If the player has left meanwhile, a teammate serves.
static void serve_again(Step *step, const Effect *effect) {
    int server = paddles_first_seat(step);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        server = effect->seats & paddles_present(step) & seat_bit(seat) ? seat : server;
    }
    if (step->scene->status.phase != PHASE_SUDDEN_DEATH) {
        step->state->sizes[server] = fixed_max(step->state->sizes[server], 0);
        paddles_fit(step);
    }
    balls_add(step, server, SERVE_WAIT, 0);
}

static void gain_life(Step *step, const Effect *effect) {
    if (effect->source != NO_SEAT) {
        step->mode->gain_life(step, effect->source);
    }
}

static bool is_running_for(const Step *step, const Effect *effect, int32_t seats) {
    return effect->starts <= step->now && (effect->seats & seats) != 0 &&
           extra_kind(effect->extra)->seconds > 0;
}

static void cancel(Step *step, const Effect *effect) {
    for (int row = 0; row < SCENE_EFFECTS; row++) {
        if (is_running_for(step, &step->scene->effects[row], effect->seats)) {
            step->scene->effects[row] = (Effect){0};
        }
    }
    if (step->scene->status.phase != PHASE_SUDDEN_DEATH) {
        memset(step->state->sizes, 0, sizeof step->state->sizes);
        paddles_fit(step);
    }
}

static void add_time(Step *step, const Effect *effect) {
    for (int row = 0; row < SCENE_EFFECTS; row++) {
        if (is_running_for(step, &step->scene->effects[row], effect->seats)) {
            effect_extend(step, &step->scene->effects[row], MORE_TIME);
        }
    }
}

// A new player gets the effects of the whole team, but not those of the seat's last player.
static void share_effects(Step *step, uint32_t before, uint32_t after) {
    for (int row = 0; row < SCENE_EFFECTS; row++) {
        Effect *effect = &step->scene->effects[row];
        const ExtraKind *kind = extra_kind(effect->extra);
        if (effect->extra == EXTRA_NONE || kind->nature == EXTRA_IS_NOTICE) {
            continue;
        }
        bool shared = kind->reach != REACH_CATCHER && (uint32_t)effect->seats == before;
        effect->seats = (int32_t)(shared ? after : effect->seats & after);
        if (effect->seats == 0) {
            *effect = (Effect){0};
        }
    }
}

static void change_lanes(Step *step, const Effect *effect) {
    if (!paddles_can_seat(step, (uint32_t)effect->seats)) {
        return;
    }
    uint32_t before = paddles_present(step);
    paddles_seat(step, (uint32_t)effect->seats);
    share_effects(step, before, paddles_present(step));
    balls_adopt(step);
    if (step->scene->status.phase != PHASE_LEVEL_CLEAR) {
        balls_deal(step);
    }
}

static void demolish(Step *step, const Effect *effect) {
    (void)effect;
    help_demolish(step);
}

static void end_help(Step *step, const Effect *effect) {
    (void)effect;
    help_withdraw(step);
}

// Nothing is left between the players or behind them, so the next miss decides.
static void strip_board(Step *step, const Effect *effect) {
    Scene *scene = step->scene;
    for (int cell = 0; cell < scene->field.cols * scene->field.rows; cell++) {
        if (scene->cells[cell] != BRICK_NONE && scene->cells[cell] != BRICK_BORDER) {
            cells_set(step, cell, BRICK_NONE, CAUSE_HELP, NOBODY);
        }
    }
    memset(scene->drops, 0, sizeof scene->drops);
    cancel(step, effect);
}

static const Action ACTIONS[EXTRA_CODES] = {
    [EXTRA_WIDER] = {.for_each_seat = widen},
    [EXTRA_NARROWER] = {.for_each_seat = narrow},
    [EXTRA_LIFE] = {.once = gain_life},
    [EXTRA_BALL] = {.once = add_balls},
    [EXTRA_JOKER] = {.for_each_seat = drops_play_joker},
    [EXTRA_CANCEL] = {.once = cancel},
    [EXTRA_MORE_TIME] = {.once = add_time},
    [EXTRA_SERVE] = {.once = serve_again},
    [EXTRA_LANES] = {.once = change_lanes},
    [EXTRA_DEMOLITION] = {.once = demolish},
    [EXTRA_SUDDEN_DEATH] = {.once = strip_board},
    [EXTRA_HELP_ENDS] = {.once = end_help},
    [EXTRA_BRICK_GOAL] = {.for_each_seat = duel_score_brick_goal},
    [EXTRA_ROW] = {.for_each_seat = party_land_row},
    [EXTRA_SQUEEZE] = {.for_each_seat = squeeze},
};

void actions_run(Step *step, const Effect *effect) {
    Action action = effect->extra < EXTRA_CODES ? ACTIONS[effect->extra] : (Action){0};
    if (action.once != NULL) {
        action.once(step, effect);
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (effect->seats & paddles_present(step) & seat_bit(seat)) {
            player_add_score(&step->scene->players[seat], extra_kind(effect->extra)->points);
            if (action.for_each_seat != NULL) {
                action.for_each_seat(step, seat);
            }
        }
    }
}
