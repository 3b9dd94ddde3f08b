// The world on every tick from the confirmed clock to the predicted one. Up to the newest snapshot
// it is what the server had. After that it follows from own seats' input, with other paddles still.
#pragma once

#include "client/netcode/input_log.h"
#include "client/view/view.h"

enum {
    TIMELINE_TICKS = 128,
    // The sooner a crossing is known, the longer a ball has to change clocks, and the less its
    // speed changes. This covers most flights.
    LOOK_AHEAD_TICKS = 80,
};

_Static_assert(TIMELINE_TICKS > CLOCK_SPAN + 2, "the timeline must span both clocks");

typedef struct TickState {
    World world;
    Events events; // of the step that led to it
} TickState;

// A ball's arrival at a paddle line.
typedef struct Crossing {
    int32_t id; // of the ball, or 0 for none
    Tick tick;
    int seat;
} Crossing;

typedef struct Timeline {
    SeatMask own_seats;
    Tick first, last;             // the ticks kept
    Tick known;                   // of the newest snapshot; later ticks are predicted
    bool looked_ahead;            // `beyond` has been filled since that snapshot
    Crossing beyond[SCENE_BALLS]; // each ball's first crossing after `last`, if it comes soon
    TickState states[TIMELINE_TICKS];
} Timeline;

void timeline_start(Timeline *timeline, SeatMask own_seats, const World *world);

// Takes a snapshot that is newer than `known`, and forgets what was predicted.
void timeline_confirm(Timeline *timeline, const World *world, const InputHistory *inputs_applied);

// Predicts up to `until`. `logs` is indexed by seat, and each own seat's must reach that tick.
void timeline_predict(Timeline *timeline, const InputLog logs[], Tick until);

// The state at `tick`, or the nearest one kept.
const TickState *timeline_at(const Timeline *timeline, Tick tick);

Crossing timeline_next_crossing(const Timeline *timeline, int32_t ball_id, Tick after);

// The id of the ball that caused one of the events of `tick`, or 0.
int32_t timeline_event_ball(const Timeline *timeline, Tick tick, const Event *event);
