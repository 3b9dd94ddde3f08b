#include "protocol/transport/gateway_timers.h"

#include <stdlib.h>

bool peer_timers_init(PeerTimers *timers, size_t peers) {
    *timers = (PeerTimers){
        .heap = calloc(peers + 1, sizeof *timers->heap),
        .places = calloc(peers, sizeof *timers->places),
    };
    return timers->heap != NULL && timers->places != NULL;
}

void peer_timers_destroy(PeerTimers *timers) {
    free(timers->heap);
    free(timers->places);
}

static void put(PeerTimers *timers, uint32_t place, PeerTimer timer) {
    timers->heap[place] = timer;
    timers->places[timer.peer] = place;
}

// Puts `timer` in the hole at `place`, after moving the hole up or down to where it belongs.
static void sift(PeerTimers *timers, uint32_t place, PeerTimer timer) {
    const PeerTimer *heap = timers->heap;
    for (; place > 1 && timer.due < heap[place / 2].due; place /= 2) {
        put(timers, place, heap[place / 2]);
    }
    for (uint32_t child = 2 * place; child <= timers->count; child = 2 * place) {
        if (child < timers->count && heap[child + 1].due < heap[child].due) {
            child++;
        }
        if (timer.due <= heap[child].due) {
            break;
        }
        put(timers, place, heap[child]);
        place = child;
    }
    put(timers, place, timer);
}

void peer_timers_set(PeerTimers *timers, uint32_t peer, Micros due) {
    uint32_t place = timers->places[peer];
    if (due != NEVER) {
        sift(timers, place != 0 ? place : ++timers->count, (PeerTimer){due, peer});
    } else if (place != 0) {
        timers->places[peer] = 0;
        PeerTimer last = timers->heap[timers->count--];
        if (place <= timers->count) {
            sift(timers, place, last);
        }
    }
}

PeerTimer peer_timers_first(const PeerTimers *timers) {
    return timers->count > 0 ? timers->heap[1] : (PeerTimer){.due = NEVER};
}
