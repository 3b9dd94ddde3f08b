// The text of the rooms' own level sets, one file each, in a folder beside the state file. A set is
// written once, however often the state is, and is removed after the first state that lacks it.
//
// It belongs to the core's thread until a state is handed to the writer, and then to the writer
// until that state is confirmed.
#pragma once

#include "server/service/state_file.h"

typedef struct StoredSet {
    SetKey key;
    FileContents unwritten; // or NULL
    bool is_written;
    bool is_wanted; // by the state that is saved next
} StoredSet;

// All zeros is empty.
typedef struct SetStore {
    StoredSet *sets; // in the order of their keys
    size_t count, capacity;
    bool lacks_memory;
    bool is_tidy; // the folder holds no other files
} SetStore;

void set_store_destroy(SetStore *store);

// For the core's `keep_set` hook. It copies the text unless that is written already.
void set_store_keep(SetStore *store, const SetKey *key, const uint8_t *text, size_t size);
// The rest block.
bool set_store_load(SetStore *store, const StateFile *file, const SetKey *key, uint8_t *text,
                    size_t size);

// Saves a state, after the sets that were kept for it. Returns 0 or a libuv error.
int set_store_save_state(SetStore *store, StateFile *file, const uint8_t *bytes, size_t size);
// For a state file that has been removed.
void set_store_remove_all(const char *state_path);
