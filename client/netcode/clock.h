// A client's two clocks, both in ticks of the match. `predicted` runs just far enough ahead of the
// server for input to arrive in time. `confirmed` runs just far enough behind the newest snapshot
// to have one on either side. Neither ever goes back.
#pragma once

#include "protocol/snapshot/snapshot.h"

enum {
    // `predicted` never gets this far from `confirmed`.
    CLOCK_SPAN = 120,
    SENT_TICKS = 128,
};

// A high-water mark that sinks slowly.
typedef double Peak;

// `real` is the machine's own clock, counted in ticks.
typedef struct Clock {
    double predicted, confirmed;
    double real;
    Tick newest; // snapshot

    double arrival_offset; // a snapshot with no hold-up has the tick real + arrival_offset
    double late_since;     // when snapshots began to come much later than that
    int late_snapshots;    // since then
    Peak wait;             // for the next snapshot
    double fixed_buffer;

    double trip;     // how far ahead of arriving snapshots input must be sent, on a usual trip
    Peak extra_trip; // how much more it has lately needed
    int odd_trips;
    Tick measurable_from;
    float sent_ahead[SENT_TICKS]; // how far ahead each tick's input was sent
} Clock;

// Starts from the first snapshot. With a `fixed_buffer` above 0, `confirmed` stays that many ticks
// behind whatever the network does.
void net_clock_start(Clock *clock, double real, Tick tick, double round_trip, double fixed_buffer);

// Learns from a snapshot that is newer than any before.
void clock_observe(Clock *clock, double real, const SnapshotHeader *snapshot);

void clock_advance(Clock *clock, double real);

// Lets time pass with both clocks still, as the server's is in a pause.
void clock_hold(Clock *clock, double real);

void clock_input_sent(Clock *clock, Tick tick);
