// The solo runs that the player left, kept in run.json as the room requests that resume them. There
// can be several, since each window may play its own.
#pragma once

#include "client/core/client.h"
#include "client/profile/store.h"

enum {
    MAX_SAVED_RUNS = 10, // beyond this, the one played longest ago is forgotten
};

typedef struct SavedRuns {
    int count;
    RoomRequest list[MAX_SAVED_RUNS]; // the latest first
} SavedRuns;

// A game for one on the built-in server, from the start.
RoomRequest solo_room_request(Mode mode);

void saved_runs_load(Store *store, SavedRuns *runs);

// `replaced` is the checkpoint that this window last saved or resumed from. The id alone would not
// do: another window may have resumed the same run and got further.
//
// A run that is still on its first level is saved only if no saved run has got further, and gives
// way to the next one that is saved.
void saved_run_save(Store *store, const RoomRequest *run, const Checkpoint *replaced);
void saved_run_remove(Store *store, const Checkpoint *checkpoint);
