// common/platform/platform.h on libuv. The log is in log.c.
#include "common/platform/platform.h"

#include "common/os/file.h"
#include "common/os/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Micros platform_now(void) {
    return (Micros)(uv_hrtime() / 1000);
}

void platform_random(void *bytes, size_t size) {
    if (uv_random(NULL, NULL, bytes, size, 0, NULL) != 0) {
        abort(); // going on would make keys that can be guessed
    }
}

static PlatformError translate(int error) {
    switch (error) {
    case 0:
        return PLATFORM_OK;
    case UV_ENOENT:
        return PLATFORM_NOT_FOUND;
    case UV_EFBIG:
        return PLATFORM_TOO_LARGE;
    case UV_EBUSY:
        return PLATFORM_BUSY;
    case UV_EACCES:
    case UV_EPERM:
        return PLATFORM_DENIED;
    case UV_EROFS:
        return PLATFORM_READ_ONLY;
    case UV_ENOSPC:
        return PLATFORM_FULL;
    case UV_EISDIR:
        return PLATFORM_IS_FOLDER;
    case UV_ENOTDIR:
    case UV_ENAMETOOLONG:
        return PLATFORM_BAD_PATH;
    case UV_ENOMEM:
        return PLATFORM_NO_MEMORY;
    default:
        log_write(LOG_WARNING, "files", "the system reports: %s", uv_strerror(error));
        return PLATFORM_IO_ERROR;
    }
}

PlatformError platform_load(const char *path, size_t limit, FileContents *contents) {
    return translate(file_read(path, limit, contents));
}

size_t platform_peek(const char *path, uint8_t *bytes, size_t capacity) {
    int count = file_read_part(path, 0, bytes, capacity);
    return count > 0 ? (size_t)count : 0;
}

PlatformError platform_save(const char *path, const void *bytes, size_t size) {
    int error = file_write_atomic(path, bytes, size, FILE_PRIVATE);
    size_t length = strlen(path);
    while (length > 0 && !strchr(PATH_SEPARATORS, path[length - 1])) {
        length--;
    }
    if (error == UV_ENOENT && length > 0) {
        char folder[MAX_PATH_BYTES];
        snprintf(folder, sizeof folder, "%.*s", (int)length, path);
        error = file_make_private_folder(folder);
        error = error ? error : file_write_atomic(path, bytes, size, FILE_PRIVATE);
    }
    return translate(error);
}

bool platform_exists(const char *path) {
    return file_exists(path);
}

PlatformError platform_rename(const char *from, const char *to) {
    return translate(file_rename(from, to));
}

PlatformError platform_remove(const char *path) {
    return translate(file_remove(path));
}

void platform_list(const char *folder, void (*found)(void *context, const char *name),
                   void *context) {
    uv_fs_t request;
    uv_dirent_t entry;
    bool listed = uv_fs_scandir(NULL, &request, folder, 0, NULL) > 0;
    while (listed && uv_fs_scandir_next(&request, &entry) == 0) {
        found(context, entry.name);
    }
    uv_fs_req_cleanup(&request);
}

PlatformError platform_lock(const char *path, int *lock) {
    Micros deadline = platform_now() + SECONDS(LOCK_WAIT_SECONDS);
    while ((*lock = file_try_lock(path)) == UV_EBUSY && platform_now() < deadline) {
        uv_sleep(1);
    }
    return translate(*lock < 0 ? *lock : 0);
}

void platform_unlock(int lock) {
    file_close(lock);
}
