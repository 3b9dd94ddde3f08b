#include "common/levels/short_run.h"

#include "common/base/macros.h"
#include "common/game/random_hash.h"
#include "common/game/world.h"
#include "common/levels/builtin/builtin.h"

static void swap(char *a, char *b) {
    char was = *a;
    *a = *b;
    *b = was;
}

static void mirror(Level *level) {
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS / 2; col++) {
            swap(&level->bricks[row][col], &level->bricks[row][LEVEL_COLS - 1 - col]);
            swap(&level->extras[row][col], &level->extras[row][LEVEL_COLS - 1 - col]);
        }
    }
}

// The same bricks hide extras, but not the same ones.
static void shuffle_extras(Level *level, uint32_t random) {
    char *places[LEVEL_ROWS * LEVEL_COLS];
    int count = 0;
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            if (level->extras[row][col] != '.') {
                places[count] = &level->extras[row][col];
                swap(places[count],
                     places[random_below(random_hash(random, (uint32_t)count), count + 1)]);
                count++;
            }
        }
    }
}

// Fills the gaps behind the picture, further down and with tougher bricks as the run goes on. The
// players' upgrades would make short work of the picture alone.
static void add_backdrop(Level *level, int index) {
    static const struct {
        int rows;
        char brick;
    } BACKDROPS[] = {{4, 'k'}, {6, 'k'}, {5, 'b'}, {7, 'b'}, {9, 'b'}, {8, 'c'}, {10, 'c'}};
    _Static_assert(COUNT_OF(BACKDROPS) == SHORT_RUN_LEVELS, "a level has no backdrop");
    for (int row = 0; row < BACKDROPS[index].rows; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            if (level->bricks[row][col] == '.') {
                level->bricks[row][col] = BACKDROPS[index].brick;
            }
        }
    }
}

// The built-in co-op set gets harder as it goes, so each level comes from the next part of it.
void short_run_level(uint32_t seed, int index, Level *level) {
    assert(index >= 0 && index < SHORT_RUN_LEVELS);
    int count = builtin_set(MODE_COOP)->level_count;
    int first = count * index / SHORT_RUN_LEVELS;
    int end = count * (index + 1) / SHORT_RUN_LEVELS;
    uint32_t random = random_hash(seed, (uint32_t)index);
    builtin_level(MODE_COOP, first + random_below(random, end - first), level);
    if (random % 2 == 0) {
        mirror(level);
    }
    shuffle_extras(level, random);
    add_backdrop(level, index);
}

bool short_run_set(uint32_t seed, LevelSet *set) {
    *set = level_set_make(SHORT_RUN_NAME, MODE_COOP);
    for (int index = 0; index < SHORT_RUN_LEVELS; index++) {
        Level level;
        short_run_level(seed, index, &level);
        if (!level_set_append(set, &level)) {
            level_set_destroy(set);
            return false;
        }
    }
    return true;
}

uint32_t short_run_daily_seed(int32_t day) {
    return random_hash(0, (uint32_t)day);
}
