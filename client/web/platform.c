// common/platform/platform.h in a browser.
#include "common/platform/platform.h"

#include "client/web/page.h"

#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LOG_LINE_SIZE = 1024,
};

Micros platform_now(void) {
    return (Micros)(page_milliseconds() * 1000);
}

void platform_random(void *bytes, size_t size) {
    randombytes_buf(bytes, size);
}

void log_write(LogLevel level, const char *topic, const char *format, ...) {
    if (level == LOG_DEBUG) {
        return;
    }
    char line[LOG_LINE_SIZE];
    int start = snprintf(line, sizeof line, "%s: ", topic);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + start, sizeof line - start, format, arguments);
    va_end(arguments);
    page_log(level >= LOG_WARNING, line);
}

PlatformError platform_load(const char *path, size_t limit, FileContents *contents) {
    int size = page_file_size(path);
    if (size < 0) {
        return PLATFORM_NOT_FOUND;
    }
    if ((size_t)size > limit) {
        return PLATFORM_TOO_LARGE;
    }
    uint8_t *bytes = calloc((size_t)size + 1, 1);
    if (!bytes) {
        return PLATFORM_NO_MEMORY;
    }
    *contents = (FileContents){bytes, page_file_read(path, bytes, size)};
    return PLATFORM_OK;
}

size_t platform_peek(const char *path, uint8_t *bytes, size_t capacity) {
    return page_file_read(path, bytes, capacity);
}

PlatformError platform_save(const char *path, const void *bytes, size_t size) {
    return page_file_write(path, bytes, size) ? PLATFORM_OK : PLATFORM_FULL;
}

bool platform_exists(const char *path) {
    return page_file_size(path) >= 0;
}

PlatformError platform_rename(const char *from, const char *to) {
    FileContents file;
    PlatformError error = platform_load(from, SIZE_MAX, &file);
    if (!error) {
        error = platform_save(to, file.bytes, file.size);
        free(file.bytes);
    }
    return error ? error : platform_remove(from);
}

PlatformError platform_remove(const char *path) {
    if (!platform_exists(path)) {
        return PLATFORM_NOT_FOUND;
    }
    page_file_remove(path);
    return PLATFORM_OK;
}

void platform_list(const char *folder, void (*found)(void *context, const char *name),
                   void *context) {
    char *names = page_file_list(folder);
    char *rest = names;
    for (const char *name; (name = strtok_r(rest, "\n", &rest));) {
        found(context, name);
    }
    free(names);
}

// A page cannot wait for a lock. A change is loaded, made and saved without yielding, and only the
// tab in front makes any.
PlatformError platform_lock(const char *path, int *lock) {
    (void)path;
    *lock = 0;
    return PLATFORM_OK;
}

void platform_unlock(int lock) {
    (void)lock;
}
