// Records matches into a folder, and deletes the oldest to stay within limits. Only what a store
// recorded in that folder is counted or deleted, and never a match that is still being recorded.
//
// The caller's thread only encodes into memory. A thread of the store's own writes every second, so
// a slow disk costs scenes, never time, and a crash loses about a second. Failures are logged.
#pragma once

#include "protocol/replay/round.h"

typedef struct ReplayStore ReplayStore;
typedef struct Recording Recording;

typedef struct ReplayLimits {
    uint64_t bytes;
    int files;
} ReplayLimits;

// Makes the folder if need be, and checks that it can be written. Returns 0 or a libuv error.
int replay_store_open(const char *folder, ReplayLimits limits, ReplayStore **opened);
// Waits for the disk. Every recording must have been finished. Accepts NULL.
void replay_store_close(ReplayStore *store);

// `seat` is the one to watch from, or NO_SEAT. NULL if memory is short.
Recording *recording_start(ReplayStore *store, const RoomState *room, int tick_rate, int seat);
// Neither allocates. A party takes the second, and the other modes the first.
void recording_add(Recording *recording, const RoomState *room, const Scene *scene);
void recording_add_round(Recording *recording, const RoundFrame *frame);
// Hands the recording back to the store.
void recording_finish(Recording *recording);
