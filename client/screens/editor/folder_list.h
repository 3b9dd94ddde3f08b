// What a folder holds, in order, for choosing a file without a dialog of the system's.
#pragma once

#include "client/app/app.h"

enum {
    MAX_FOLDER_ENTRIES = 2000, // any more can still be typed
    ENTRY_NAME_SIZE = 256,
};

// In the order in which they are listed.
typedef enum EntryKind {
    ENTRY_OWN_SETS,
    ENTRY_HOME,
    ENTRY_PARENT,
    ENTRY_FOLDER,
    ENTRY_FILE,
} EntryKind;

typedef struct FolderEntry {
    EntryKind kind;
    char name[ENTRY_NAME_SIZE]; // any bytes
} FolderEntry;

typedef struct FolderList {
    char path[MAX_PATH_BYTES];
    bool is_own_sets; // the player's folder of sets, which is the only one in a browser
    int count;
    FolderEntry entries[MAX_FOLDER_ENTRIES];
} FolderList;

// With NULL it lists the player's own sets. Hidden files are left out.
void folder_list_read(App *app, FolderList *list, const char *path);
// The path that a player means by `typed` while this folder is shown. False if it is too long.
bool folder_list_resolve(App *app, const FolderList *list, const char *typed,
                         char path[MAX_PATH_BYTES]);
// Shows the folder that an entry leads to.
void folder_list_follow(App *app, FolderList *list, const FolderEntry *entry);
bool folder_list_join(const FolderList *list, const char *name, char path[MAX_PATH_BYTES]);
