#include "client/desktop/files.h"

#include "common/os/level_folders.h"
#include "common/os/system.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAY_WRITE = 2, // W_OK, which Windows has no name for
    PERMISSIONS = 0777,
};

static void use_slashes(char *path) {
    for (char *at = strpbrk(path, PATH_SEPARATORS); at; at = strpbrk(at + 1, PATH_SEPARATORS)) {
        *at = '/';
    }
}

// Follows links and dots. A path that leads nowhere is left as it is.
static void make_real(char path[MAX_PATH_BYTES]) {
    uv_fs_t request;
    if (uv_fs_realpath(NULL, &request, path, NULL) == 0 && strlen(request.ptr) < MAX_PATH_BYTES) {
        snprintf(path, MAX_PATH_BYTES, "%s", (const char *)request.ptr);
        use_slashes(path);
    }
    uv_fs_req_cleanup(&request);
}

// 0 if there is nothing at the path.
static uint64_t mode_of(const char *path) {
    uv_fs_t request;
    uint64_t mode = uv_fs_stat(NULL, &request, path, NULL) == 0 ? request.statbuf.st_mode : 0;
    uv_fs_req_cleanup(&request);
    return mode;
}

static PathKind kind_of(const char *path) {
    uint64_t type = mode_of(path) & S_IFMT;
    return type == S_IFREG ? PATH_FILE : type == S_IFDIR ? PATH_FOLDER : PATH_OTHER;
}

static bool is_absolute(const char *path) {
    bool has_drives = strchr(PATH_SEPARATORS, '\\') != NULL;
    return path[0] == '/' || (has_drives && path[0] && path[1] == ':');
}

// A file keeps its own name even if it is a link, since that is the set's name.
static bool resolve(const char *folder, const char *typed, char path[MAX_PATH_BYTES]) {
    char given[MAX_PATH_BYTES];
    if (file_read_typed_path(given, typed) != 0) {
        return false;
    }
    use_slashes(given);
    if (is_absolute(given)) {
        memcpy(path, given, sizeof given);
    } else if (file_join(path, folder[0] ? folder : ".", given) != 0) {
        return false;
    }
    use_slashes(path);
    char *slash = strrchr(path, '/');
    if (kind_of(path) == PATH_FOLDER) {
        make_real(path);
    } else if (slash && slash > path) {
        char parent[MAX_PATH_BYTES];
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - path + 1), path);
        snprintf(given, sizeof given, "%s", slash + 1);
        make_real(parent);
        const char *separator = parent[strlen(parent) - 1] == '/' ? "" : "/";
        return snprintf(path, MAX_PATH_BYTES, "%s%s%s", parent, separator, given) < MAX_PATH_BYTES;
    }
    return true;
}

static int create(char path[MAX_PATH_BYTES], const void *bytes, size_t size) {
    char *slash = strrchr(path, '/');
    if (slash && slash > path) {
        *slash = '\0';
        file_make_folder(path); // if this fails, so does the write
        *slash = '/';
    }
    return file_write_atomic(path, bytes, size, FILE_PUBLIC);
}

static const char *replace(const char *path, const void *bytes, size_t size) {
    char target[MAX_PATH_BYTES];
    snprintf(target, sizeof target, "%s", path);
    make_real(target);
    uint64_t mode = mode_of(target);
    if (mode != 0 && (mode & S_IFMT) != S_IFREG) {
        return "it is not an ordinary file";
    }
    // Renaming over a file would succeed even if it is read-only.
    uv_fs_t request;
    int error = mode != 0 ? uv_fs_access(NULL, &request, target, MAY_WRITE, NULL) : 0;
    if (mode != 0) {
        uv_fs_req_cleanup(&request);
    }
    if (!error) {
        error = mode != 0 ? file_write_atomic(target, bytes, size, (int)(mode & PERMISSIONS))
                          : create(target, bytes, size);
    }
    return error ? uv_strerror(error) : NULL;
}

static Catalog *load_sets(void) {
    return level_folders_load(NULL, 0, true);
}

const FileAccess DESKTOP_FILES = {resolve, kind_of, replace, load_sets};
