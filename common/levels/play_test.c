#include "common/levels/play_test.h"

#include <string.h>

#include "common/game/bricks.h"
#include "common/game/reach.h"
#include "common/game/rules/mode.h"
#include "common/levels/ball_audit.h"

enum {
    LEVEL_LIMIT = 10 * 60 * TICK_RATE,
    GIVE_UP_AFTER = 2 * LEVEL_LIMIT,
    SPARE_LIVES = 50,
};

// The place in the level of a cell of the field. False if it lies outside the level.
static bool find_in_level(const Scene *scene, int cell, int *row, int *col) {
    *row = cell / scene->field.cols - mode_rules((Mode)scene->status.mode)->level_row;
    *col = cell % scene->field.cols - 1;
    return *row >= 0 && *row < LEVEL_ROWS && *col >= 0 && *col < LEVEL_COLS;
}

static void map_stall(Trial *trial, int cell, bool demolished) {
    int row;
    int col;
    if (find_in_level(&trial->world.scene, cell, &row, &col)) {
        TrialCell *mapped = &trial->map[row][col];
        mapped->stall = fixed_max(mapped->stall, trial->world.scene.tick - trial->broken_at);
        mapped->demolished |= demolished;
    }
}

static void count_brick(Trial *trial, const Event *event) {
    PlayTest *test = &trial->totals;
    const Scene *scene = &trial->world.scene;
    bool destroyed =
        trial->cells[event->cell] != BRICK_NONE && scene->cells[event->cell] == BRICK_NONE;
    trial->cells[event->cell] = scene->cells[event->cell];
    // Sudden death clears the board, which is no help to anyone.
    if (!destroyed || scene->status.phase == PHASE_SUDDEN_DEATH) {
        return;
    }
    test->bricks_broken++;
    test->bricks_by_any_help += event->by_help;
    map_stall(trial, event->cell, event->cause == CAUSE_HELP);
    trial->broken_at = scene->tick;
    if (event->cause == CAUSE_HELP) {
        test->bricks_by_help++;
        test->levels_demolished = 1;
    } else {
        trial->player_broke_at = scene->tick;
    }
}

static void count_tick(Trial *trial) {
    PlayTest *test = &trial->totals;
    const Scene *scene = &trial->world.scene;
    test->violations += !audit_balls(scene);
    test->longest_stall = fixed_max(test->longest_stall, scene->tick - trial->broken_at);
    test->longest_player_stall =
        fixed_max(test->longest_player_stall, scene->tick - trial->player_broke_at);
    test->levels_helped |= scene->status.help != HELP_NONE;
    for (int index = 0; index < trial->events.count; index++) {
        if (trial->events.list[index].kind == EVENT_CELL) {
            count_brick(trial, &trial->events.list[index]);
        }
    }
}

static bool is_finished(const Scene *scene) {
    return scene->status.phase == PHASE_LEVEL_CLEAR || scene->status.phase == PHASE_OVER;
}

static bool is_sealed(const Scene *scene) {
    Reach reach;
    reach_find(scene, &reach);
    return reach.bricks == 0;
}

void trial_start(Trial *trial, const Level *level, Mode mode, uint32_t seed) {
    WorldConfig config = world_config_default(mode);
    config.level = level;
    config.seed = seed;
    *trial = (Trial){.inputs.occupied = config.occupied};
    world_init(&trial->world, &config);
    const Scene *scene = &trial->world.scene;
    memcpy(trial->cells, scene->cells, sizeof trial->cells);
    trial->has_lives = scene->status.lives > 0;
    trial->totals.levels_sealed = trial->has_lives && is_sealed(scene);
    for (int seat = 0; seat < SIDE_COUNT; seat++) {
        brain_init(&trial->brains[seat], STRENGTH_STRONG, seed * SIDE_COUNT + (uint32_t)seat);
    }
}

bool trial_is_over(const Trial *trial) {
    return is_finished(&trial->world.scene) || trial->world.scene.tick >= GIVE_UP_AFTER;
}

static void step(Trial *trial) {
    Scene *scene = &trial->world.scene;
    scene->status.lives = trial->has_lives ? SPARE_LIVES : 0;
    for (int seat = 0; seat < SIDE_COUNT; seat++) {
        trial->inputs.seats[seat] = brain_think(&trial->brains[seat], scene, seat);
    }
    world_step(&trial->world, &trial->inputs, &trial->events);
    trial->totals.lives_lost += trial->has_lives && scene->status.lives < SPARE_LIVES;
    count_tick(trial);
}

void trial_run(Trial *trial, Tick ticks) {
    for (Tick tick = 0; tick < ticks && !trial_is_over(trial); tick++) {
        step(trial);
    }
    trial->totals.finished = is_finished(&trial->world.scene);
    trial->totals.longest_level = trial->world.scene.tick;
}

float trial_progress(const Trial *trial) {
    if (trial_is_over(trial)) {
        return 1;
    }
    const RuleVariables *state = &trial->world.rules.state;
    int done = trial->has_lives ? trial->totals.bricks_broken : trial->world.scene.tick;
    int whole = trial->has_lives ? done + state->bricks_left : state->duel_ticks;
    return done < whole ? (float)done / (float)whole : 1;
}

void trial_bricks(const Trial *trial, Level *level) {
    const Scene *scene = &trial->world.scene;
    level_clear(level);
    for (int cell = 0; cell < scene->field.cols * scene->field.rows; cell++) {
        int row;
        int col;
        if (scene->cells[cell] != BRICK_NONE && find_in_level(scene, cell, &row, &col)) {
            level->bricks[row][col] = (char)scene->cells[cell];
        }
    }
}

static void add_totals(PlayTest *test, const PlayTest *level) {
    test->finished += level->finished;
    test->levels_sealed += level->levels_sealed;
    test->levels_helped += level->levels_helped;
    test->levels_demolished += level->levels_demolished;
    test->longest_stall = fixed_max(test->longest_stall, level->longest_stall);
    test->longest_player_stall = fixed_max(test->longest_player_stall, level->longest_player_stall);
    test->longest_level = fixed_max(test->longest_level, level->longest_level);
    test->bricks_broken += level->bricks_broken;
    test->bricks_by_help += level->bricks_by_help;
    test->bricks_by_any_help += level->bricks_by_any_help;
    test->lives_lost += level->lives_lost;
    test->violations += level->violations;
}

PlayTest play_test_add(PlayTest test, const Level *level, Mode mode) {
    test.levels++;
    if (mode == MODE_DUEL || level_has_breakable_brick(level)) {
        Trial trial;
        trial_start(&trial, level, mode, (uint32_t)test.levels);
        trial_run(&trial, GIVE_UP_AFTER);
        add_totals(&test, &trial.totals);
    } else {
        test.skipped++;
    }
    return test;
}

bool play_test_passed(const PlayTest *test) {
    return test->violations == 0 && test->levels_sealed == 0 && test->longest_level <= LEVEL_LIMIT;
}
