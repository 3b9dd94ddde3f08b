// Joins one client to a server in the same thread, with no socket: a queue of datagrams each way.
// Give each end its Sender, and drain both queues once a frame. A full queue drops what is sent to
// it, as a network would, and the transport recovers in the usual way.
#pragma once

#include "common/base/net.h"

enum {
    LOOPBACK_QUEUE_LENGTH =
        128 // datagrams; four times what a link sends without an acknowledgement
};

typedef struct Loopback Loopback;

typedef enum LoopbackEnd {
    LOOPBACK_CLIENT,
    LOOPBACK_SERVER,
} LoopbackEnd;

// The bytes are valid only during the call. It may send from either end, but not drain.
typedef void LoopbackReceiver(void *context, const Route *route, const uint8_t *bytes, size_t size);

// NULL if memory is short.
Loopback *loopback_create(void);
void loopback_destroy(Loopback *loopback);

// Where each end sees the other: 127.0.0.1 on CARRIER_LOOPBACK.
Route loopback_route(void);
// What `end` sends with. Everything reaches the other end, whatever its route says.
Sender loopback_sender(Loopback *loopback, LoopbackEnd end);
// Passes on the datagrams that were waiting for `end`, oldest first, and returns their number.
int loopback_drain(Loopback *loopback, LoopbackEnd end, LoopbackReceiver *receive, void *context);
