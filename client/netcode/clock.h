// A client's two clocks, both in ticks of the match. `predicted` runs just far enough ahead of the
// server for input to arrive in time. `confirmed` runs just far enough behind the newest snapshot
// to have one on either side. Neither ever goes back.
#pragma once

#include "protocol/snapshot/snapshot.h"

enum {
    // `predicted` never gets this far from `confirmed`.
    CLOCK_SPAN = 120,
    INPUT_LOG_TICKS = 128,
};

// Everything is counted in ticks.
typedef struct NetClock {
    double predicted, confirmed;
    double real; // the machine's own clock
    Tick newest; // of the snapshots received

    double arrival_offset; // an undelayed snapshot that arrives now has the tick `real` plus this
    double late_since;     // when snapshots began to come much later than that
    int late_snapshots;    // how many have come since then
    double longest_wait;   // for a snapshot; it decays, so that only recent waits count
    double fixed_buffer;   // see net_clock_start

    double input_lead;    // how far ahead of arriving snapshots input must usually be sent
    double extra_lead;    // the most that input has needed beyond that; it decays too
    int lead_outliers;    // measurements in a row that were far from `input_lead`
    Tick measurable_from; // earlier input was sent while snapshots were late, and is not measured
    // For each input message, by its newest tick:
    float sent_ahead[INPUT_LOG_TICKS]; // how far ahead it was sent
    uint8_t skipped[INPUT_LOG_TICKS];  // how many ticks after it had no message of their own
} NetClock;

// Starts from the first snapshot. With a `fixed_buffer` above 0, `confirmed` stays that many ticks
// behind whatever the network does.
void net_clock_start(NetClock *clock, double real, Tick tick, double round_trip,
                     double fixed_buffer);

// Learns from a snapshot that is newer than any before.
void net_clock_observe(NetClock *clock, double real, const SnapshotHeader *snapshot);

// Runs both clocks on to the time `real`, which never goes back.
void net_clock_advance(NetClock *clock, double real);

// The same during a pause, when both clocks stand still.
void net_clock_hold(NetClock *clock, double real);

// How long ago the newest snapshot was due. With no loss it stays near SNAPSHOT_INTERVAL or below.
double net_clock_snapshot_wait(const NetClock *clock);

// An input message has gone out for `tick`. The one before it was for `previous`.
void net_clock_input_sent(NetClock *clock, Tick previous, Tick tick);
