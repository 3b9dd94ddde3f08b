// The player's files: JSON with a version, replaced atomically. A file that cannot be understood
// is reported and set aside under another name, never overwritten.
//
// Several windows may share the folder. So a window never saves what it loaded earlier: it locks
// the store, loads the file, makes its one change, saves and unlocks.
#pragma once

#include "common/platform/platform.h"

#include <cjson/cJSON.h>
#include <stdbool.h>

enum {
    STORE_VERSION = 1,
    MAX_STORED_BYTES = 1 << 20,
    STORE_FAULT_SIZE = 160,
};

typedef struct Store {
    char folder[MAX_PATH_BYTES]; // it ends in a separator; if it is empty, nothing is kept
    bool read_only; // a damaged file could not be set aside, so saving might destroy it
    void (*report)(void *context, const char *problem);
    void *context;
    int lock_depth;
    PlatformError lock_error; // while `lock_depth` is above 0
    int lock;
} Store;

static inline bool store_has_folder(const Store *store) {
    return store->folder[0] != '\0';
}

// Keeps other windows from changing the files. The calls nest. If another window will not let go,
// loading works and saving fails.
void store_lock(Store *store);
void store_unlock(Store *store);

// One JSON object being read. A missing member leaves its value as it was, which is how later
// releases add members. The first wrong one is described in `fault`, so a reader checks nothing.
typedef struct JsonObject {
    const cJSON *object;
    char *fault;
} JsonObject;

void json_refuse(JsonObject json, const char *name, const char *expected);
void json_bool(JsonObject json, const char *name, bool *value);
void json_int(JsonObject json, const char *name, int32_t lowest, int32_t highest, int32_t *value);
void json_float(JsonObject json, const char *name, float lowest, float highest, float *value);
void json_text(JsonObject json, const char *name, char *text, size_t capacity);
JsonObject json_object(JsonObject json, const char *name);
// NULL if it is missing.
const cJSON *json_array(JsonObject json, const char *name);

typedef struct StoredFile {
    const char *name;
    void (*read)(JsonObject json, void *value);
    void (*write)(cJSON *object, const void *value);
} StoredFile;

// False if there is no usable file, in which case `value` may be partly read.
bool store_load(Store *store, const StoredFile *file, void *value);
// Both need the lock, and report a failure.
bool store_save(Store *store, const StoredFile *file, const void *value);
void store_remove(Store *store, const StoredFile *file);

// The same for a file that is not JSON. A parser leaves `fault` empty if all is well.
typedef void StoreParser(FileContents file, void *value, char fault[STORE_FAULT_SIZE]);
bool store_read(Store *store, const char *name, StoreParser *parse, void *value);
bool store_write(Store *store, const char *name, const char *text);
