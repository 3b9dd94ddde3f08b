#include "server/service/set_store.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER_ENDING ".sets"

enum {
    KEY_DIGITS = 2 * sizeof(SetKey),
};

void set_store_destroy(SetStore *store) {
    for (size_t i = 0; i < store->count; i++) {
        free(store->sets[i].unwritten.bytes);
    }
    free(store->sets);
    *store = (SetStore){0};
}

// Where the key is, or belongs.
static size_t place_of(const SetStore *store, const SetKey *key) {
    size_t low = 0;
    for (size_t high = store->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (memcmp(&store->sets[middle].key, key, sizeof *key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static StoredSet *find(const SetStore *store, const SetKey *key) {
    size_t place = place_of(store, key);
    bool is_there = place < store->count && memcmp(&store->sets[place].key, key, sizeof *key) == 0;
    return is_there ? &store->sets[place] : NULL;
}

// NULL if memory is short.
static StoredSet *find_or_add(SetStore *store, const SetKey *key) {
    StoredSet *set = find(store, key);
    if (set) {
        return set;
    }
    if (store->count == store->capacity) {
        StoredSet *grown = realloc(store->sets, (2 * store->capacity + 8) * sizeof *grown);
        if (!grown) {
            return NULL;
        }
        store->sets = grown;
        store->capacity = 2 * store->capacity + 8;
    }
    size_t place = place_of(store, key);
    set = &store->sets[place];
    memmove(set + 1, set, (store->count++ - place) * sizeof *set);
    *set = (StoredSet){.key = *key};
    return set;
}

void set_store_keep(SetStore *store, const SetKey *key, const uint8_t *text, size_t size) {
    StoredSet *set = find_or_add(store, key);
    if (set && !set->is_written && !set->unwritten.bytes && (set->unwritten.bytes = malloc(size))) {
        memcpy(set->unwritten.bytes, text, size);
        set->unwritten.size = size;
    }
    if (set && (set->is_written || set->unwritten.bytes)) {
        set->is_wanted = true;
    } else {
        store->lacks_memory = true;
    }
}

// NAME.sets for NAME.state.
static void folder_of(const char *state_path, char folder[MAX_PATH_BYTES]) {
    const char *ending = strrchr(state_path, '.');
    snprintf(folder, MAX_PATH_BYTES, "%.*s" FOLDER_ENDING, ending ? (int)(ending - state_path) : 0,
             state_path);
}

static int path_of(const char *folder, const SetKey *key, char path[MAX_PATH_BYTES]) {
    char name[KEY_DIGITS + 1];
    return file_join(path, folder, sodium_bin2hex(name, sizeof name, key->bytes, sizeof *key));
}

bool set_store_load(SetStore *store, const StateFile *file, const SetKey *key, uint8_t *text,
                    size_t size) {
    char folder[MAX_PATH_BYTES];
    char path[MAX_PATH_BYTES];
    folder_of(file->path, folder);
    bool is_whole =
        path_of(folder, key, path) == 0 && file_read_part(path, 0, text, size) == (int)size;
    StoredSet *set = is_whole ? find_or_add(store, key) : NULL;
    if (set) {
        set->is_written = true;
    }
    return is_whole;
}

static int write_set(const char *folder, StoredSet *set) {
    char path[MAX_PATH_BYTES];
    int error = path_of(folder, &set->key, path);
    if (!error && set->is_written) {
        // If it has been removed, failing makes the core offer the text again.
        set->is_written = file_exists(path);
        return set->is_written ? 0 : UV_ENOENT;
    }
    error = error ? error : file_make_private_folder(folder);
    error = error
                ? error
                : file_write_atomic(path, set->unwritten.bytes, set->unwritten.size, FILE_PRIVATE);
    if (!error) {
        free(set->unwritten.bytes);
        set->unwritten = (FileContents){0};
        set->is_written = true;
    }
    return error;
}

static void forget_unwanted(SetStore *store) {
    size_t kept = 0;
    for (size_t i = 0; i < store->count; i++) {
        StoredSet set = store->sets[i];
        if (set.is_wanted) {
            set.is_wanted = false;
            store->sets[kept++] = set;
        } else {
            free(set.unwritten.bytes);
            store->is_tidy = false;
        }
    }
    store->count = kept;
}

// These include what a crash has left.
static void remove_other_files(const SetStore *store, const char *folder) {
    uv_fs_t request;
    uv_dirent_t entry;
    bool exists = uv_fs_scandir(NULL, &request, folder, 0, NULL) >= 0;
    while (exists && uv_fs_scandir_next(&request, &entry) == 0) {
        SetKey key;
        char path[MAX_PATH_BYTES];
        bool is_ours =
            strlen(entry.name) == KEY_DIGITS &&
            sodium_hex2bin(key.bytes, sizeof key, entry.name, KEY_DIGITS, NULL, NULL, NULL) == 0 &&
            find(store, &key);
        if (!is_ours && file_join(path, folder, entry.name) == 0) {
            file_remove(path);
        }
    }
    uv_fs_req_cleanup(&request);
    if (exists && store->count == 0) {
        uv_fs_rmdir(NULL, &request, folder, NULL);
        uv_fs_req_cleanup(&request);
    }
}

int set_store_save_state(SetStore *store, StateFile *file, const uint8_t *bytes, size_t size) {
    forget_unwanted(store);
    int set_error = store->lacks_memory ? UV_ENOMEM : 0;
    store->lacks_memory = false;
    int error = state_file_hold(file);
    char folder[MAX_PATH_BYTES];
    folder_of(file->path, folder);
    for (size_t i = 0; i < store->count && !error; i++) {
        int result = write_set(folder, &store->sets[i]);
        set_error = set_error ? set_error : result;
    }
    // Even without a set, the rooms and the unsaved scores are worth saving.
    error = error ? error : state_file_write(file, bytes, size);
    if (!error && !store->is_tidy) {
        remove_other_files(store, folder);
        store->is_tidy = true;
    }
    return error ? error : set_error;
}

void set_store_remove_all(const char *state_path) {
    char folder[MAX_PATH_BYTES];
    folder_of(state_path, folder);
    remove_other_files(&(SetStore){0}, folder);
}
