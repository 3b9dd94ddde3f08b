#include "common/levels/play_test.h"

#include <string.h>

#include "common/ai/brain.h"
#include "common/game/bricks.h"
#include "common/game/reach.h"
#include "common/levels/ball_audit.h"

enum {
    LEVEL_LIMIT = 10 * 60 * TICK_RATE,
    GIVE_UP_AFTER = 2 * LEVEL_LIMIT,
    SPARE_LIVES = 50,
};

// One level in play.
typedef struct Trial {
    World world;
    Events events;
    uint8_t cells[SCENE_CELLS]; // before the events that have not been counted yet
    Tick broken_at, player_broke_at;
    bool helped, demolished;
} Trial;

static void count_brick(PlayTest *test, Trial *trial, const Event *event) {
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
    trial->broken_at = scene->tick;
    if (event->cause == CAUSE_HELP) {
        test->bricks_by_help++;
        trial->demolished = true;
    } else {
        trial->player_broke_at = scene->tick;
    }
}

static void count_tick(PlayTest *test, Trial *trial) {
    const Scene *scene = &trial->world.scene;
    test->violations += !audit_balls(scene);
    test->longest_stall = fixed_max(test->longest_stall, scene->tick - trial->broken_at);
    test->longest_player_stall =
        fixed_max(test->longest_player_stall, scene->tick - trial->player_broke_at);
    trial->helped |= scene->status.help != HELP_NONE;
    for (int index = 0; index < trial->events.count; index++) {
        if (trial->events.list[index].kind == EVENT_CELL) {
            count_brick(test, trial, &trial->events.list[index]);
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

static void play_level(PlayTest *test, const Level *level, Mode mode) {
    WorldConfig config = world_config_default(mode);
    config.level = level;
    config.seed = (uint32_t)test->levels;
    Trial trial = {0};
    world_init(&trial.world, &config);
    Scene *scene = &trial.world.scene;
    memcpy(trial.cells, scene->cells, sizeof trial.cells);
    bool has_lives = scene->status.lives > 0;
    test->levels_sealed += has_lives && is_sealed(scene);
    Brain brains[SIDE_COUNT];
    for (int seat = 0; seat < SIDE_COUNT; seat++) {
        brain_init(&brains[seat], STRENGTH_STRONG, config.seed * SIDE_COUNT + (uint32_t)seat);
    }

    Inputs inputs = {.occupied = config.occupied};
    while (!is_finished(scene) && scene->tick < GIVE_UP_AFTER) {
        scene->status.lives = has_lives ? SPARE_LIVES : 0;
        for (int seat = 0; seat < SIDE_COUNT; seat++) {
            inputs.seats[seat] = brain_think(&brains[seat], scene, seat);
        }
        world_step(&trial.world, &inputs, &trial.events);
        test->lives_lost += has_lives && scene->status.lives < SPARE_LIVES;
        count_tick(test, &trial);
    }
    test->finished += is_finished(scene);
    test->levels_helped += trial.helped;
    test->levels_demolished += trial.demolished;
    test->longest_level = fixed_max(test->longest_level, scene->tick);
}

PlayTest play_test_add(PlayTest test, const Level *level, Mode mode) {
    test.levels++;
    if (mode == MODE_DUEL || level_has_breakable_brick(level)) {
        play_level(&test, level, mode);
    } else {
        test.skipped++;
    }
    return test;
}

bool play_test_passed(const PlayTest *test) {
    return test->violations == 0 && test->levels_sealed == 0 && test->longest_level <= LEVEL_LIMIT;
}
