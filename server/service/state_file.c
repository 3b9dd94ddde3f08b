#include "server/service/state_file.h"

#include "common/os/log.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define ROOMS_FOLDER "rooms"
#define STATE_ENDING ".state"
#define LOCK_ENDING ".lock"
#define SET_ASIDE_ENDING ".unreadable"

static int choose_slot(StateFile *file, int slot) {
    char suffix[16] = "";
    if (slot > 0) {
        snprintf(suffix, sizeof suffix, "+%d", slot);
    }
    file->slot = slot;
    snprintf(file->lock_path, MAX_PATH_BYTES, "%s/%s%s" LOCK_ENDING, file->folder, file->name,
             suffix);
    int length = snprintf(file->path, MAX_PATH_BYTES, "%s/%s%s" STATE_ENDING, file->folder,
                          file->name, suffix);
    return length < MAX_PATH_BYTES ? 0 : UV_ENAMETOOLONG;
}

void state_file_close(StateFile *file) {
    if (file->locked) {
        if (file_is_at(file->lock, file->lock_path)) {
            file_remove(file->lock_path);
        }
        file_close(file->lock);
        file->locked = false;
    }
}

static int lock_slot(StateFile *file, int slot) {
    int error = choose_slot(file, slot);
    file->lock = error ? error : file_try_lock(file->lock_path);
    file->locked = file->lock >= 0;
    // The last holder may have removed the lock's file between our opening it and locking it.
    if (file->locked && !file_is_at(file->lock, file->lock_path)) {
        state_file_close(file);
        return UV_EBUSY;
    }
    return file->locked ? 0 : file->lock;
}

static int set_aside(const StateFile *file, char aside[MAX_PATH_BYTES]) {
    int number = 1;
    do {
        if (snprintf(aside, MAX_PATH_BYTES, "%s/%s" SET_ASIDE_ENDING "-%d", file->folder,
                     file->name, number++) >= MAX_PATH_BYTES) {
            return UV_ENAMETOOLONG;
        }
    } while (file_exists(aside));
    return file_rename(file->path, aside);
}

// Returns whether there was a record, and it was taken.
static bool restore_slot(StateFile *file, StateRestorer restore, void *context) {
    file->may_replace = true;
    if (!file_exists(file->path)) {
        return false;
    }
    FileContents contents;
    int error = file_read(file->path, MAX_STATE_SIZE, &contents);
    const char *fault =
        error ? uv_strerror(error) : restore(context, contents.bytes, contents.size);
    free(contents.bytes);
    if (fault) {
        char aside[MAX_PATH_BYTES];
        file->may_replace = file->locked && set_aside(file, aside) == 0;
        log_write(LOG_ERROR, "storage",
                  "cannot restore the rooms in %s: %s; the file is kept as %s", file->path, fault,
                  file->may_replace ? aside : "it is");
    }
    return !fault;
}

static void name_file(StateFile *file, const char *data_folder, const char *name) {
    *file = (StateFile){0};
    file_join(file->folder, data_folder, ROOMS_FOLDER); // choose_slot reports one that is too long
    snprintf(file->name, sizeof file->name, "%s", name);
}

void state_file_open(StateFile *file, const char *data_folder, const char *name,
                     StateRestorer restore, void *context) {
    name_file(file, data_folder, name);
    file_make_private_folder(file->folder);
    for (int slot = 0; slot < MAX_STATE_SLOTS; slot++) {
        // A read-only disk may refuse the lock, and still has rooms to give back.
        if (lock_slot(file, slot) != UV_EBUSY) {
            restore_slot(file, restore, context);
            return;
        }
    }
}

// Once the server runs it can restore nothing, so any other slot must be empty.
static int lock_again(StateFile *file) {
    state_file_close(file);
    int error = file_make_private_folder(file->folder);
    if (error) {
        return error;
    }
    error = file->may_replace ? lock_slot(file, file->slot) : UV_EBUSY;
    for (int slot = 0; error == UV_EBUSY && slot < MAX_STATE_SLOTS; slot++) {
        error = lock_slot(file, slot);
        file->may_replace = !error && !file_exists(file->path);
        if (!error && !file->may_replace) {
            state_file_close(file);
            error = UV_EBUSY;
        }
    }
    return error;
}

static bool holds_slot(const StateFile *file) {
    return file->locked && file->may_replace && file_is_at(file->lock, file->lock_path);
}

int state_file_hold(StateFile *file) {
    return holds_slot(file) ? 0 : lock_again(file);
}

int state_file_write(StateFile *file, const uint8_t *bytes, size_t size) {
    assert(size <= MAX_STATE_SIZE);
    int error = state_file_hold(file);
    if (error) {
        return error;
    }
    if (size > 0) {
        return file_write_atomic(file->path, bytes, size, FILE_PRIVATE);
    }
    return file_exists(file->path) ? file_remove(file->path) : 0;
}

bool state_file_touch(const StateFile *file) {
    return holds_slot(file) && file_touch(file->path) == 0;
}

static bool is_old(const char *path) {
    int64_t modified;
    return file_modified_at(path, &modified) == 0 &&
           time(NULL) - modified >= STATE_ABANDONED_SECONDS;
}

// Whether `entry` is NAME, then `ending`, then `extra` bytes more.
static bool split_name(const char *entry, const char *ending, size_t extra,
                       char name[STATE_NAME_SIZE]) {
    size_t length = strlen(entry);
    size_t tail = strlen(ending) + extra;
    if (length <= tail || length - tail >= STATE_NAME_SIZE ||
        strncmp(entry + length - tail, ending, strlen(ending)) != 0) {
        return false;
    }
    snprintf(name, STATE_NAME_SIZE, "%.*s", (int)(length - tail), entry);
    return true;
}

void state_file_adopt_abandoned(const char *data_folder, StateRestorer restore,
                                bool (*finish)(void *context, const char *path), void *context) {
    char folder[MAX_PATH_BYTES];
    if (file_join(folder, data_folder, ROOMS_FOLDER) != 0) {
        return;
    }
    uv_fs_t request;
    uv_dirent_t entry;
    bool going = uv_fs_scandir(NULL, &request, folder, 0, NULL) > 0;
    while (going && uv_fs_scandir_next(&request, &entry) == 0) {
        char path[MAX_PATH_BYTES];
        char name[STATE_NAME_SIZE];
        if (file_join(path, folder, entry.name) != 0 || !is_old(path)) {
            continue;
        }
        if (split_name(entry.name, STATE_ENDING, strlen(FILE_DRAFT_ENDING), name)) {
            file_remove(path);
        } else if (split_name(entry.name, STATE_ENDING, 0, name) ||
                   split_name(entry.name, LOCK_ENDING, 0, name)) {
            StateFile file;
            name_file(&file, data_folder, name);
            if (lock_slot(&file, 0) == 0 && is_old(file.path) &&
                restore_slot(&file, restore, context)) {
                going = finish(context, file.path) && file_remove(file.path) == 0;
            }
            state_file_close(&file);
        }
    }
    uv_fs_req_cleanup(&request);
}
