// Each ball and drop is drawn at a time of its own between the two clocks: its display time. That
// runs a little fast or slow, so that it reaches an own paddle on the predicted clock and any other
// on the confirmed clock. What we see at our paddle is then what our input will do, and what we see
// at theirs has already happened.
//
// An example, which tests/unit/test_display.c checks. The clocks are 12 ticks apart.
//
//                       confirmed   ball   predicted
//     leaves the rival        100    100         112
//     reaches us              130    142         142    42 ticks shown in 30: rate 1.4
//     reaches the rival       190    190         202    48 ticks shown in 60: rate 0.8
#pragma once

#include "client/netcode/timeline.h"

// One frame's reading of the clocks, and the ticks of real time since the frame before.
typedef struct FrameTime {
    const Timeline *timeline;
    double confirmed, predicted;
    double elapsed;
} FrameTime;

// The fastest that a display time runs, short of a jump.
#define MAX_TIME_RATE 4.0

static inline bool is_own_seat(const FrameTime *now, int seat) {
    return seat_mask_has(now->timeline->own_seats, seat);
}

// The clock on which the paddle of `seat` is shown. For NO_SEAT it is the confirmed one.
static inline double seat_clock(const FrameTime *now, int seat) {
    return is_own_seat(now, seat) ? now->predicted : now->confirmed;
}

// This frame's display time, given the previous frame's and the body's next crossing, if any.
double time_warp_advance(const FrameTime *now, double time, Crossing next);

// The same for a ball that the paddle of `seat` holds: it catches up with that paddle's clock.
double time_warp_follow(const FrameTime *now, double time, int seat);
