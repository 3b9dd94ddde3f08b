// Any bytes as a level file: what loads must be playable, and what does not must name a line.
#include <stdlib.h>
#include <string.h>

#include "common/game/world.h"
#include "common/levels/level_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    LevelFile file = level_file_open(bytes, size);
    LevelSet set = level_file_read_set(&file, size % 2 ? "N_Fuzz" : "Fuzz");
    if (file.error[0] && strncmp(file.error, "line ", 5) != 0) {
        abort();
    }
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
