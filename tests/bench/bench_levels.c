// The curve of the built-in co-op run: what each level costs a lone bot of medium strength.
#include <stdio.h>
#include <stdlib.h>

#include "common/levels/builtin/builtin.h"
#include "tests/support/bot_match.h"

enum {
    RUNS = 100,
    SPARE_LIVES = 5,
    LEVELS_IN_STAGE = 6,
};

typedef struct Cost {
    int runs;
    int ticks;
    int lives; // lost
} Cost;

static void play(int level, uint32_t seed, Cost *cost) {
    WorldConfig config = world_config_default(MODE_COOP);
    config.levels_played = level;
    config.seed = seed;
    BotMatch match;
    bot_match_start(&match, config, STRENGTH_MEDIUM, STRENGTH_MEDIUM);
    MatchStatus *status = &match.world.scene.status;
    while (status->phase != PHASE_LEVEL_CLEAR) {
        status->lives = SPARE_LIVES;
        bot_match_step(&match);
        cost->lives += status->lives < SPARE_LIVES;
        cost->ticks++;
    }
    cost->runs++;
}

static void print_cost(const char *name, Cost cost) {
    printf("| %s | %.0f | %.2f |\n", name, (double)cost.ticks / cost.runs / TICK_RATE,
           (double)cost.lives / cost.runs);
}

// With any argument it prints each level too.
int main(int argc, char **argv) {
    (void)argv;
    const BuiltinSet *set = builtin_set(MODE_COOP);
    printf("| Levels | Seconds a level | Lives lost a level |\n|---|---|---|\n");
    Cost stage = {0};
    for (int level = 0; level < set->level_count; level++) {
        Cost cost = {0};
        for (uint32_t seed = 0; seed < RUNS; seed++) {
            play(level, seed, &cost);
        }
        if (argc > 1) {
            print_cost(set->sketches[level].title, cost);
        }
        stage = (Cost){stage.runs + cost.runs, stage.ticks + cost.ticks, stage.lives + cost.lives};
        if ((level + 1) % LEVELS_IN_STAGE == 0 || level + 1 == set->level_count) {
            char name[32];
            snprintf(name, sizeof name, "%d to %d", level + 2 - stage.runs / RUNS, level + 1);
            print_cost(name, stage);
            stage = (Cost){0};
        }
    }
    return EXIT_SUCCESS;
}
