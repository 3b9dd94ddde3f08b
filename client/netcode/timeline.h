// The world on every tick from the confirmed clock to the predicted one. Up to the newest snapshot
// it is what the server had. After that it follows from our own input, with other paddles still.
#pragma once

#include "client/netcode/input_log.h"

enum {
    TIMELINE_TICKS = 128,
    LOOK_AHEAD_TICKS = 40,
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
    int seat;
    Tick first, known, last;
    bool looked_ahead;
    Crossing beyond[SCENE_BALLS]; // each ball's first crossing after `last`, as of the last look
    TickState states[TIMELINE_TICKS];
} Timeline;

void timeline_start(Timeline *timeline, int seat, const World *world);

// Takes a snapshot that is newer than `known`, and forgets what was predicted.
void timeline_confirm(Timeline *timeline, const World *world, const InputHistory *inputs_applied);

// Predicts up to the newest input.
void timeline_predict(Timeline *timeline, const InputLog *log);

// The moment at `tick`, or the nearest one kept.
const TickState *timeline_at(const Timeline *timeline, Tick tick);

Crossing timeline_next_crossing(const Timeline *timeline, int32_t ball_id, Tick after);

// The id of the ball that caused one of the events of `tick`, or 0.
int32_t timeline_event_ball(const Timeline *timeline, Tick tick, const Event *event);
