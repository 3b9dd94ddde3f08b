#include "tests/unit/scratch.h"

#include "common/os/file.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Scratch {
    char folder[MAX_PATH_BYTES];
    char path[MAX_PATH_BYTES];
} Scratch;

int scratch_make(void **state) {
    Scratch *scratch = malloc(sizeof *scratch);
    *state = scratch;
    size_t size = sizeof scratch->path;
    // The name shows that paths in any script work.
    if (!scratch || uv_os_tmpdir(scratch->path, &size) != 0 ||
        file_join(scratch->folder, scratch->path, "breakout Übung 林 XXXXXX") != 0) {
        return -1;
    }
    uv_fs_t request;
    int error = uv_fs_mkdtemp(NULL, &request, scratch->folder, NULL);
    if (!error) {
        snprintf(scratch->folder, sizeof scratch->folder, "%s", request.path);
    }
    uv_fs_req_cleanup(&request);
    return error;
}

static void remove_entry(void *folder, const char *name) {
    char path[MAX_PATH_BYTES];
    if (file_join(path, folder, name) == 0 && file_remove(path) != 0) {
        scratch_remove_folder(path);
    }
}

int scratch_remove_folder(const char *path) {
    platform_list(path, remove_entry, (char *)path);
    uv_fs_t request;
    int error = uv_fs_rmdir(NULL, &request, path, NULL);
    uv_fs_req_cleanup(&request);
    return error;
}

int scratch_remove(void **state) {
    Scratch *scratch = *state;
    int error = scratch_remove_folder(scratch->folder);
    free(scratch);
    return error;
}

const char *scratch_path(void **state, const char *name) {
    Scratch *scratch = *state;
    assert_int_equal(file_join(scratch->path, scratch->folder, name), 0);
    return scratch->path;
}
