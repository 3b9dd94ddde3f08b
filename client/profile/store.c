#include "client/profile/store.h"
#include "common/base/text.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LOCK_FILE ".lock"

enum {
    MAX_PROBLEM_SIZE = 1024,
    STORE_PATH_SIZE = MAX_PATH_BYTES + 64, // a folder and a name are never cut
};

typedef struct JsonTarget {
    const StoredFile *file;
    void *value;
} JsonTarget;

static void report(Store *store, const char *format, ...) PRINTF_LIKE(2, 3);

static void report(Store *store, const char *format, ...) {
    char problem[MAX_PROBLEM_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    store->report(store->context, problem);
}

void json_refuse(JsonObject json, const char *name, const char *expected) {
    if (!json.fault[0]) {
        snprintf(json.fault, STORE_FAULT_SIZE, "\"%s\" must be %s", name, expected);
    }
}

static const cJSON *member(JsonObject json, const char *name, cJSON_bool (*is)(const cJSON *),
                           const char *expected) {
    const cJSON *item = cJSON_GetObjectItem(json.object, name);
    if (item && !is(item)) {
        json_refuse(json, name, expected);
        return NULL;
    }
    return item;
}

void json_bool(JsonObject json, const char *name, bool *value) {
    const cJSON *item = member(json, name, cJSON_IsBool, "true or false");
    if (item) {
        *value = cJSON_IsTrue(item);
    }
}

static const cJSON *number(JsonObject json, const char *name, double lowest, double highest) {
    char expected[64];
    snprintf(expected, sizeof expected, "a number from %.10g to %.10g", lowest, highest);
    const cJSON *item = member(json, name, cJSON_IsNumber, expected);
    if (item && !(item->valuedouble >= lowest && item->valuedouble <= highest)) {
        json_refuse(json, name, expected);
        return NULL;
    }
    return item;
}

void json_int(JsonObject json, const char *name, int32_t lowest, int32_t highest, int32_t *value) {
    const cJSON *item = number(json, name, lowest, highest);
    if (item) {
        *value = item->valueint;
    }
}

void json_float(JsonObject json, const char *name, float lowest, float highest, float *value) {
    const cJSON *item = number(json, name, lowest, highest);
    if (item) {
        *value = (float)item->valuedouble;
    }
}

void json_text(JsonObject json, const char *name, char *text, size_t capacity) {
    const cJSON *item = member(json, name, cJSON_IsString, "text");
    if (item) {
        text_copy(text, capacity, item->valuestring);
    }
}

JsonObject json_object(JsonObject json, const char *name) {
    return (JsonObject){member(json, name, cJSON_IsObject, "an object"), json.fault};
}

const cJSON *json_array(JsonObject json, const char *name) {
    return member(json, name, cJSON_IsArray, "a list");
}

static void make_path(const Store *store, const char *name, char path[STORE_PATH_SIZE]) {
    snprintf(path, STORE_PATH_SIZE, "%s%s", store->folder, name);
}

void store_lock(Store *store) {
    if (store->lock_depth++ == 0) {
        char path[STORE_PATH_SIZE];
        make_path(store, LOCK_FILE, path);
        store->lock_error =
            store_has_folder(store) ? platform_lock(path, &store->lock) : PLATFORM_NOT_FOUND;
    }
}

void store_unlock(Store *store) {
    assert(store->lock_depth > 0);
    if (--store->lock_depth == 0 && !store->lock_error) {
        platform_unlock(store->lock);
    }
}

// Other faults of the lock stop nothing, since some file systems have no locks.
static bool may_change(Store *store, const char *name) {
    assert(store->lock_depth > 0);
    if (store->lock_error == PLATFORM_BUSY) {
        report(store, "Could not change %s: another window is using %s and does not respond.", name,
               store->folder);
        return false;
    }
    return store_has_folder(store) && !store->read_only;
}

static void set_aside(Store *store, const char *name, const char *path, const char *fault) {
    if (!platform_exists(path)) {
        report(store, "Could not use %s in %s: %s.", name, store->folder, fault);
        return;
    }
    char aside[STORE_PATH_SIZE + 32];
    int number = 0;
    do {
        snprintf(aside, sizeof aside, "%s.damaged-%d", path, ++number);
    } while (platform_exists(aside));

    PlatformError error = platform_rename(path, aside);
    if (error) {
        store->read_only = true;
        report(store, "Could not use %s: %s. It could not be set aside (%s), so nothing is saved.",
               path, fault, platform_error_text(error));
    } else {
        report(store, "Could not use %s: %s. It was set aside as %s.damaged-%d in %s", name, fault,
               name, number, store->folder);
    }
}

bool store_read(Store *store, const char *name, StoreParser *parse, void *value) {
    char path[STORE_PATH_SIZE];
    char fault[STORE_FAULT_SIZE] = "";
    FileContents file = {0};
    make_path(store, name, path);
    // Without the lock, this could set aside a good file that another window has just saved.
    store_lock(store);
    PlatformError error =
        store_has_folder(store) ? platform_load(path, MAX_STORED_BYTES, &file) : PLATFORM_NOT_FOUND;
    if (!error) {
        parse(file, value, fault);
        free(file.bytes);
    } else if (error != PLATFORM_NOT_FOUND) {
        snprintf(fault, sizeof fault, "%s", platform_error_text(error));
    }
    if (fault[0]) {
        set_aside(store, name, path, fault);
    }
    store_unlock(store);
    return !error && !fault[0];
}

bool store_write(Store *store, const char *name, const char *text) {
    if (!may_change(store, name)) {
        return false;
    }
    char path[STORE_PATH_SIZE];
    make_path(store, name, path);
    PlatformError error = text ? platform_save(path, text, strlen(text)) : PLATFORM_NO_MEMORY;
    if (error) {
        report(store, "Could not save %s in %s: %s.", name, store->folder,
               platform_error_text(error));
    }
    return !error;
}

static int line_of(const char *text, const char *place) {
    int line = 1;
    for (; text < place; text++) {
        line += *text == '\n';
    }
    return line;
}

static void parse_json(FileContents file, void *context, char fault[STORE_FAULT_SIZE]) {
    const JsonTarget *target = context;
    const char *text = (const char *)file.bytes;
    const char *end = text;
    cJSON *root = cJSON_ParseWithOpts(text, &end, true);
    double version = cJSON_GetNumberValue(cJSON_GetObjectItem(root, "version"));
    if (!root) {
        snprintf(fault, STORE_FAULT_SIZE, "line %d is not valid JSON", line_of(text, end));
    } else if (version > STORE_VERSION) {
        snprintf(fault, STORE_FAULT_SIZE, "it comes from a later release");
    } else if (version != STORE_VERSION) {
        snprintf(fault, STORE_FAULT_SIZE, "it has no valid \"version\"");
    } else {
        target->file->read((JsonObject){root, fault}, target->value);
    }
    cJSON_Delete(root);
}

bool store_load(Store *store, const StoredFile *file, void *value) {
    return store_read(store, file->name, parse_json, &(JsonTarget){file, value});
}

bool store_save(Store *store, const StoredFile *file, const void *value) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", STORE_VERSION);
    file->write(root, value);
    char *text = cJSON_Print(root);
    bool saved = store_write(store, file->name, text);
    cJSON_free(text);
    cJSON_Delete(root);
    return saved;
}

void store_remove(Store *store, const StoredFile *file) {
    char path[STORE_PATH_SIZE];
    make_path(store, file->name, path);
    PlatformError error = may_change(store, file->name) ? platform_remove(path) : PLATFORM_OK;
    if (error) {
        report(store, "Could not remove %s in %s: %s.", file->name, store->folder,
               platform_error_text(error));
    }
}
