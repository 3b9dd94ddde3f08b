// Whether anyone is at the controls of a connected player.
#pragma once

#include "common/game/world.h"

enum {
    IDLE_TICKS = 15 * TICK_RATE,
};

// All zeros is a player who has just sat down.
typedef struct Activity {
    bool has_moved;
    Fixed target, reach_left, reach_right;
    Tick settled_ticks;
    Tick still_ticks; // of live play, since the last move
} Activity;

// Takes the player's input for one tick.
void activity_note(Activity *activity, Input input, const Player *player);
void activity_restart_stream(Activity *activity);
// Counts one tick of live play.
void activity_pass_tick(Activity *activity);
bool activity_is_idle(const Activity *activity);
