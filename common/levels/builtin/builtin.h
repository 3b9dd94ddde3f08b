// The levels that are compiled in: one set for each mode.
#pragma once

#include "common/game/level.h"
#include "common/game/scene.h"

// A level drawn in source code, from its top row down to the last one that it uses.
typedef struct Sketch {
    const char *title;
    // A row of bricks, a space, then that row's extras.
    const char *rows[LEVEL_ROWS];
} Sketch;

typedef struct BuiltinSet {
    const char *name;
    const Sketch *sketches;
    int level_count;
} BuiltinSet;

extern const BuiltinSet BUILTIN_VOYAGE;
extern const BuiltinSet BUILTIN_ARENAS;
extern const BuiltinSet BUILTIN_OPENINGS;

const BuiltinSet *builtin_set(Mode mode);

// Fills `level` from the set for `mode`. `index` is below that set's level_count.
void builtin_level(Mode mode, int index, Level *level);
