#include "common/game/level.h"

#include <string.h>

#include "common/game/bricks.h"

void level_clear(Level *level) {
    memset(level, 0, sizeof *level);
    for (int row = 0; row < LEVEL_ROWS; row++) {
        memset(level->bricks[row], '.', LEVEL_COLS);
        memset(level->extras[row], '.', LEVEL_COLS);
    }
}

bool level_has_breakable_brick(const Level *level) {
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            uint8_t cell = (uint8_t)level->bricks[row][col];
            if (cell != '.' && brick_is_breakable(cell)) {
                return true;
            }
        }
    }
    return false;
}
