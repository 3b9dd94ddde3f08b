// The input message: what a player wanted on each tick that the server has not acknowledged.
// docs/snapshots.md defines it.
#pragma once

#include "common/game/world.h"
#include "protocol/codec/pack.h"
#include "protocol/snapshot/stream.h"

enum {
    MAX_INPUT_RUN = 32,
    NO_SNAPSHOT = -1,
};

typedef struct InputRun {
    int stream;
    Tick tick;         // of inputs[0]
    Tick acknowledged; // the newest snapshot held, or NO_SNAPSHOT to ask for a whole one
    int count;         // 0 from a spectator
    // Newest first, on PADDLE_GRID. The last target holds for all earlier ticks too.
    Input inputs[MAX_INPUT_RUN];
} InputRun;

void input_run_write(Writer *out, const InputRun *run);

// Reads the fields after the type. `nearby` is any tick within nine minutes of the sender's.
bool input_run_read(Reader *from, Tick nearby, InputRun *run);

// The input `back` ticks before the newest, however far that is. The run must not be empty.
Input input_run_at(const InputRun *run, int back);
