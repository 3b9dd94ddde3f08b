// breakout-levels play: reports on a play-test of every level.
#include <math.h>

#include "client/levels/commands.h"
#include "common/levels/play_test.h"

// Rounded up to a tenth.
static double seconds(Tick ticks) {
    return ceil(ticks * 10.0 / TICK_RATE) / 10;
}

bool command_play(LevelSource *source, cJSON *report) {
    PlayTest test = {0};
    Level level;
    while (level_file_next(&source->file, &level)) {
        test = play_test_add(test, &level, level_file_mode(source->name));
    }
    cJSON_AddNumberToObject(report, "levels", test.levels);
    cJSON_AddNumberToObject(report, "skipped", test.skipped);
    cJSON_AddNumberToObject(report, "finished", test.finished);
    cJSON_AddNumberToObject(report, "longest_stall_s", seconds(test.longest_stall));
    cJSON_AddNumberToObject(report, "longest_level_s", seconds(test.longest_level));
    cJSON_AddNumberToObject(report, "bricks_broken", test.bricks_broken);
    cJSON_AddNumberToObject(report, "bricks_by_help", test.bricks_by_help);
    cJSON_AddNumberToObject(report, "bricks_by_any_help", test.bricks_by_any_help);
    cJSON_AddNumberToObject(report, "levels_helped", test.levels_helped);
    cJSON_AddNumberToObject(report, "levels_demolished", test.levels_demolished);
    cJSON_AddNumberToObject(report, "levels_sealed", test.levels_sealed);
    cJSON_AddNumberToObject(report, "lives_lost", test.lives_lost);
    cJSON_AddNumberToObject(report, "longest_player_stall_s", seconds(test.longest_player_stall));
    cJSON_AddNumberToObject(report, "violations", test.violations);
    return play_test_passed(&test);
}
