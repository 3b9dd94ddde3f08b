// The player's recent matches: recording them, and listing them.
#pragma once

#include "client/app/app.h"

enum {
    MAX_LISTED_MATCHES = 100, // with those that the player copied in
    RECENT_TEXT_SIZE = 256,
};

typedef struct Recorder Recorder;

// Records into "replays" in the player's folder. NULL, with a line in the log, if that cannot be
// written. The other calls accept NULL.
Recorder *recorder_open(const App *app);
void recorder_close(Recorder *recorder);

// Give it each scene that reaches the client's listener. It sees by itself where matches begin.
void recorder_add(Recorder *recorder, const Client *client, const Scene *scene);
// Call on leaving a room or a server.
void recorder_stop(Recorder *recorder);

typedef struct RecentMatch {
    char path[MAX_PATH_BYTES];
    char title[RECENT_TEXT_SIZE];   // "Duel · Arenas"
    char players[RECENT_TEXT_SIZE]; // "Player 1 vs Bot"
    char when[RECENT_TEXT_SIZE];    // in local time
} RecentMatch;

// Newest first, and then those that were not recorded here. Returns how many it stored. It reads
// the disk, so not for every frame.
int recent_matches(const App *app, RecentMatch *matches, int capacity);
