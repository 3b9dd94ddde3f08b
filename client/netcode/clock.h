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

// A high-water mark that sinks slowly.
typedef double Peak;

// `real` is the machine's own clock, counted in ticks.
typedef struct NetClock {
    double predicted, confirmed;
    double real;
    Tick newest; // snapshot

    double arrival_offset; // a snapshot with no hold-up has the tick real + arrival_offset
    double late_since;     // when snapshots began to come much later than that
    int late_snapshots;    // since then
    Peak wait;             // for the next snapshot
    double fixed_buffer;

    double input_lead; // how far ahead of arriving snapshots input must be sent, on a usual trip
    Peak extra_lead;   // how much more it has lately needed
    int lead_outliers;
    Tick measurable_from;
    float sent_ahead[INPUT_LOG_TICKS]; // how far ahead each tick's input was sent
} NetClock;

// Starts from the first snapshot. With a `fixed_buffer` above 0, `confirmed` stays that many ticks
// behind whatever the network does.
void net_clock_start(NetClock *clock, double real, Tick tick, double round_trip,
                     double fixed_buffer);

// Learns from a snapshot that is newer than any before.
void net_clock_observe(NetClock *clock, double real, const SnapshotHeader *snapshot);

void net_clock_advance(NetClock *clock, double real);

// Lets time pass with both clocks still, as the server's is in a pause.
void net_clock_hold(NetClock *clock, double real);

void net_clock_input_sent(NetClock *clock, Tick tick);
