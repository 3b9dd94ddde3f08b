#include "common/levels/builtin/builtin.h"

#include "common/base/macros.h"

#include <assert.h>
#include <string.h>

static const BuiltinSet *const SETS[] = {
    [MODE_COOP] = &BUILTIN_VOYAGE,
    [MODE_DUEL] = &BUILTIN_ARENAS,
    [MODE_PARTY] = &BUILTIN_OPENINGS,
};
// NOLINTNEXTLINE(bugprone-sizeof-expression): it is an array of pointers
static_assert(COUNT_OF(SETS) == MODE_COUNT, "every mode has a built-in set");

const BuiltinSet *builtin_set(Mode mode) {
    return SETS[mode];
}

void builtin_level(Mode mode, int index, Level *level) {
    assert(index >= 0 && index < builtin_set(mode)->level_count);
    const Sketch *sketch = &builtin_set(mode)->sketches[index];
    level_clear(level);
    strncpy(level->title, sketch->title, sizeof level->title - 1);
    for (int row = 0; row < LEVEL_ROWS && sketch->rows[row]; row++) {
        memcpy(level->bricks[row], sketch->rows[row], LEVEL_COLS);
        memcpy(level->extras[row], sketch->rows[row] + LEVEL_COLS + 1, LEVEL_COLS);
    }
}
