// Any bytes as a level file: what loads must be playable, and what does not must name a line.
#include <stdlib.h>
#include <string.h>

#include "common/game/world.h"
#include "common/levels/level_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void ignore_fault(void *context, const char *fault) {
    (void)context;
    (void)fault;
}

// Reading on past faults must end, and find the same first one.
static void read_past_faults(const uint8_t *bytes, size_t size, const char *first_fault) {
    LevelFile file = level_file_open(bytes, size);
    file.report = ignore_fault;
    for (Level level; level_file_next(&file, &level);) {
    }
    if (strcmp(file.error, first_fault) != 0) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    LevelFile file = level_file_open(bytes, size);
    LevelSet set = level_file_read_set(&file, size % 2 ? "N_Fuzz" : "Fuzz");
    if (file.error[0] && strncmp(file.error, "line ", 5) != 0) {
        abort();
    }
    read_past_faults(bytes, size, file.error);
    for (int i = 0; i < set.level_count; i++) {
        Level level;
        level_set_get(&set, i, &level);
        WorldConfig config = world_config_default(set.mode);
        config.level = &level;
        World world;
        world_init(&world, &config);
        if (!world_is_valid(&world)) {
            abort();
        }
    }
    level_set_destroy(&set);
    return 0;
}
