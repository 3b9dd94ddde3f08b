#include "client/profile/store.h"
#include "common/base/text.h"
#include "common/os/file_lock.h"
#include "common/os/log.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LOCK_FILE ".lock"

static void report(Store *store, const char *format, ...) PRINTF_LIKE(2, 3);

static void report(Store *store, const char *format, ...) {
    char problem[MAX_LOG_MESSAGE];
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
        text_clean(text, capacity, item->valuestring, strlen(item->valuestring));
    }
}

JsonObject json_object(JsonObject json, const char *name) {
    return (JsonObject){member(json, name, cJSON_IsObject, "an object"), json.fault};
}

const cJSON *json_array(JsonObject json, const char *name) {
    return member(json, name, cJSON_IsArray, "a list");
}

void store_lock(Store *store) {
    if (store->lock_depth++ == 0) {
        char path[MAX_PATH_BYTES];
        int error = file_join(path, store->folder, LOCK_FILE);
        int lock = error;
        bool is_busy = !error && platform_lock(path, &lock) == PLATFORM_BUSY;
        store->lock = is_busy ? UV_EBUSY : lock;
    }
}

void store_unlock(Store *store) {
    assert(store->lock_depth > 0);
    if (--store->lock_depth == 0 && store->lock >= 0) {
        file_unlock(store->lock);
    }
}

// Other faults of the lock stop nothing, since some file systems have no locks.
static bool may_change(Store *store, const char *name) {
    assert(store->lock_depth > 0);
    if (store->lock == UV_EBUSY) {
        report(store, "Could not change %s: another window is using %s and does not respond.", name,
               store->folder);
        return false;
    }
    return !store->read_only;
}

bool store_set_aside(Store *store, const char *name, const char *fault) {
    char path[MAX_PATH_BYTES];
    char aside[MAX_PATH_BYTES + 32];
    int error = file_join(path, store->folder, name);
    if (error || !file_exists(path)) {
        report(store, "Could not use %s in %s: %s.", name, store->folder, fault);
        return false;
    }
    int number = 0;
    do {
        snprintf(aside, sizeof aside, "%s.damaged-%d", path, ++number);
    } while (file_exists(aside));

    uv_fs_t request;
    error = uv_fs_rename(NULL, &request, path, aside, NULL);
    uv_fs_req_cleanup(&request);
    if (error) {
        store->read_only = true;
        report(store, "Could not use %s: %s. It could not be set aside (%s), so nothing is saved.",
               path, fault, uv_strerror(error));
        return false;
    }
    report(store, "Could not use %s: %s. It was set aside as %s.damaged-%d in %s", name, fault,
           name, number, store->folder);
    return true;
}

static int line_of(const char *text, const char *place) {
    int line = 1;
    for (; text < place; text++) {
        line += *text == '\n';
    }
    return line;
}

static void parse(const char *text, const StoredFile *file, void *value, char *fault) {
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
        file->read((JsonObject){root, fault}, value);
    }
    cJSON_Delete(root);
}

static bool load(Store *store, const StoredFile *file, void *value) {
    char path[MAX_PATH_BYTES];
    char fault[STORE_FAULT_SIZE] = "";
    FileContents contents;
    int error = file_join(path, store->folder, file->name);
    error = error ? error : file_read(path, MAX_STORED_BYTES, &contents);
    if (error == UV_ENOENT) {
        return false;
    }
    if (error) {
        snprintf(fault, sizeof fault, "%s", uv_strerror(error));
    } else {
        parse((const char *)contents.bytes, file, value, fault);
        free(contents.bytes);
    }
    if (fault[0]) {
        store_set_aside(store, file->name, fault);
    }
    return !fault[0];
}

bool store_load(Store *store, const StoredFile *file, void *value) {
    // Or it might set aside the good file that another window has just put in a damaged one's
    // place.
    store_lock(store);
    bool loaded = load(store, file, value);
    store_unlock(store);
    return loaded;
}

bool store_save(Store *store, const StoredFile *file, const void *value) {
    if (!may_change(store, file->name)) {
        return false;
    }
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", STORE_VERSION);
    file->write(root, value);
    char *text = cJSON_Print(root);
    char path[MAX_PATH_BYTES];
    int error = text ? file_join(path, store->folder, file->name) : UV_ENOMEM;
    error = error ? error : file_write_atomic(path, text, strlen(text), FILE_PRIVATE);
    if (error) {
        report(store, "Could not save %s in %s: %s.", file->name, store->folder,
               uv_strerror(error));
    }
    cJSON_free(text);
    cJSON_Delete(root);
    return !error;
}

void store_remove(Store *store, const StoredFile *file) {
    char path[MAX_PATH_BYTES];
    if (!may_change(store, file->name)) {
        return;
    }
    int error = file_join(path, store->folder, file->name);
    error = error ? error : file_remove(path);
    if (error) {
        report(store, "Could not remove %s in %s: %s.", file->name, store->folder,
               uv_strerror(error));
    }
}
