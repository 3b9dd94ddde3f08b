// Reads a replay from memory, and finds the scenes around any tick. The bytes may be anyone's.
#pragma once

#include "protocol/replay/round.h"

enum {
    REPLAY_ERROR_SIZE = 128,
};

typedef struct Replay Replay;

typedef struct ReplayInfo {
    ReplayHeader header;
    RoundBoards boards;
    Tick first, last;
    int scene_count;
    bool is_cut; // it stops short, as after a crash
} ReplayInfo;

// The recorded scenes at or before a tick, and after it. At the end they are the same.
typedef struct ReplayMoment {
    Scene from, to;
    // The replay's time at those two. A party's board may be behind it, or may have ended.
    Tick from_at, to_at;
    ReplayCaptions captions;
    // In a party. Without `has_scene`, the followed board was recorded only as a summary just then.
    bool has_scene;
    int newest_board; // that of the last scene so far
    RoundState round;
} ReplayMoment;

// Needs only the first MAX_REPLAY_RECORD bytes. On failure `error` is a phrase with the cause.
bool replay_read_header(const uint8_t *bytes, size_t size, ReplayHeader *header,
                        char error[REPLAY_ERROR_SIZE]);

// Checks every scene, so nothing can fail later. `bytes` must outlive the result. NULL on failure.
Replay *replay_open(const uint8_t *bytes, size_t size, char error[REPLAY_ERROR_SIZE]);
// Accepts NULL.
void replay_close(Replay *replay);

const ReplayInfo *replay_info(const Replay *replay);

// Chooses the board of a party whose scenes replay_seek gives. At first it is board 0.
void replay_follow(Replay *replay, int board);

// A tick outside the replay gives its nearest end. The result lasts until the next call.
const ReplayMoment *replay_seek(Replay *replay, Tick tick);
