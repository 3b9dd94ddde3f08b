#include "common/levels/own_set.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/game/modes.h"

#define FAIL(error, ...) snprintf(error, LEVEL_ERROR_SIZE, __VA_ARGS__)

enum {
    FIXED_MEMORY = 1024, // the structs, and what the allocator adds
};

OwnSet *own_set_create(int32_t id, const char *name, Mode mode, size_t size) {
    assert(id > 0 && size <= MAX_LEVEL_FILE_SIZE);
    OwnSet *set = malloc(sizeof *set);
    uint8_t *text = malloc(size + 1);
    if (!set || !text) {
        free(set);
        free(text);
        return NULL;
    }
    *set = (OwnSet){.references = 1, .id = id, .mode = mode, .text = text, .size = size};
    if (text_copy(set->name, sizeof set->name, name) == 0) {
        text_copy(set->name, sizeof set->name, "Untitled");
    }
    set->partial = level_set_make(set->name, mode);
    return set;
}

OwnSet *own_set_retain(OwnSet *set) {
    if (set) {
        set->references++;
    }
    return set;
}

void own_set_release(OwnSet *set) {
    if (!set || --set->references > 0) {
        return;
    }
    if (set->levels) {
        level_set_release(set->levels);
    }
    level_set_destroy(&set->partial);
    free(set->text);
    free(set);
}

static void finish_reading(OwnSet *set) {
    if (set->partial.level_count == 0) {
        FAIL(set->file.error, "no level has a brick that can be broken");
    } else if (!(set->levels = level_set_share(&set->partial))) {
        FAIL(set->file.error, "out of memory");
    }
}

bool own_set_read(OwnSet *set) {
    LevelFile *file = &set->file;
    assert(!set->levels && !file->error[0]);
    size_t left = set->size - set->read_size;
    bool sees_end = left <= MAX_LEVEL_TEXT_SIZE;
    int first_line = file->line + 1;
    level_file_feed(file, set->text + set->read_size, sees_end ? left : MAX_LEVEL_TEXT_SIZE);
    bool is_text = !file->error[0];
    Level level;
    bool has_level = level_file_next(file, &level);
    set->read_size = (size_t)((const uint8_t *)file->next - set->text);
    if (is_text && !sees_end && file->next == file->end) {
        FAIL(file->error, "line %d: a level takes at most %d KiB, with the blank lines before it",
             first_line, MAX_LEVEL_TEXT_SIZE / 1024);
    } else if (has_level && !level_set_append(&set->partial, &level)) {
        FAIL(file->error, "out of memory");
    } else if (!has_level && !file->error[0]) {
        finish_reading(set);
    }
    return !set->levels && !file->error[0];
}

// FNV-1a.
static uint32_t hash_bytes(uint32_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619U;
    }
    return hash;
}

OwnSet *own_set_parse(const char *name, Mode mode, const void *text, size_t size,
                      char error[LEVEL_ERROR_SIZE]) {
    if (size > MAX_LEVEL_FILE_SIZE) {
        FAIL(error, "a level file holds at most %d MiB", MAX_LEVEL_FILE_SIZE >> 20);
        return NULL;
    }
    uint32_t hash = hash_bytes(hash_bytes(2166136261U + mode, name, strlen(name) + 1), text, size);
    OwnSet *set = own_set_create((int32_t)(hash % INT32_MAX) + 1, name, mode, size);
    if (!set) {
        FAIL(error, "out of memory");
        return NULL;
    }
    if (size > 0) {
        memcpy(set->text, text, size);
    }
    while (own_set_read(set)) {
    }
    FAIL(error, "%s", set->file.error);
    if (!set->levels) {
        own_set_release(set);
        return NULL;
    }
    return set;
}

Mode own_set_mode_in(Mode own, Mode room) {
    return own == MODE_COOP && room == MODE_PARTY ? room : own;
}

OwnSet *own_set_for_room(OwnSet *set, Mode room) {
    Mode mode = own_set_mode_in(set->mode, room);
    char error[LEVEL_ERROR_SIZE];
    OwnSet *copy =
        mode == set->mode ? NULL : own_set_parse(set->name, mode, set->text, set->size, error);
    return copy ? copy : own_set_retain(set);
}

// A packed level takes less than twice its shortest text.
size_t own_set_most_memory(size_t size) {
    return FIXED_MEMORY + 3 * size;
}

size_t own_set_memory(const OwnSet *set) {
    return set->levels ? FIXED_MEMORY + set->size + set->levels->packed_size
                       : own_set_most_memory(set->size);
}

int own_set_place(const OwnSet *set, int index) {
    LevelFile file = level_file_open(set->text, set->size);
    int place = 0;
    for (Level level; level_file_next(&file, &level);) {
        bool is_played = mode_info(set->mode)->sides > 1 || level_has_breakable_brick(&level);
        if (file.level_count == index + 1) {
            return is_played ? place : -1;
        }
        place += is_played;
    }
    return -1;
}
