#include "common/levels/play_test.h"

#include "common/ai/brain.h"
#include "common/game/bricks.h"
#include "common/levels/ball_audit.h"

enum {
    // What help promises. A file fails if play goes past either.
    STALL_LIMIT = 30 * TICK_RATE,
    LEVEL_LIMIT = 10 * 60 * TICK_RATE,
    GIVE_UP_AFTER = 2 * LEVEL_LIMIT,
    SPARE_LIVES = 50,
};

// Returns whether a brick was destroyed. `before` holds the cells as of the last call.
static bool count_bricks(PlayTest *test, const Scene *scene, const Events *events,
                         uint8_t *before) {
    bool destroyed = false;
    for (int index = 0; index < events->count; index++) {
        const Event *event = &events->list[index];
        if (event->kind != EVENT_CELL) {
            continue;
        }
        if (before[event->cell] != BRICK_NONE && scene->cells[event->cell] == BRICK_NONE) {
            test->bricks_broken++;
            test->bricks_by_help += event->cause == CAUSE_HELP;
            destroyed = true;
        }
        before[event->cell] = scene->cells[event->cell];
    }
    return destroyed;
}

static void play_level(PlayTest *test, const Level *level) {
    WorldConfig config = world_config_default(MODE_COOP);
    config.level = level;
    config.seed = (uint32_t)test->levels;
    World world;
    world_init(&world, &config);
    Scene before = world.scene;
    Brain brain;
    brain_init(&brain, STRENGTH_STRONG, config.seed);

    Scene *scene = &world.scene;
    Inputs inputs = {.occupied = config.occupied};
    Events events;
    Tick broken_at = 0;
    while (scene->status.phase != PHASE_LEVEL_CLEAR && scene->tick < GIVE_UP_AFTER) {
        scene->status.lives = SPARE_LIVES;
        inputs.seats[0] = brain_think(&brain, scene, 0);
        world_step(&world, &inputs, &events);
        test->violations += !audit_balls(scene);
        test->longest_stall = fixed_max(test->longest_stall, scene->tick - broken_at);
        if (count_bricks(test, scene, &events, before.cells)) {
            broken_at = scene->tick;
        }
    }
    test->finished += scene->status.phase == PHASE_LEVEL_CLEAR;
    test->longest_level = fixed_max(test->longest_level, scene->tick);
}

PlayTest play_test_add(PlayTest test, const Level *level) {
    test.levels++;
    if (level_has_breakable_brick(level)) {
        play_level(&test, level);
    } else {
        test.skipped++;
    }
    return test;
}

bool play_test_passed(const PlayTest *test) {
    return test->violations == 0 && test->longest_stall <= STALL_LIMIT &&
           test->longest_level <= LEVEL_LIMIT;
}
