// Compares what the screen showed at each paddle with what the server says happened there. It sees
// only drawn frames and snapshots, so it is the same meter for either netcode.
#pragma once

#include "client/netcode/stats.h"
#include "client/view/view.h"

typedef enum Verdict {
    VERDICT_NONE,
    VERDICT_RETURNED,
    VERDICT_PASSED,
} Verdict;

// One arrival of one ball at a paddle line. Either account of it may come first.
typedef struct ArrivalRecord {
    int32_t ball_id;
    int64_t number; // of arrivals before it
    Verdict seen, truth;
    bool seen_hit; // it met our paddle on the screen
} ArrivalRecord;

enum {
    ARRIVAL_RECORDS = 64
};

// Zero it to begin.
typedef struct AccuracyMeter {
    ArrivalRecord cases[ARRIVAL_RECORDS];
    unsigned opened;
} AccuracyMeter;

// `before` is the scene of the frame before.
void accuracy_record_frame(AccuracyMeter *meter, const Scene *before, const View *view,
                           StreamStats *stats);

// `before` is the snapshot before.
void accuracy_record_snapshot(AccuracyMeter *meter, const Scene *before, const Scene *scene,
                              int seat, StreamStats *stats);
