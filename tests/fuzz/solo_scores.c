#include "tests/fuzz/solo_scores.h"

#include "client/web/scores.h"
#include "tests/fuzz/script.h"

#include <string.h>

static FileContents stored;

static FileContents copy_of(const void *bytes, size_t size) {
    FileContents copy = {calloc(size + 1, 1), size};
    REQUIRE(copy.bytes != NULL);
    memcpy(copy.bytes, bytes, size);
    return copy;
}

PlatformError platform_load(const char *path, size_t limit, FileContents *contents) {
    (void)path, (void)limit;
    *contents = copy_of(stored.bytes, stored.size);
    return PLATFORM_OK;
}

PlatformError platform_save(const char *path, const void *bytes, size_t size) {
    (void)path;
    free(stored.bytes);
    stored = copy_of(bytes, size);
    return PLATFORM_OK;
}

// So a damaged file is reported, and left for the next save to replace.
bool platform_exists(const char *path) {
    (void)path;
    return false;
}

PlatformError platform_rename(const char *from, const char *to) {
    (void)from, (void)to;
    return PLATFORM_DENIED;
}

PlatformError platform_remove(const char *path) {
    (void)path;
    return PLATFORM_DENIED;
}

PlatformError platform_lock(const char *path, int *lock) {
    (void)path;
    *lock = 0;
    return PLATFORM_OK;
}

void platform_unlock(int lock) {
    (void)lock;
}

static void count_problem(void *context, const char *problem) {
    (void)problem;
    ++*(int *)context;
}

void solo_scores_check(const char *text) {
    int problems = 0;
    Store store = {.folder = "/", .report = count_problem, .context = &problems};
    platform_save("", text, strlen(text));
    MatchRecord run = {
        .mode = MODE_COOP, .set = "Voyage", .team_size = 1, .rules_version = 1, .score = INT32_MAX};
    Placing placing;
    REQUIRE(solo_scores_add(&store, &run, &placing));

    problems = 0;
    ScoreTable table = {.query = {.set = "Voyage", .team_size = 1, .rules_version = 1}};
    solo_scores_read(&store, &table);
    REQUIRE(problems == 0 && table.count > 0 && table.rows[0].score == run.score);
}
