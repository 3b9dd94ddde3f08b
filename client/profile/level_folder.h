// The player's own level sets: the files in `levels/` in their folder, and any that they name.
#pragma once

#include "client/profile/store.h"
#include "common/levels/own_set.h"

enum {
    MAX_LISTED_SETS = 256,
    FILE_NAME_SIZE = 256,
};

typedef struct SetFiles {
    int count;
    char names[MAX_LISTED_SETS][FILE_NAME_SIZE]; // sorted
} SetFiles;

// Leaves out hidden files and backups.
void level_folder_list(const Store *store, SetFiles *files);
void level_folder_path(const Store *store, const char *name, char path[MAX_PATH_BYTES]);

// From any path. NULL, with the cause in `error`, if it cannot be read or played.
OwnSet *level_file_load(const char *path, char error[LEVEL_ERROR_SIZE]);
// The same, for a mode other than the one that its name gives.
OwnSet *level_file_load_as(const char *path, Mode mode, char error[LEVEL_ERROR_SIZE]);

// A file name that is safe on every system, whatever the set is called, and that gives its mode.
// With `copy` above 1 it is numbered.
void level_file_safe_name(const OwnSet *set, int copy, char name[FILE_NAME_SIZE]);
// Saves under the first such name that is free, unless one of them holds the same text already.
PlatformError level_folder_add(Store *store, const OwnSet *set, char path[MAX_PATH_BYTES]);
