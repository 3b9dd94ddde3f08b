#include "client/screens/editor/folder_list.h"

#include "client/profile/level_folder.h"
#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Listing {
    const FileAccess *files;
    FolderList *list;
} Listing;

bool folder_list_join(const FolderList *list, const char *name, char path[MAX_PATH_BYTES]) {
    const char *separator = strcmp(list->path, "/") == 0 ? "" : "/";
    return snprintf(path, MAX_PATH_BYTES, "%s%s%s", list->path, separator, name) < MAX_PATH_BYTES;
}

static void add(FolderList *list, EntryKind kind, const char *name) {
    if (list->count < MAX_FOLDER_ENTRIES && strlen(name) < ENTRY_NAME_SIZE) {
        FolderEntry *entry = &list->entries[list->count++];
        entry->kind = kind;
        SDL_strlcpy(entry->name, name, sizeof entry->name);
    }
}

static void add_found(void *context, const char *name) {
    const Listing *listing = context;
    char path[MAX_PATH_BYTES];
    if (name[0] == '.' || !folder_list_join(listing->list, name, path)) {
        return;
    }
    PathKind kind = listing->files ? listing->files->kind_of(path) : PATH_FILE;
    if (kind != PATH_OTHER) {
        add(listing->list, kind == PATH_FOLDER ? ENTRY_FOLDER : ENTRY_FILE, name);
    }
}

static int compare_entries(const void *left, const void *right) {
    const FolderEntry *a = left;
    const FolderEntry *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : text_compare(a->name, b->name);
}

void folder_list_read(App *app, FolderList *list, const char *path) {
    const FileAccess *files = app->services->files;
    char stored[MAX_PATH_BYTES];
    level_folder_path(&app->store, "", stored);
    stored[strlen(stored) - 1] = '\0'; // its last slash
    char real[MAX_PATH_BYTES];
    const char *own = files && files->resolve("", stored, real) ? real : stored;
    SDL_strlcpy(list->path, path ? path : own, sizeof list->path);
    list->is_own_sets = strcmp(list->path, own) == 0;
    list->count = 0;
    if (files) {
        if (list->is_own_sets) {
            add(list, ENTRY_HOME, "Home folder");
        } else {
            add(list, ENTRY_OWN_SETS, "Your sets");
            add(list, ENTRY_PARENT, "Up");
        }
    }
    platform_list(list->path, add_found, &(Listing){files, list});
    qsort(list->entries, (size_t)list->count, sizeof *list->entries, compare_entries);
}

bool folder_list_resolve(App *app, const FolderList *list, const char *typed,
                         char path[MAX_PATH_BYTES]) {
    const FileAccess *files = app->services->files;
    return files ? files->resolve(list->path, typed, path) : folder_list_join(list, typed, path);
}

void folder_list_follow(App *app, FolderList *list, const FolderEntry *entry) {
    char path[MAX_PATH_BYTES];
    if (entry->kind == ENTRY_OWN_SETS) {
        folder_list_read(app, list, NULL);
    } else if (entry->kind == ENTRY_FOLDER
                   ? folder_list_join(list, entry->name, path)
                   : folder_list_resolve(app, list, entry->kind == ENTRY_HOME ? "~" : "..", path)) {
        folder_list_read(app, list, path);
    }
}
