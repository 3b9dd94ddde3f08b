// Full rooms of bots on a bad network, and how true their screens stayed. The lag benchmark and
// tests/sim/test_lag.c both run these. docs/netcode.md defines the terms.
#pragma once

#include "common/game/extras.h"
#include "tests/support/rig.h"

enum {
    SPEED_BINS_PER_UNIT = 100,
    SPEED_BINS = 4 * SPEED_BINS_PER_UNIT,
};

typedef enum Hand {
    HAND_MEDIUM, // the medium bot
    HAND_FLICK,  // waits 120 px from where the ball will land, and moves in the last 7 ticks
    HAND_SMASH,  // flicks, and presses for a smash on the way
} Hand;

typedef struct LagCase {
    Mode mode;
    int seats;
    Netcode netcode;
    int round_trips_ms[MAX_SEATS]; // for each player in turn, before jitter
    Line line;                     // of every player, but for its delay
    int frame_rate;
    Hand hand;
    // The first player cuts their own uplink for this long whenever a ball is about to reach them.
    Micros withholding;
    int couch;              // how many players share the first connection; 0 is the same as 1
    bool first_drops_alone; // the other lines have no dropouts
    bool spectator;         // one more connection watches, on a line like the second player's
} LagCase;

enum {
    // The index of the spectator, after those of the players' connections.
    LAG_SPECTATOR = MAX_SEATS,
    LAG_SCREENS,
};

// How much of the time something on a screen stood still that should have moved.
typedef struct Pauses {
    uint64_t frames; // in which it had stood for over 50 ms
    Micros longest;
} Pauses;

typedef struct ScreenPauses {
    uint64_t frames; // all of them
    Pauses clock;    // the screen's own, which own paddles are on
    Pauses others;   // the confirmed clock, which other paddles are on
    Pauses ball;     // any that is in flight
} ScreenPauses;

// Totals over all players.
typedef struct LagResult {
    StreamStats screens;
    StreamStats players[MAX_SEATS]; // the same for each connection alone
    ScreenPauses pauses[LAG_SCREENS];
    // How much paddles changed their drawn speed from frame to frame, on the screen of the one who
    // plays them and on each other screen.
    double own_jerk, others_jerk;
    Traffic traffic;
    double player_seconds;
    uint64_t disconnects;
    bool caught[EXTRA_CODES];
    // Frames of straight flight, by the ball's drawn speed over its real speed.
    uint64_t speeds[SPEED_BINS];
} LagResult;

// Plays match after match until the players have seen this many hits between them.
LagResult lag_trial_run(const LagCase *trial, uint64_t seed, uint64_t seen_hits);

typedef struct Recovery {
    Micros time;         // from the end of the gap until play is back for good, or NEVER
    double peak_offered; // the most bytes that the server sent that player in one second
    int snapshots;       // that the player got in the last second
} Recovery;

// Four play co-op, and the last one's `line` carries nothing for `gap`. Play is back once a second
// brings at least 15 snapshots, and the newest is under half a second older than the line's delay.
Recovery lag_trial_recover(Line line, Micros gap, uint64_t seed);

// The apparent speed that this share of frames stayed below.
double lag_speed_quantile(const LagResult *result, double share);

double percent(uint64_t part, uint64_t whole);
