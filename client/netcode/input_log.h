// One own seat's input for each tick. An entry never changes, since the prediction and the server
// must use the same one.
#pragma once

#include "client/netcode/clock.h"
#include "protocol/snapshot/input_run.h"

typedef struct InputLog {
    Tick first, newest; // empty while newest < first
    Tick acknowledged;  // the server needs nothing up to this tick
    Fixed target;       // of the newest entry
    uint32_t pressed;   // buttons seen since that entry, so that a quick click is not lost
    Input inputs[INPUT_LOG_TICKS];
} InputLog;

// Starts empty. The first entry will be for the tick after `tick`.
void input_log_start(InputLog *log, Tick tick, Fixed paddle_x);

// Call it on every frame. Adds any entries missing up to `until`, and spreads the move over them.
void input_log_extend(InputLog *log, Tick until, Input intent);

// Whether `intent` has a button down that the newest entry has not.
bool input_log_is_new_press(const InputLog *log, Input intent);

// With no entry for `tick`, the paddle stays where `player` has it.
Input input_log_at(const InputLog *log, Tick tick, const Player *player);

// Fills in the run's tick and inputs: all that the server may still lack, and the newest always.
void input_log_unacknowledged(const InputLog *log, InputRun *run);
