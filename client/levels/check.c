#include "client/levels/commands.h"

static int count_bricks(const Level *level) {
    int count = 0;
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            count += level->bricks[row][col] != '.';
        }
    }
    return count;
}

bool command_check(LevelSource *source, cJSON *report) {
    int bricks = 0;
    Level level;
    while (level_file_next(&source->file, &level)) {
        bricks += count_bricks(&level);
    }
    cJSON_AddNumberToObject(report, "levels", source->file.level_count);
    cJSON_AddNumberToObject(report, "bricks", bricks);
    return true;
}
