#include "common/game/level.h"

#include <string.h>

void level_clear(Level *level) {
    memset(level, 0, sizeof *level);
    for (int row = 0; row < LEVEL_ROWS; row++) {
        memset(level->bricks[row], '.', LEVEL_COLS);
        memset(level->extras[row], '.', LEVEL_COLS);
    }
}

bool level_has_breakable_brick(const Level *level) {
    for (int row = 0; row < LEVEL_ROWS; row++) {
        if (strspn(level->bricks[row], ".E#@") < LEVEL_COLS) {
            return true;
        }
    }
    return false;
}
