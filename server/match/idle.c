#include "server/match/idle.h"

enum {
    // A client's target starts at its paddle and stays within reach, so for a moment after a new
    // stream, lane or width it changes with no hand on the controls.
    SETTLING_TICKS = TICK_RATE,
};

void activity_note(Activity *activity, Input input, const Player *player) {
    Fixed left = player->lane_left + player->half_width;
    Fixed right = player->lane_right - player->half_width;
    if (left != activity->reach_left || right != activity->reach_right) {
        activity_restart_stream(activity);
    }
    bool settled = activity->settled_ticks >= SETTLING_TICKS;
    if ((settled && input.target != activity->target) || input.buttons) {
        activity->has_moved = true;
        activity->still_ticks = 0;
    }
    activity->settled_ticks += !settled;
    activity->target = input.target;
    activity->reach_left = left;
    activity->reach_right = right;
}

void activity_restart_stream(Activity *activity) {
    activity->settled_ticks = 0;
}

void activity_pass_tick(Activity *activity) {
    activity->still_ticks += !activity_is_idle(activity);
}

bool activity_is_idle(const Activity *activity) {
    return activity->still_ticks >= IDLE_TICKS;
}
