// A packed level is its size in two bytes, then the bytes of the Level with runs shortened: a
// byte that appears twice in a row is followed by the number of further repeats.
#include "common/levels/level_set.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/game/modes.h"

enum {
    SIZE_BYTES = 2,
    LONGEST_RUN = 2 + UINT8_MAX,
    LARGEST_PACKED_LEVEL = SIZE_BYTES + sizeof(Level) / 2 * 3 + 1,
};

LevelSet level_set_make(const char *name, Mode mode) {
    LevelSet set = {.mode = mode};
    text_clean(set.name, sizeof set.name, name, strlen(name));
    return set;
}

void level_set_destroy(LevelSet *set) {
    free(set->packed);
    *set = (LevelSet){0};
}

LevelSet *level_set_share(LevelSet *set) {
    LevelSet *shared = malloc(sizeof *shared);
    if (shared) {
        *shared = *set;
        shared->references = 1;
        set->packed = NULL;
    }
    level_set_destroy(set);
    return shared;
}

LevelSet *level_set_retain(LevelSet *shared) {
    shared->references++;
    return shared;
}

void level_set_release(LevelSet *shared) {
    if (--shared->references == 0) {
        level_set_destroy(shared);
        free(shared);
    }
}

// The NUL after each row would end every run of empty cells, so it is packed as one more of them.
static void end_rows_with(Level *level, char end) {
    for (int row = 0; row < LEVEL_ROWS; row++) {
        level->bricks[row][LEVEL_COLS] = end;
        level->extras[row][LEVEL_COLS] = end;
    }
}

static size_t pack_level(Level level, uint8_t packed[LARGEST_PACKED_LEVEL]) {
    end_rows_with(&level, '.');
    const uint8_t *bytes = (const uint8_t *)&level;
    size_t size = SIZE_BYTES;
    for (size_t at = 0; at < sizeof level;) {
        size_t run = 1;
        while (at + run < sizeof level && run < LONGEST_RUN && bytes[at + run] == bytes[at]) {
            run++;
        }
        packed[size++] = bytes[at];
        if (run > 1) {
            packed[size++] = bytes[at];
            packed[size++] = (uint8_t)(run - 2);
        }
        at += run;
    }
    packed[0] = (uint8_t)(size >> 8);
    packed[1] = (uint8_t)size;
    return size;
}

static size_t packed_level_size(const uint8_t *packed) {
    return (size_t)packed[0] << 8 | packed[1];
}

static void unpack_level(const uint8_t *packed, Level *level) {
    const uint8_t *end = packed + packed_level_size(packed);
    uint8_t *out = (uint8_t *)level;
    for (const uint8_t *next = packed + SIZE_BYTES; next < end;) {
        bool repeats = end - next > 1 && next[0] == next[1];
        size_t run = repeats ? 2 + next[2] : 1;
        memset(out, next[0], run);
        out += run;
        next += repeats ? 3 : 1;
    }
    end_rows_with(level, '\0');
}

bool level_set_append(LevelSet *set, const Level *level) {
    if (mode_info(set->mode)->sides == 1 && !level_has_breakable_brick(level)) {
        return true;
    }
    uint8_t packed[LARGEST_PACKED_LEVEL];
    size_t size = pack_level(*level, packed);
    uint8_t *grown = realloc(set->packed, set->packed_size + size);
    if (!grown) {
        return false;
    }
    memcpy(grown + set->packed_size, packed, size);
    set->packed = grown;
    set->packed_size += size;
    set->level_count++;
    return true;
}

void level_set_get(const LevelSet *set, int index, Level *level) {
    assert(index >= 0 && index < set->level_count);
    const uint8_t *packed = set->packed;
    for (int skipped = 0; skipped < index; skipped++) {
        packed += packed_level_size(packed);
    }
    unpack_level(packed, level);
}
