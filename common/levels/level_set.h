// A named run of levels. They are held packed, since a server may offer thousands.
#pragma once

#include <stddef.h>

#include "common/game/level.h"
#include "common/game/scene.h"

enum {
    SET_NAME_SIZE = 48,
    MAX_SET_LEVELS = 4000,
};

typedef struct LevelSet {
    char name[SET_NAME_SIZE]; // clean UTF-8
    Mode mode;                // the mode that it suits
    int level_count;          // each of them can be played in that mode
    uint8_t *packed;
    size_t packed_size;
    int references; // 0 unless it is shared
} LevelSet;

// An empty set.
LevelSet level_set_make(const char *name, Mode mode);
void level_set_destroy(LevelSet *set);

// Moves a finished set to the heap, with one reference, and leaves `set` empty. From then on it is
// only read, on one thread. NULL, with the set destroyed, if memory ran out.
LevelSet *level_set_share(LevelSet *set);
LevelSet *level_set_retain(LevelSet *shared);
// Dropping the last reference frees the set.
void level_set_release(LevelSet *shared);

// Adds a level at the end, unless the set is for co-op and the level has nothing to break.
// False if memory ran out.
bool level_set_append(LevelSet *set, const Level *level);

// Unpacks the level at `index`, from 0 to level_count - 1, without allocating.
void level_set_get(const LevelSet *set, int index, Level *level);
