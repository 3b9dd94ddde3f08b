// Compares what the screen showed at each paddle with what the server says happened there. It sees
// only drawn frames and snapshots, so it is the same judge for either netcode.
#pragma once

#include "client/netcode/stats.h"
#include "client/view/view.h"

typedef enum Call {
    CALL_NONE,
    CALL_RETURNED,
    CALL_PASSED,
} Call;

// One arrival of one ball at a paddle line. Either account of it may come first.
typedef struct Case {
    int32_t ball_id;
    int64_t number; // of arrivals before it
    Call seen, truth;
    bool seen_hit; // it met our paddle on the screen
} Case;

enum {
    OPEN_CASES = 64
};

// Zero it to begin.
typedef struct Judge {
    Case cases[OPEN_CASES];
    unsigned opened;
} Judge;

// `before` is the scene of the frame before.
void judge_frame(Judge *judge, const Scene *before, const View *view, StreamStats *stats);

// `before` is the snapshot before.
void judge_snapshot(Judge *judge, const Scene *before, const Scene *scene, int seat,
                    StreamStats *stats);
