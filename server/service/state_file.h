// The file in which one process keeps its rooms and unsaved writes: rooms/NAME.state in the data
// folder. The process holds NAME.lock while it runs. If a live process has the name, as with two
// containers that use one port, it takes the next free slot: NAME+1, NAME+2 and so on.
//
// Every call blocks, and a StateFile belongs to one thread at a time.
#pragma once

#include "common/os/file.h"
#include "server/lobby/server.h"

enum {
    MAX_STATE_SLOTS = 256,
    STATE_NAME_SIZE = 96,
    // Nobody comes back for a file that has been unlocked and untouched for this long.
    STATE_ABANDONED_SECONDS = 600,
};

typedef struct StateFile {
    char folder[MAX_PATH_BYTES];
    char name[STATE_NAME_SIZE];
    int slot;
    char path[MAX_PATH_BYTES], lock_path[MAX_PATH_BYTES];
    bool locked;
    uv_file lock;
    bool may_replace; // whatever is at `path` has been restored, or was written by us
} StateFile;

// Takes a record in. Returns NULL, or a phrase that names the fault.
typedef const char *(*StateRestorer)(void *context, const uint8_t *bytes, size_t size);

// Takes a slot and restores what it holds. A file that cannot be restored is logged and set aside.
// A slot that cannot be locked now is tried again by each write.
void state_file_open(StateFile *file, const char *data_folder, const char *name,
                     StateRestorer restore, void *context);
// Gives up the slot, and leaves the record. Accepts a zeroed StateFile.
void state_file_close(StateFile *file);

// Makes sure of the slot, which may change `path`. Returns 0 or a libuv error.
int state_file_hold(StateFile *file);
// Replaces the record atomically, or with `size` 0 removes it. Returns 0 or a libuv error.
int state_file_write(StateFile *file, const uint8_t *bytes, size_t size);
// Marks the record as in use. False if it or its lock has gone, so that it must be written again.
bool state_file_touch(const StateFile *file);

// Opens each abandoned file in the data folder in turn, and deletes drafts that crashes left. Once
// `restore` has taken a record, `finish` says whether the file may go. If not, the search ends.
void state_file_adopt_abandoned(const char *data_folder, StateRestorer restore,
                                bool (*finish)(void *context, const char *path), void *context);
