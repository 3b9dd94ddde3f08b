#include "client/levels/commands.h"

enum {
    MAX_LISTED_FAULTS = 1000,
};

typedef struct Faults {
    cJSON *list;
    int count;
} Faults;

static void add_fault(void *context, const char *fault) {
    Faults *faults = context;
    if (faults->count++ < MAX_LISTED_FAULTS) {
        cJSON_AddItemToArray(faults->list, cJSON_CreateString(fault));
    }
}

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
    Faults faults = {.list = cJSON_CreateArray()};
    if (source->file.error[0]) {
        add_fault(&faults, source->file.error);
    }
    source->file.report = add_fault;
    source->file.report_context = &faults;
    int bricks = 0;
    Level level;
    while (level_file_next(&source->file, &level)) {
        bricks += count_bricks(&level);
    }
    cJSON_AddNumberToObject(report, "levels", source->file.level_count);
    cJSON_AddNumberToObject(report, "bricks", bricks);
    source->file.report = NULL;
    source->file.report_context = NULL;
    if (faults.count > 0) {
        cJSON_AddItemToObject(report, "errors", faults.list);
        cJSON_AddNumberToObject(report, "error_count", faults.count);
    } else {
        cJSON_Delete(faults.list);
    }
    return true;
}
