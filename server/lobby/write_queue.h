// The scores and bans that have not yet reached storage. They go one at a time and in order, and
// each is tried again until it works.
#pragma once

#include "server/lobby/retry.h"
#include "server/lobby/server.h"

typedef struct QueuedWrite {
    Write write;
    PeerId admin; // who asked for a ban or an unban, and is told how it went
    bool admin_warned;
    struct QueuedWrite *next;
} QueuedWrite;

// All zeros is an empty queue.
typedef struct WriteQueue {
    QueuedWrite *first, *last;
    int count;
    Retry retry;
    // A saved ban stays first in the queue until any read of the bans that is under way has ended,
    // because that read may lack it.
    bool first_is_saved;
} WriteQueue;

void write_queue_destroy(WriteQueue *queue);

// False past MAX_UNSAVED_WRITES or if memory is short. On a server with no storage it is done at
// once.
bool write_queue_add(Server *server, const Write *write, PeerId admin);
// Starts the next write if it is due, and returns when to call again.
Micros write_queue_update(Server *server);
