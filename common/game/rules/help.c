#include "common/game/rules/help.h"

#include <string.h>

#include "common/game/bricks.h"
#include "common/game/rules/balls.h"
#include "common/game/rules/cells.h"
#include "common/game/rules/effects.h"
#include "common/game/rules/mode.h"

enum {
    // How long without a broken brick before help first comes, and before it comes again.
    FIRST_TIMEOUT = SECONDS_TO_TICKS(10),
    LATER_TIMEOUT = SECONDS_TO_TICKS(5),
    LONGEST_STALL = SECONDS_TO_TICKS(28),
    // Hunting for the last few bricks is the dullest part of a level, so help is quick to come.
    LAST_FEW = 5,
    HUNTING_TIMEOUT = SECONDS_TO_TICKS(3),

    // A level that has lasted this long gets help even while bricks break.
    DRAGGING_AFTER = SECONDS_TO_TICKS(120),
    DRAGGING_TIMEOUT = SECONDS_TO_TICKS(15),
    CRAWLING_AFTER = SECONDS_TO_TICKS(240),
    OVERDUE_AFTER = SECONDS_TO_TICKS(480),
    LONGEST_LEVEL = SECONDS_TO_TICKS(570),

    SURVEY_PERIOD = SECONDS_TO_TICKS(1),
    MAX_SPARE_BALLS = 4,
};

typedef struct Survey {
    bool open[SCENE_CELLS]; // whether a ball could ever get to each cell
    int reachable;          // breakable bricks in those cells
} Survey;

// Floods up from the paddles' row. Only steel stops it, since help itself brings an energy ball.
static void take_survey(const Scene *scene, Survey *survey) {
    static const int SIDES[] = {-1, 1, -FIELD_COLS, FIELD_COLS};
    int cells = scene->field.cols * scene->field.rows;
    int16_t queue[SCENE_CELLS];
    int queued = 0;
    memset(survey, 0, sizeof *survey);
    queue[queued++] = (int16_t)(cells - FIELD_COLS / 2);
    survey->open[queue[0]] = true;
    for (int head = 0; head < queued; head++) {
        survey->reachable += brick_is_breakable(scene->cells[queue[head]]);
        for (int side = 0; side < 4; side++) {
            int next = queue[head] + SIDES[side];
            if (next >= 0 && next < cells && !survey->open[next] &&
                !brick_is_permanent(scene->cells[next])) {
                survey->open[next] = true;
                queue[queued++] = (int16_t)next;
            }
        }
    }
}

void help_reset(Step *step) {
    step->scene->status.help = HELP_NONE;
    step->state->broken_at = step->now;
    step->state->helped_at = step->scene->status.phase_ends + SERVE_WAIT;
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
    Survey survey;
    take_survey(scene, &survey);
    int quota = survey.reachable == 0 ? SCENE_CELLS : demolition_quota(step);
    // Bricks that are walled in go first. The others go from the top, where they are hardest to
    // hit.
    for (int pass = 0; pass < 2; pass++) {
        for (int cell = 0; quota > 0 && cell < scene->field.cols * scene->field.rows; cell++) {
            if (brick_is_breakable(scene->cells[cell]) && survey.open[cell] == (pass == 1)) {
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

static void strengthen(Step *step) {
    MatchStatus *status = &step->scene->status;
    if (status->help < HELP_GUN) {
        status->help++;
    }
    step->state->helped_at = step->now;
    int spare_balls = -balls_missing(step);
    if (spare_balls < MAX_SPARE_BALLS) {
        effects_announce_to_all(step, EXTRA_BALL);
    }
    if (status->help >= HELP_ENERGY) {
        effects_announce_to_all(step, EXTRA_ENERGY);
    }
    if (status->help >= HELP_GUN) {
        effects_announce_to_all(step, EXTRA_GUN);
    }
    if (level_age(step) >= OVERDUE_AFTER) {
        announce_demolition(step);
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
    Survey survey;
    take_survey(scene, &survey);
    return survey.reachable == 0;
}

static bool a_brick_broke(const Step *step) {
    for (int index = 0; index < step->events->count; index++) {
        const Event *event = &step->events->list[index];
        if (event->kind == EVENT_CELL && event->cause != CAUSE_GROWTH &&
            step->scene->cells[event->cell] == BRICK_NONE) {
            return true;
        }
    }
    return false;
}

void help_update(Step *step) {
    if (a_brick_broke(step)) {
        step->state->broken_at = step->now;
    }
    if (help_is_due(step)) {
        strengthen(step);
    }
    // The survey visits every cell, so it runs only now and then during a stall.
    Tick stall = step->now - step->state->broken_at;
    if (stall >= LONGEST_STALL || (stall > SURVEY_PERIOD && stall % SURVEY_PERIOD == 0 &&
                                   only_walled_in_bricks_are_left(step->scene))) {
        announce_demolition(step);
    }
}
