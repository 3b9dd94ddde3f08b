#include "client/profile/level_folder.h"

#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER "levels"
#define DUEL_PREFIX "N_"

enum {
    MAX_COPIES = 1000, // under one name
};

static void add_name(void *context, const char *name) {
    SetFiles *files = context;
    size_t length = strlen(name);
    if (files->count < MAX_LISTED_SETS && length > 0 && length < FILE_NAME_SIZE && name[0] != '.' &&
        name[length - 1] != '~') {
        memcpy(files->names[files->count++], name, length + 1);
    }
}

static int compare_names(const void *a, const void *b) {
    return text_compare(a, b);
}

void level_folder_list(const Store *store, SetFiles *files) {
    files->count = 0;
    if (store_has_folder(store)) {
        char folder[MAX_PATH_BYTES];
        snprintf(folder, sizeof folder, "%s" FOLDER, store->folder);
        platform_list(folder, add_name, files);
        qsort(files->names, (size_t)files->count, FILE_NAME_SIZE, compare_names);
    }
}

void level_folder_path(const Store *store, const char *name, char path[MAX_PATH_BYTES]) {
    snprintf(path, MAX_PATH_BYTES, "%s" FOLDER "/%s", store->folder, name);
}

OwnSet *level_file_load_as(const char *path, Mode mode, char error[LEVEL_ERROR_SIZE]) {
    FileContents file;
    PlatformError fault = platform_load(path, MAX_LEVEL_FILE_SIZE, &file);
    if (fault == PLATFORM_TOO_LARGE) {
        snprintf(error, LEVEL_ERROR_SIZE, "a level file holds at most %d MiB",
                 MAX_LEVEL_FILE_SIZE >> 20);
    } else if (fault) {
        snprintf(error, LEVEL_ERROR_SIZE, "%s", platform_error_text(fault));
    }
    if (fault) {
        return NULL;
    }
    char name[SET_NAME_SIZE];
    level_file_set_name(path, name);
    OwnSet *set = own_set_parse(name, mode, file.bytes, file.size, error);
    free(file.bytes);
    return set;
}

OwnSet *level_file_load(const char *path, char error[LEVEL_ERROR_SIZE]) {
    char name[SET_NAME_SIZE];
    level_file_set_name(path, name);
    return level_file_load_as(path, level_file_mode(name), error);
}

// Windows takes these for devices.
static bool is_reserved(const char *name) {
    static const char *const DEVICES[] = {"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"};
    for (size_t i = 0; i < COUNT_OF(DEVICES); i++) {
        if (text_equal(name, DEVICES[i])) {
            return true;
        }
    }
    char stem[4];
    snprintf(stem, sizeof stem, "%s", name);
    return (text_equal(stem, "COM") || text_equal(stem, "LPT")) &&
           text_compare(name + 3, "0") >= 0 && text_compare(name + 3, "9") <= 0;
}

void level_file_safe_name(const OwnSet *set, int copy, char name[FILE_NAME_SIZE]) {
    char base[SET_NAME_SIZE];
    memcpy(base, set->name, sizeof base);
    // With no dot, the sender cannot choose an ending that the system would run.
    for (char *at = base; (at = strpbrk(at, "/\\:*?\"<>|.~"));) {
        *at = '_';
    }
    const char *prefix = is_reserved(base) ? "_" : "";
    if ((level_file_mode(base) == MODE_DUEL) != (set->mode == MODE_DUEL)) {
        prefix = set->mode == MODE_DUEL ? DUEL_PREFIX : "_";
    }
    int length = snprintf(name, FILE_NAME_SIZE, "%s%s", prefix, base);
    if (copy > 1) {
        snprintf(name + length, (size_t)(FILE_NAME_SIZE - length), " %d", copy);
    }
}

static bool holds_text(const char *path, const OwnSet *set) {
    FileContents file;
    if (platform_load(path, set->size, &file) != PLATFORM_OK) {
        return false;
    }
    bool is_same = file.size == set->size && memcmp(file.bytes, set->text, set->size) == 0;
    free(file.bytes);
    return is_same;
}

static PlatformError add_under_lock(const Store *store, const OwnSet *set,
                                    char path[MAX_PATH_BYTES]) {
    for (int copy = 1; copy <= MAX_COPIES; copy++) {
        char name[FILE_NAME_SIZE];
        level_file_safe_name(set, copy, name);
        level_folder_path(store, name, path);
        if (!platform_exists(path)) {
            return platform_save(path, set->text, set->size);
        }
        if (holds_text(path, set)) {
            return PLATFORM_OK;
        }
    }
    return PLATFORM_FULL;
}

PlatformError level_folder_add(Store *store, const OwnSet *set, char path[MAX_PATH_BYTES]) {
    if (!store_has_folder(store)) {
        return PLATFORM_NOT_FOUND;
    }
    store_lock(store);
    PlatformError error = store->lock_error ? store->lock_error : add_under_lock(store, set, path);
    store_unlock(store);
    return error;
}
