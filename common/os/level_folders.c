#include "common/os/level_folders.h"
#include "common/base/macros.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/os/log.h"
#include "common/os/system.h"

static const char *const SYSTEM_FOLDERS[] = {
    "games/lbreakouthd/levels",
    "games/lbreakout2/levels",
    "lbreakouthd/levels",
    "lbreakout2/levels",
};

// Where the two games' editors save.
static const char *const HOME_FOLDERS[] = {
    ".lbreakouthd/levels",
    ".lgames/lbreakout2-levels",
};

// A missing folder or a repeated name is worth a warning only if someone asked for that folder.
typedef enum Origin {
    ORIGIN_ASKED_FOR,
    ORIGIN_INSTALLED,
} Origin;

void level_source_open(LevelSource *source, const char *path) {
    *source = (LevelSource){0};
    level_file_set_name(path, source->name);
    int error = file_read(path, MAX_LEVEL_FILE_SIZE, &source->contents);
    if (error == UV_EFBIG) {
        snprintf(source->file.error, LEVEL_ERROR_SIZE, "a level file holds at most %d MiB",
                 MAX_LEVEL_FILE_SIZE / (1024 * 1024));
    } else if (error) {
        snprintf(source->file.error, LEVEL_ERROR_SIZE, "cannot read it: %s", uv_strerror(error));
    } else {
        source->file = level_file_open(source->contents.bytes, source->contents.size);
    }
}

void level_source_close(LevelSource *source) {
    free(source->contents.bytes);
    source->contents = (FileContents){0};
}

static void load_file(Catalog *catalog, const char *path, Origin origin) {
    char name[SET_NAME_SIZE];
    level_file_set_name(path, name);
    if (catalog_find(catalog, name)) {
        log_write(origin == ORIGIN_ASKED_FOR ? LOG_WARNING : LOG_DEBUG, "levels",
                  "skipped %s: there is already a set named %s", path, name);
        return;
    }
    LevelSource source;
    level_source_open(&source, path);
    LevelSet set = level_file_read_set(&source.file, name);
    if (source.file.error[0]) {
        log_write(LOG_WARNING, "levels", "skipped %s: %s", path, source.file.error);
    } else if (set.level_count == 0) {
        log_write(LOG_WARNING, "levels", "skipped %s: no level has a breakable brick", path);
    } else if (!catalog_add(catalog, &set)) {
        log_write(LOG_WARNING, "levels", "skipped %s: it has no name, or %d sets are loaded", path,
                  MAX_CATALOG_SETS);
    }
    level_source_close(&source);
}

// Folders are passed over, and so are pipes and devices, which could block for ever. A broken link
// is not, so that it gets reported.
static bool may_be_set(const char *path) {
    uv_fs_t request;
    bool may =
        uv_fs_stat(NULL, &request, path, NULL) < 0 || (request.statbuf.st_mode & S_IFMT) == S_IFREG;
    uv_fs_req_cleanup(&request);
    return may;
}

// Hidden files and backups are no sets. Nor is a key, which the report of a fault would quote.
static bool is_passed_over(const char *name) {
    const char *extension = strrchr(name, '.');
    return name[0] == '.' || name[strlen(name) - 1] == '~' ||
           (extension && strcmp(extension, ".key") == 0);
}

static void load_folder(Catalog *catalog, const char *folder, Origin origin) {
    uv_fs_t request;
    int result = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    if (result == UV_ENOTDIR && may_be_set(folder) && origin == ORIGIN_ASKED_FOR) {
        load_file(catalog, folder, origin);
    } else if (result < 0 && origin == ORIGIN_ASKED_FOR) {
        log_write(LOG_WARNING, "levels", "cannot list %s: %s", folder, uv_strerror(result));
    }
    uv_dirent_t entry;
    while (result >= 0 && uv_fs_scandir_next(&request, &entry) == 0) {
        char path[MAX_PATH_BYTES];
        if (!is_passed_over(entry.name) && file_join(path, folder, entry.name) == 0 &&
            may_be_set(path)) {
            load_file(catalog, path, origin);
        }
    }
    uv_fs_req_cleanup(&request);
}

static void load_below(Catalog *catalog, const char *root, const char *const *folders,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        char folder[MAX_PATH_BYTES];
        if (root[0] && file_join(folder, root, folders[i]) == 0) {
            load_folder(catalog, folder, ORIGIN_INSTALLED);
        }
    }
}

static void load_installed(Catalog *catalog) {
    char root[MAX_PATH_BYTES];
    const char *roots = getenv("XDG_DATA_DIRS");
    roots = roots && *roots ? roots : SHARED_DATA_FOLDERS;
    while (*roots) {
        size_t length = strcspn(roots, LIST_SEPARATOR);
        snprintf(root, sizeof root, "%.*s", (int)length, roots);
        load_below(catalog, root, SYSTEM_FOLDERS, COUNT_OF(SYSTEM_FOLDERS));
        roots += length + (roots[length] != '\0');
    }
    size_t size = sizeof root;
    if (uv_os_homedir(root, &size) == 0) {
        load_below(catalog, root, HOME_FOLDERS, COUNT_OF(HOME_FOLDERS));
    }
}

Catalog *level_folders_load(const char *const *folders, int count, bool installed) {
    Catalog *catalog = catalog_create();
    if (!catalog) {
        return NULL;
    }
    for (int i = 0; i < count; i++) {
        char path[MAX_PATH_BYTES];
        bool understood = file_read_typed_path(path, folders[i]) == 0;
        load_folder(catalog, understood ? path : folders[i], ORIGIN_ASKED_FOR);
    }
    if (installed) {
        load_installed(catalog);
    }
    return catalog;
}
