// Measures how true the screen is, by comparing what it showed at each paddle with what the server
// says happened there. It reads only drawn frames and snapshots, so it treats both netcodes alike.
#pragma once

#include "client/view/view.h"

// docs/netcode.md defines the terms.
typedef struct StreamStats {
    uint64_t snapshots, desyncs;
    uint64_t paddle_hits, paddle_misses; // of own seats, as the server counts them
    // A hit on the screen is unverified until the server's verdict comes, which may be never. Only
    // then does it move to seen_hits, and count in phantom_misses too if it was a miss.
    uint64_t unverified_hits, seen_hits, phantom_misses;
    uint64_t seen_smashes, phantom_smashes; // among seen_hits; a phantom one was none on the server
    uint64_t real_returns, phantom_losses;
    uint64_t flights, jumps;
    uint64_t bricks_broken, bricks_returned;
    uint64_t starved_frames; // in which the confirmed clock stood, for lack of a snapshot
} StreamStats;

typedef enum Verdict {
    VERDICT_NONE,
    VERDICT_RETURNED,
    VERDICT_PASSED,
} Verdict;

// One arrival of one ball at a paddle line. Either verdict may come first.
typedef struct ArrivalRecord {
    int32_t ball_id;
    int64_t number; // of that ball's arrivals before it
    Verdict screen, server;
    bool seen_hit; // it met an own paddle on the screen
    bool seen_smash, real_smash;
} ArrivalRecord;

enum {
    ARRIVAL_RECORDS = 64
};

// Zero it to begin. A new record replaces the oldest.
typedef struct AccuracyMeter {
    ArrivalRecord records[ARRIVAL_RECORDS];
    unsigned count;
} AccuracyMeter;

// `before` is the scene of the previous frame, or of the previous snapshot.
void accuracy_record_frame(AccuracyMeter *meter, const Scene *before, const View *view,
                           StreamStats *stats);
void accuracy_record_snapshot(AccuracyMeter *meter, const Scene *before, const Scene *scene,
                              SeatMask own_seats, StreamStats *stats);

void stream_stats_add(StreamStats *total, const StreamStats *more);
