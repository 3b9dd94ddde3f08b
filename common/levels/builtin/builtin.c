#include "common/levels/builtin/builtin.h"

#include <string.h>

const BuiltinSet *builtin_set(Mode mode) {
    return mode == MODE_DUEL ? &BUILTIN_ARENAS : &BUILTIN_VOYAGE;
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
