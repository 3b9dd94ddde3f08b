#include "server/core/idle.h"

// A client keeps its target within the paddle's reach, so a new lane or width can change the target
// with no hand on the controls.
static bool is_at_end_of_reach(Fixed target, const Player *player) {
    return fixed_abs(target - (player->lane_left + player->half_width)) <= FIXED_ONE ||
           fixed_abs(target - (player->lane_right - player->half_width)) <= FIXED_ONE;
}

void activity_note(Activity *activity, Input input, const Player *player) {
    bool steered = activity->has_target && input.target != activity->target &&
                   !is_at_end_of_reach(input.target, player);
    if (steered || input.buttons) {
        activity->has_moved = true;
        activity->still_ticks = 0;
    }
    activity->has_target = true;
    activity->target = input.target;
}

void activity_pass_tick(Activity *activity) {
    activity->still_ticks += !activity_is_idle(activity);
}

bool activity_is_idle(const Activity *activity) {
    return activity->still_ticks >= IDLE_TICKS;
}
