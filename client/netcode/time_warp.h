// The time at which each ball and drop is shown. It runs a little fast or slow, so that the thing
// reaches our paddle on the predicted clock and anyone else's on the confirmed clock. Then what we
// see at our paddle is what our input will do, and what we see at theirs has already happened.
#pragma once

#include "client/netcode/timeline.h"

// One frame's reading of the clocks, and the ticks of real time since the frame before.
typedef struct FrameTime {
    const Timeline *timeline;
    double confirmed, predicted;
    double elapsed;
} FrameTime;

// The fastest that a thing's own time runs, short of a jump.
#define MAX_TIME_RATE 3.0

// The display time that follows `time`. `next` is the thing's next crossing, if it has one.
double time_warp_advance(const FrameTime *now, double time, Crossing next);

// For something that rides on the paddle of `seat`.
double time_warp_follow(const FrameTime *now, double time, int seat);

// The clock on which the paddle of `seat` is shown.
double seat_clock(const FrameTime *now, int seat);
