#include "protocol/snapshot/history.h"

#include "protocol/snapshot/stream.h"

#include <stddef.h>
#include <string.h>

_Static_assert(HISTORY_SLOTS > MAX_BASE_AGE / SNAPSHOT_INTERVAL, "every base needs a slot");

static int slot_to_fill(History *history, Tick keep_from) {
    int oldest = 0;
    for (int slot = 0; slot < history->used; slot++) {
        if (history->ticks[slot] < keep_from) {
            return slot;
        }
        if (history->ticks[slot] < history->ticks[oldest]) {
            oldest = slot;
        }
    }
    return history->used < HISTORY_SLOTS ? history->used++ : oldest;
}

const World *history_add(History *history, const World *world, Tick keep_from) {
    int slot = slot_to_fill(history, keep_from);
    history->ticks[slot] = world->scene.tick;
    history->worlds[slot] = *world;
    return &history->worlds[slot];
}

// The world nearest to `tick` among those at it or in `direction` (1 or -1) from it.
static const World *nearest(const History *history, Tick tick, int direction) {
    const World *found = NULL;
    int64_t least = INT64_MAX;
    for (int slot = 0; slot < history->used; slot++) {
        int64_t distance = ((int64_t)history->ticks[slot] - tick) * direction;
        if (distance >= 0 && distance < least) {
            least = distance;
            found = &history->worlds[slot];
        }
    }
    return found;
}

const World *history_at(const History *history, Tick tick) {
    const World *world = nearest(history, tick, -1);
    return world && world->scene.tick == tick ? world : NULL;
}

const World *history_at_or_before(const History *history, Tick tick) {
    return nearest(history, tick, -1);
}

const World *history_after(const History *history, Tick tick) {
    return nearest(history, tick + 1, 1);
}

Inputs input_history_inputs(const InputHistory *history, const World *world) {
    Inputs inputs = {.occupied = world_occupied(world)};
    memcpy(inputs.seats, history->applied[input_history_slot(world->scene.tick + 1)],
           sizeof inputs.seats);
    return inputs;
}
