// What the server must find again after a restart, as one block of bytes: its rooms, and the scores
// and bans that have not reached the database. docs/hosting.md describes the format.
#pragma once

#include "server/lobby/retry.h"
#include "server/lobby/server.h"

enum {
    STATE_VERSION = 1,
};

// All zeros has nothing to save.
typedef struct StateSaver {
    Retry retry;
    bool changed;    // set it to ask for a save soon; a match is saved every second anyway
    Micros saved_at; // when the latest save began
    uint8_t *bytes;
    size_t size, capacity;
} StateSaver;

void state_destroy(StateSaver *saver);
// Starts a save if one is due, and returns when to call again.
Micros state_update(Server *server);
