#include "client/screens/editor/drafts.h"

#include "common/base/text.h"
#include "common/levels/edit/draft.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define FOLDER "drafts"
#define ENDING ".draft"
#define CHECK_INTERVAL SECONDS(1)

enum {
    DRAFT_PATH_SIZE = MAX_PATH_BYTES + 64,
    DRAFT_START_SIZE = MAX_PATH_BYTES + 256, // all but the level file
    NO_REVISION = -1,
};

static void make_path(const App *app, const char *id, char path[DRAFT_PATH_SIZE]) {
    snprintf(path, DRAFT_PATH_SIZE, "%s" FOLDER "/%s", app->store.folder, id);
}

static FileSpan span_of(const char *text) {
    return (FileSpan){text, strlen(text)};
}

static PlatformError write_draft(const char *path, const SetFile *file, int level) {
    Draft draft = {time(NULL), level, file->digest, span_of(file->name), span_of(file->path), {0}};
    char *text = document_write(file->document, &draft.text.size);
    draft.text.start = text;
    size_t size;
    char *bytes = text ? draft_encode(&draft, &size) : NULL;
    PlatformError error = !bytes                  ? PLATFORM_NO_MEMORY
                          : size > MAX_DRAFT_SIZE ? PLATFORM_TOO_LARGE
                                                  : platform_save(path, bytes, size);
    free(text);
    free(bytes);
    return error;
}

void draft_keep(App *app, DraftKeeper *keeper, const SetFile *file, int level) {
    if (!set_file_is_modified(file) || !store_has_folder(&app->store)) {
        draft_drop(app, keeper);
        return;
    }
    if (!keeper->id[0]) {
        uint64_t number;
        platform_random(&number, sizeof number);
        snprintf(keeper->id, sizeof keeper->id, "%016" PRIx64 ENDING, number);
        keeper->revision = NO_REVISION;
    }
    bool is_current = keeper->revision == document_revision(file->document);
    if (is_current && app->now < keeper->check_at) {
        return;
    }
    keeper->check_at = app->now + CHECK_INTERVAL;
    char path[DRAFT_PATH_SIZE];
    make_path(app, keeper->id, path);
    if (is_current && !keeper->has_failed && platform_exists(path)) {
        return;
    }
    PlatformError error = write_draft(path, file, level);
    if (error && !keeper->has_failed) {
        ui_toast(app->ui, TONE_BAD, "Your changes would not survive a crash: %s. Save them soon.",
                 platform_error_text(error));
    }
    keeper->has_failed = error != PLATFORM_OK;
    keeper->revision = document_revision(file->document);
}

void draft_drop(App *app, DraftKeeper *keeper) {
    if (keeper->id[0]) {
        draft_remove(app, keeper->id);
    }
    *keeper = (DraftKeeper){0};
}

void draft_remove(App *app, const char *id) {
    char path[DRAFT_PATH_SIZE];
    make_path(app, id, path);
    platform_remove(path);
}

typedef struct DraftSearch {
    const App *app;
    const char *own_id, *path;
    FoundDraft *found;
    int count;
} DraftSearch;

static void add_in_order(DraftSearch *search, const FoundDraft *draft) {
    int place = search->count;
    search->count = SDL_min(search->count + 1, MAX_LISTED_DRAFTS);
    for (; place > 0 && search->found[place - 1].time < draft->time; place--) {
        if (place < MAX_LISTED_DRAFTS) {
            search->found[place] = search->found[place - 1];
        }
    }
    if (place < MAX_LISTED_DRAFTS) {
        search->found[place] = *draft;
    }
}

// One that cannot be read, as from a later release, is left alone.
static void consider(void *context, const char *id) {
    DraftSearch *search = context;
    const char *ending = strrchr(id, '.');
    if (!ending || strcmp(ending, ENDING) != 0 || strlen(id) >= DRAFT_ID_SIZE ||
        strcmp(id, search->own_id) == 0) {
        return;
    }
    char path[DRAFT_PATH_SIZE];
    make_path(search->app, id, path);
    uint8_t start[DRAFT_START_SIZE];
    Draft draft;
    if (!draft_decode(start, platform_peek(path, start, sizeof start), &draft) ||
        (search->path && (draft.path.size != strlen(search->path) ||
                          memcmp(draft.path.start, search->path, draft.path.size) != 0))) {
        return;
    }
    FoundDraft found = {.time = draft.time};
    SDL_strlcpy(found.id, id, sizeof found.id);
    text_clean(found.name, sizeof found.name, draft.name.start, draft.name.size);
    const struct tm *local = localtime(&(time_t){(time_t)draft.time});
    if (!local || strftime(found.when, sizeof found.when, "%d %b, %H:%M", local) == 0) {
        found.when[0] = '\0';
    }
    add_in_order(search, &found);
}

int drafts_find(App *app, const DraftKeeper *own, const char *path,
                FoundDraft found[MAX_LISTED_DRAFTS]) {
    DraftSearch search = {app, own->id, path, found, 0};
    if (store_has_folder(&app->store)) {
        char folder[DRAFT_PATH_SIZE];
        snprintf(folder, sizeof folder, "%s" FOLDER, app->store.folder);
        platform_list(folder, consider, &search);
    }
    return search.count;
}

bool draft_open(App *app, const char *id, SetFile *file, int *level, char error[LEVEL_ERROR_SIZE]) {
    char path[DRAFT_PATH_SIZE];
    make_path(app, id, path);
    FileContents contents = {0};
    PlatformError fault = platform_load(path, MAX_DRAFT_SIZE, &contents);
    snprintf(error, LEVEL_ERROR_SIZE, "%s", fault ? platform_error_text(fault) : "it is damaged");
    Draft draft;
    bool opened = !fault && draft_decode(contents.bytes, contents.size, &draft) &&
                  draft.path.size < sizeof file->path && set_file_read(file, "", draft.text, error);
    if (opened) {
        text_clean(file->name, sizeof file->name, draft.name.start, draft.name.size);
        memcpy(file->path, draft.path.start, draft.path.size);
        file->digest = draft.digest;
        file->saved_revision = NO_REVISION;
        *level = SDL_min(draft.level, document_count(file->document) - 1);
    }
    free(contents.bytes);
    return opened;
}
