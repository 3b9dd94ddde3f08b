// What each paddle did on recent ticks. With it a client steps through the ticks between two
// snapshots exactly as the server did.
#pragma once

#include "protocol/snapshot/history.h"

typedef struct InputHistory {
    Input applied[MAX_BASE_AGE][MAX_SEATS]; // `target` is where the paddle ended the tick
} InputHistory;

static inline int input_history_slot(Tick tick) {
    return (int)((uint32_t)tick % MAX_BASE_AGE);
}
