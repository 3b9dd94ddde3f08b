// breakout-levels play: a strong bot with unlimited lives plays each level alone, in co-op.
#include <math.h>

#include "client/levels/audit.h"
#include "client/levels/commands.h"
#include "common/ai/brain.h"
#include "common/game/bricks.h"

enum {
    // What help promises. A file fails if play goes past either.
    STALL_LIMIT = 30 * TICK_RATE,
    LEVEL_LIMIT = 10 * 60 * TICK_RATE,
    GIVE_UP_AFTER = 2 * LEVEL_LIMIT,
    SPARE_LIVES = 50,
};

typedef struct Tally {
    int levels, skipped, finished;
    Tick longest_stall, longest_level;
    int bricks_broken, bricks_by_help, violations;
} Tally;

// Returns whether a brick was destroyed. `before` holds the cells as of the last call.
static bool count_bricks(Tally *tally, const Scene *scene, const Events *events, uint8_t *before) {
    bool destroyed = false;
    for (int index = 0; index < events->count; index++) {
        const Event *event = &events->list[index];
        if (event->kind != EVENT_CELL) {
            continue;
        }
        if (before[event->cell] != BRICK_NONE && scene->cells[event->cell] == BRICK_NONE) {
            tally->bricks_broken++;
            tally->bricks_by_help += event->cause == CAUSE_HELP;
            destroyed = true;
        }
        before[event->cell] = scene->cells[event->cell];
    }
    return destroyed;
}

static void play_level(Tally *tally, const Level *level) {
    WorldConfig config = world_config_default(MODE_COOP);
    config.level = level;
    config.seed = (uint32_t)tally->levels;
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
        tally->violations += !audit_balls(scene);
        tally->longest_stall = fixed_max(tally->longest_stall, scene->tick - broken_at);
        if (count_bricks(tally, scene, &events, before.cells)) {
            broken_at = scene->tick;
        }
    }
    tally->finished += scene->status.phase == PHASE_LEVEL_CLEAR;
    tally->longest_level = fixed_max(tally->longest_level, scene->tick);
}

// Rounded up to a tenth.
static double seconds(Tick ticks) {
    return ceil(ticks * 10.0 / TICK_RATE) / 10;
}

bool command_play(LevelSource *source, cJSON *report) {
    Tally tally = {0};
    Level level;
    while (level_file_next(&source->file, &level)) {
        tally.levels++;
        if (level_has_breakable_brick(&level)) {
            play_level(&tally, &level);
        } else {
            tally.skipped++;
        }
    }
    cJSON_AddNumberToObject(report, "levels", tally.levels);
    cJSON_AddNumberToObject(report, "skipped", tally.skipped);
    cJSON_AddNumberToObject(report, "finished", tally.finished);
    cJSON_AddNumberToObject(report, "longest_stall_s", seconds(tally.longest_stall));
    cJSON_AddNumberToObject(report, "longest_level_s", seconds(tally.longest_level));
    cJSON_AddNumberToObject(report, "bricks_broken", tally.bricks_broken);
    cJSON_AddNumberToObject(report, "bricks_by_help", tally.bricks_by_help);
    cJSON_AddNumberToObject(report, "violations", tally.violations);
    return tally.violations == 0 && tally.longest_stall <= STALL_LIMIT &&
           tally.longest_level <= LEVEL_LIMIT;
}
