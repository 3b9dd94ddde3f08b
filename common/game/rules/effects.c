#include "common/game/rules/effects.h"

#include "common/game/rules/actions.h"
#include "common/game/rules/balls.h"
#include "common/game/rules/paddles.h"

enum {
    // The other rows are kept for the game's own announcements, which must not be lost.
    CAUGHT_ROWS = SCENE_EFFECTS - 10,
};

static Tick duration(const Step *step, int extra, int source) {
    const ExtraKind *kind = extra_kind(extra);
    bool doubled = source != NO_SEAT && kind->nature == EXTRA_IS_GOOD &&
                   player_has(&step->scene->players[source], UPGRADE_LONG_LIFE);
    return SECONDS_TO_TICKS(kind->seconds) * (doubled ? 2 : 1);
}

static bool announce_within(Step *step, int rows, int extra, uint32_t seats, int source) {
    for (int row = 0; row < rows; row++) {
        Effect *effect = &step->scene->effects[row];
        if (effect->extra == EXTRA_NONE) {
            Tick starts = step->now + ANNOUNCE_TICKS;
            *effect = (Effect){extra, (int32_t)seats, source, starts,
                               starts + duration(step, extra, source)};
            return true;
        }
    }
    return false;
}

bool effects_announce(Step *step, int extra, uint32_t seats, int source) {
    return announce_within(step, SCENE_EFFECTS, extra, seats, source);
}

bool effects_announce_to_all(Step *step, int extra) {
    return effects_announce(step, extra, paddles_present(step), NO_SEAT);
}

static uint32_t seats_reached(const Step *step, ExtraReach reach, int catcher) {
    const Player *players = step->scene->players;
    uint32_t seats = seat_bit(catcher);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        bool teammate = players[seat].side == players[catcher].side;
        if (players[seat].present &&
            (reach == REACH_EVERYONE || (reach == REACH_TEAM && teammate))) {
            seats |= seat_bit(seat);
        }
    }
    return seats;
}

bool effects_catch(Step *step, int extra, int seat) {
    return !extra_is_in_files(extra) ||
           announce_within(step, CAUGHT_ROWS, extra,
                           seats_reached(step, extra_kind(extra)->reach, seat), seat);
}

int effects_count(const Step *step, int extra) {
    int count = 0;
    for (int row = 0; row < SCENE_EFFECTS; row++) {
        count += step->scene->effects[row].extra == extra;
    }
    return count;
}

void effects_remove(Step *step, int extra) {
    for (int row = 0; row < SCENE_EFFECTS; row++) {
        if (step->scene->effects[row].extra == extra) {
            step->scene->effects[row] = (Effect){0};
        }
    }
}

static void add_powers(Step *step, const Effect *effect) {
    uint32_t power = extra_kind(effect->extra)->power;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (effect->seats & seat_bit(seat)) {
            step->powers[seat] |= power;
            step->own_powers[seat] |= effect_is_help(effect) ? 0 : power;
        }
    }
}

// Leaves each player only the powers of their upgrades.
static void reset_powers(Step *step) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const Player *player = &step->scene->players[seat];
        uint32_t powers = 0;
        for (Upgrade upgrade = UPGRADE_NONE + 1; player->upgrades != 0 && upgrade < UPGRADE_COUNT;
             upgrade++) {
            powers |= player_has(player, upgrade) ? upgrade_kind(upgrade)->power : 0;
        }
        step->powers[seat] = step->own_powers[seat] = powers;
    }
}

// Call with Step.powers as it was before the table changed. When Fast ends, every ball is slowed:
// nothing else would undo it.
static void refresh(Step *step) {
    uint32_t before = step->powers[paddles_first_seat(step)];
    reset_powers(step);
    for (int row = 0; row < SCENE_EFFECTS; row++) {
        const Effect *effect = &step->scene->effects[row];
        if (effect->extra != EXTRA_NONE && effect->starts <= step->now) {
            add_powers(step, effect);
        }
    }
    uint32_t lost = before & ~step->powers[paddles_first_seat(step)];
    paddles_refresh(step);
    balls_refresh(step, (lost & POWER_FAST) != 0);
}

void effects_clear(Step *step) {
    for (int row = 0; row < SCENE_EFFECTS; row++) {
        if (step->scene->effects[row].extra != EXTRA_LANES) {
            step->scene->effects[row] = (Effect){0};
        }
    }
    refresh(step);
}

// A timed effect ends its opposite, and adds its time to one of its kind that is already running.
static void start_timed(Step *step, Effect *effect) {
    for (int row = 0; row < SCENE_EFFECTS; row++) {
        Effect *other = &step->scene->effects[row];
        if (other == effect || other->extra == EXTRA_NONE || other->starts > step->now ||
            (other->seats & effect->seats) == 0) {
            continue;
        }
        if (other->extra == (int32_t)extra_kind(effect->extra)->ends) {
            *other = (Effect){0};
        } else if (other->extra == effect->extra && other->seats == effect->seats &&
                   effect_is_help(other) == effect_is_help(effect)) {
            effect_extend(step, other, effect->ends - effect->starts);
            *effect = (Effect){0};
            return;
        }
    }
}

// An extra that acts once does so as it ends. A timed one has no action, and just runs out.
static void start_and_end(Step *step) {
    for (int row = 0; row < SCENE_EFFECTS; row++) {
        Effect *effect = &step->scene->effects[row];
        Effect due = *effect;
        if (due.extra != EXTRA_NONE && due.ends <= step->now) {
            *effect = (Effect){0};
            actions_run(step, &due);
        } else if (due.extra != EXTRA_NONE && due.starts == step->now) {
            start_timed(step, effect);
        }
    }
}

void effects_update(Step *step) {
    bool any_due = false;
    reset_powers(step);
    for (int row = 0; row < SCENE_EFFECTS; row++) {
        const Effect *effect = &step->scene->effects[row];
        if (effect->extra != EXTRA_NONE) {
            any_due |= effect->starts == step->now || effect->ends <= step->now;
            if (effect->starts < step->now) {
                add_powers(step, effect);
            }
        }
    }
    if (any_due) {
        start_and_end(step);
        refresh(step);
    }
}
