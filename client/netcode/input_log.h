// The input that this client has decided on for each tick. A decision is final: the prediction and
// the server must both use it.
#pragma once

#include "client/netcode/clock.h"
#include "protocol/snapshot/input_run.h"

typedef struct InputLog {
    Tick first, newest; // empty while newest < first
    Tick acknowledged;
    Input inputs[INPUT_LOG_TICKS];
} InputLog;

// Starts empty, with the next decision being for the tick after `tick`.
void input_log_start(InputLog *log, Tick tick);
void input_log_add(InputLog *log, Input input);

// With no decision for `tick`, the paddle stays where `player` has it.
Input input_log_at(const InputLog *log, Tick tick, const Player *player);

// Fills in the run's tick and inputs: all that the server may still lack, and the newest always.
void input_log_unacknowledged(const InputLog *log, InputRun *run);
