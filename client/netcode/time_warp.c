#include "client/netcode/time_warp.h"

#include <math.h>

#define MIN_PACE 0.4

double pace_of_seat(const Instant *now, int seat) {
    return seat == now->timeline->seat ? now->predicted : now->confirmed;
}

static double between_clocks(const Instant *now, double time) {
    return fmin(fmax(time, now->confirmed), now->predicted);
}

double pace_advance(const Instant *now, double time, Crossing next) {
    if (next.id == 0) {
        return between_clocks(now, time + now->elapsed);
    }
    // The crossing happens during its tick, so the two times must have met by the tick before.
    double meeting = next.tick - 1;
    double time_left = meeting - pace_of_seat(now, next.seat) + now->elapsed;
    double pace = time_left > now->elapsed ? (meeting - time) / time_left : MAX_PACE;
    bool ours = next.seat == now->timeline->seat;
    if (!ours && time_left <= now->elapsed) {
        pace = 1;
    }
    double advanced = time + fmin(fmax(pace, MIN_PACE), MAX_PACE) * now->elapsed;
    // Waiting a moment at someone else's paddle is better than guessing what they did.
    if (!ours && next.tick > now->timeline->known) {
        advanced = fmin(advanced, fmax(meeting, time));
    }
    return between_clocks(now, advanced);
}

double pace_follow(const Instant *now, double time, int seat) {
    double goal = fmax(time, pace_of_seat(now, seat));
    return between_clocks(now, fmin(goal, time + MAX_PACE * now->elapsed));
}
