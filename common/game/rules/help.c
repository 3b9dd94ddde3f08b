#include "common/game/rules/help.h"

#include "common/game/bricks.h"
#include "common/game/reach.h"
#include "common/game/rules/balls.h"
#include "common/game/rules/cells.h"
#include "common/game/rules/effects.h"
#include "common/game/rules/paddles.h"

enum {
    // How long without a broken brick before help first comes, and before it comes again.
    FIRST_TIMEOUT = SECONDS_TO_TICKS(12),
    LATER_TIMEOUT = SECONDS_TO_TICKS(5),
    LONGEST_STALL = SECONDS_TO_TICKS(30),
    // Hunting for the last few bricks is the dullest part of a level, so help is quick to come.
    LAST_FEW = 5,
    HUNTING_TIMEOUT = SECONDS_TO_TICKS(4),

    // A level that has lasted this long gets help even while bricks break.
    DRAGGING_AFTER = SECONDS_TO_TICKS(300),
    DRAGGING_TIMEOUT = SECONDS_TO_TICKS(15),
    CRAWLING_AFTER = SECONDS_TO_TICKS(400),
    OVERDUE_AFTER = SECONDS_TO_TICKS(480),
    LONGEST_LEVEL = SECONDS_TO_TICKS(570),

    FLOOD_PERIOD = SECONDS_TO_TICKS(1),
    MAX_SPARE_BALLS = 4,
};

void help_reset(Step *step) {
    step->scene->status.help = HELP_NONE;
    step->state->broken_at = step->now;
    step->state->helped_at = step->scene->status.phase_ends + SERVE_WAIT;
}

void help_count_return(Step *step, int seat) {
    step->state->rallies[seat] = fixed_min(step->state->rallies[seat] + 1, STEADY_RALLY);
}

static uint32_t steady_seats(const Step *step) {
    uint32_t seats = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        seats |= step->state->rallies[seat] >= STEADY_RALLY ? seat_bit(seat) : 0;
    }
    return seats & paddles_present(step);
}

void help_withdraw(Step *step) {
    for (int row = 0; row < SCENE_EFFECTS; row++) {
        if (effect_is_help(&step->scene->effects[row])) {
            step->scene->effects[row] = (Effect){0};
        }
    }
    balls_remove_from_help(step);
    balls_deal(step);
}

static Tick level_age(const Step *step) {
    return step->now - step->state->level_began_at;
}

// One brick ends a stall. An overdue level loses enough at each call to be empty in time.
static int demolition_quota(const Step *step) {
    int to_end_stall = step->now - step->state->broken_at >= LONGEST_STALL ? 1 : 0;
    if (level_age(step) < OVERDUE_AFTER) {
        return to_end_stall;
    }
    int calls_left = fixed_max((LONGEST_LEVEL - level_age(step)) / LATER_TIMEOUT, 1);
    return fixed_max(step->state->bricks_left / calls_left, to_end_stall);
}

void help_demolish(Step *step) {
    Scene *scene = step->scene;
    Reach reach;
    reach_find(scene, &reach);
    int quota = reach.bricks == 0 ? SCENE_CELLS : demolition_quota(step);
    // Bricks that are walled in go first. The others go from the top, where they are hardest to
    // hit.
    for (int pass = 0; pass < 2; pass++) {
        for (int cell = 0; quota > 0 && cell < scene->field.cols * scene->field.rows; cell++) {
            if (brick_is_breakable(scene->cells[cell]) && reach.open[cell] == (pass == 1)) {
                cells_set(step, cell, BRICK_NONE, CAUSE_HELP, NOBODY);
                step->state->broken_at = step->now;
                quota--;
            }
        }
    }
}

static void announce_demolition(Step *step) {
    if (effects_count(step, EXTRA_DEMOLITION) == 0) {
        step->scene->status.help = HELP_DEMOLITION;
        effects_announce_to_all(step, EXTRA_DEMOLITION);
    }
}

static void strengthen(Step *step, uint32_t seats) {
    MatchStatus *status = &step->scene->status;
    if (status->help < HELP_GUN) {
        status->help++;
    }
    step->state->helped_at = step->now;
    int spare_balls = -balls_missing(step);
    if (spare_balls < MAX_SPARE_BALLS) {
        effects_announce(step, EXTRA_BALL, seats, NO_SEAT);
    }
    if (status->help >= HELP_ENERGY) {
        effects_announce(step, EXTRA_ENERGY, seats, NO_SEAT);
    }
    if (status->help >= HELP_GUN) {
        effects_announce(step, EXTRA_GUN, seats, NO_SEAT);
    }
}

static Tick stall_timeout(const Step *step) {
    if (step->state->bricks_left <= LAST_FEW) {
        return HUNTING_TIMEOUT;
    }
    return step->scene->status.help == HELP_NONE ? FIRST_TIMEOUT : LATER_TIMEOUT;
}

static bool help_is_due(const Step *step) {
    Tick since_help = step->now - step->state->helped_at;
    Tick stall = fixed_min(step->now - step->state->broken_at, since_help);
    return stall >= stall_timeout(step) ||
           (level_age(step) >= DRAGGING_AFTER && since_help >= DRAGGING_TIMEOUT) ||
           (level_age(step) >= CRAWLING_AFTER && since_help >= LATER_TIMEOUT);
}

static bool only_walled_in_bricks_are_left(const Scene *scene) {
    Reach reach;
    reach_find(scene, &reach);
    return reach.bricks == 0;
}

// Restarts the stall when a brick is destroyed, and ends help if the players did it by themselves.
static void watch_bricks(Step *step) {
    MatchStatus *status = &step->scene->status;
    for (int index = 0; index < step->events->count; index++) {
        const Event *event = &step->events->list[index];
        if (event->kind != EVENT_CELL || step->scene->cells[event->cell] != BRICK_NONE) {
            continue;
        }
        step->state->broken_at = step->now;
        if (!event->by_help && status->help != HELP_NONE && level_age(step) < DRAGGING_AFTER) {
            status->help = HELP_NONE;
            effects_announce_to_all(step, EXTRA_HELP_ENDS);
        }
    }
}

static bool demolition_is_due(const Step *step) {
    Tick stall = step->now - step->state->broken_at;
    // The flood visits every cell, so it runs only now and then during a stall.
    return (stall >= LONGEST_STALL && steady_seats(step) != 0) ||
           (level_age(step) >= OVERDUE_AFTER && level_age(step) % LATER_TIMEOUT == 0) ||
           (stall > FLOOD_PERIOD && stall % FLOOD_PERIOD == 0 &&
            only_walled_in_bricks_are_left(step->scene));
}

void help_update(Step *step) {
    watch_bricks(step);
    if (help_is_due(step) && steady_seats(step) != 0) {
        strengthen(step, steady_seats(step));
    }
    if (demolition_is_due(step)) {
        announce_demolition(step);
    }
}
