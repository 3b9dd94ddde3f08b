// Full rooms of bots on a bad network, and how true their screens stayed. The lag benchmark and
// tests/sim/test_lag.c both run these. docs/netcode.md defines the terms.
#pragma once

#include "common/game/extras.h"
#include "tests/support/rig.h"

enum {
    SPEED_BINS_PER_UNIT = 100,
    SPEED_BINS = 4 * SPEED_BINS_PER_UNIT,
};

typedef struct LagCase {
    Mode mode;
    int seats;
    Netcode netcode;
    int round_trips_ms[MAX_SEATS]; // for each player in turn, before jitter
    int jitter_ms;
    double loss, burst; // as in Line
    int frame_rate;
} LagCase;

// Totals over all players.
typedef struct LagResult {
    StreamStats screens;
    Traffic traffic;
    double player_seconds;
    uint64_t disconnects;
    bool caught[EXTRA_CODES];
    // Frames of straight flight, by the ball's drawn speed over its real speed.
    uint64_t speeds[SPEED_BINS];
} LagResult;

// Plays match after match until the players have seen this many hits between them.
LagResult lag_trial_run(const LagCase *trial, uint64_t seed, uint64_t seen_hits);

// The apparent speed that this share of frames stayed below.
double lag_speed_quantile(const LagResult *result, double share);

double percent(uint64_t part, uint64_t whole);
