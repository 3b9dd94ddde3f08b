// Keeps unsaved work in the player's folder, so that it outlives a crash or a closed tab.
//
// Each window writes a file of its own. Nothing tells a crashed window's draft from a running
// one's, so a window writes its draft again if another has taken it away.
#pragma once

#include "client/screens/editor/set_file.h"

enum {
    MAX_LISTED_DRAFTS = 32, // the newest; the others show once these are gone
    DRAFT_ID_SIZE = 32,
};

// Starts zeroed.
typedef struct DraftKeeper {
    char id[DRAFT_ID_SIZE]; // empty while there is no draft
    int64_t revision;       // that was last written
    Micros check_at;
    bool has_failed;
} DraftKeeper;

// Makes the draft match the set: written if it is modified, and otherwise gone. Call it often.
void draft_keep(App *app, DraftKeeper *keeper, const SetFile *file, int level);
void draft_drop(App *app, DraftKeeper *keeper);

typedef struct FoundDraft {
    char id[DRAFT_ID_SIZE];
    char name[SET_NAME_SIZE];
    char when[32];
    int64_t time;
} FoundDraft;

// The drafts of other windows, the newest first. With a `path`, only those of that file.
int drafts_find(App *app, const DraftKeeper *own, const char *path,
                FoundDraft found[MAX_LISTED_DRAFTS]);
// Opens it as a modified set, and leaves the draft where it is.
bool draft_open(App *app, const char *id, SetFile *file, int *level, char error[LEVEL_ERROR_SIZE]);
void draft_remove(App *app, const char *id);
