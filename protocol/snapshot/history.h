// What is kept of recent ticks: by a client, worlds as bases for deltas; by both ends, the input
// applied.
#pragma once

#include "common/game/world.h"

enum {
    // A snapshot older than this is no base: the next one is sent whole.
    MAX_BASE_AGE = 64,
    HISTORY_SLOTS = 36,
};

// Zero it to begin. Slots are reused from the front, so on a quick network only the first few are
// ever touched.
typedef struct History {
    int used;
    Tick ticks[HISTORY_SLOTS];
    World worlds[HISTORY_SLOTS];
} History;

// Stores a copy, in place of one from before `keep_from` if there is one, and returns it.
const World *history_add(History *history, const World *world, Tick keep_from);

// These return NULL if there is none.
const World *history_at(const History *history, Tick tick);
const World *history_at_or_before(const History *history, Tick tick);
const World *history_after(const History *history, Tick tick);

// What each paddle did on recent ticks. With it a client steps through the ticks between two
// snapshots exactly as the server did.
typedef struct InputHistory {
    Input applied[MAX_BASE_AGE][MAX_SEATS]; // `target` is where the paddle ended the tick
} InputHistory;

static inline int input_history_slot(Tick tick) {
    return (int)((uint32_t)tick % MAX_BASE_AGE);
}

// What steps `world` on by one tick as the server did, unless it loaded a level or seated a player.
Inputs input_history_inputs(const InputHistory *history, const World *world);
