#include "client/netcode/time_warp.h"

#include <math.h>

#define MIN_TIME_RATE 0.2

static double between_clocks(const FrameTime *now, double time) {
    return fmin(fmax(time, now->confirmed), now->predicted);
}

double time_warp_advance(const FrameTime *now, double time, Crossing next) {
    if (next.id == 0) {
        return between_clocks(now, time + now->elapsed);
    }
    // The crossing happens during its tick, so the two times must have met by the tick before.
    double meeting = next.tick - 1;
    double time_left = meeting - seat_clock(now, next.seat) + now->elapsed;
    double rate = time_left > now->elapsed ? (meeting - time) / time_left : 1;
    double advanced = time + fmin(fmax(rate, MIN_TIME_RATE), MAX_TIME_RATE) * now->elapsed;
    if (is_own_seat(now, next.seat)) {
        // If it cannot arrive in time, it skips ahead. Arriving late, it would be seen to meet a
        // paddle that was somewhere else on the tick that counted.
        advanced = fmax(advanced, meeting - MAX_TIME_RATE * (meeting - now->predicted));
    } else if (next.tick > now->timeline->known) {
        // Waiting a moment at someone else's paddle is better than guessing what they did.
        advanced = fmin(advanced, fmax(meeting, time));
    }
    return between_clocks(now, advanced);
}

double time_warp_follow(const FrameTime *now, double time, int seat) {
    double goal = fmax(time, seat_clock(now, seat));
    return between_clocks(now, fmin(goal, time + MAX_TIME_RATE * now->elapsed));
}
