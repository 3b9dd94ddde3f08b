#define _XOPEN_SOURCE 700
#include "tests/unit/scratch.h"

#include "common/os/file.h"

#include <ftw.h>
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
    bool made = scratch && uv_os_tmpdir(scratch->path, &size) == 0 &&
                file_join(scratch->folder, scratch->path, "breakout-XXXXXX") == 0 &&
                mkdtemp(scratch->folder);
    return made ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int scratch_remove(void **state) {
    Scratch *scratch = *state;
    int result = nftw(scratch->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(scratch);
    return result;
}

const char *scratch_path(void **state, const char *name) {
    Scratch *scratch = *state;
    assert_int_equal(file_join(scratch->path, scratch->folder, name), 0);
    return scratch->path;
}
