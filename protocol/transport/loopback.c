#include "protocol/transport/loopback.h"

#include "common/base/address.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef struct QueuedDatagram {
    size_t size;
    uint8_t bytes[MAX_DATAGRAM];
} QueuedDatagram;

typedef struct DatagramQueue {
    int first, count;
    QueuedDatagram slots[LOOPBACK_QUEUE_LENGTH];
} DatagramQueue;

struct Loopback {
    DatagramQueue to_client, to_server;
};

Loopback *loopback_create(void) {
    return calloc(1, sizeof(Loopback));
}

void loopback_destroy(Loopback *loopback) {
    free(loopback);
}

Route loopback_route(void) {
    return (Route){.remote = address_ipv4(127, 0, 0, 1, DEFAULT_PORT), .carrier = CARRIER_LOOPBACK};
}

static void enqueue(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    (void)route;
    assert(size <= MAX_DATAGRAM);
    DatagramQueue *queue = context;
    if (queue->count < LOOPBACK_QUEUE_LENGTH) {
        QueuedDatagram *slot = &queue->slots[(queue->first + queue->count) % LOOPBACK_QUEUE_LENGTH];
        slot->size = size;
        memcpy(slot->bytes, bytes, size);
        queue->count++;
    }
}

Sender loopback_sender(Loopback *loopback, LoopbackEnd end) {
    return (Sender){enqueue, end == LOOPBACK_CLIENT ? &loopback->to_server : &loopback->to_client};
}

int loopback_drain(Loopback *loopback, LoopbackEnd end, LoopbackReceiver *receive, void *context) {
    DatagramQueue *queue = end == LOOPBACK_CLIENT ? &loopback->to_client : &loopback->to_server;
    Route route = loopback_route();
    int waiting = queue->count;
    for (int i = 0; i < waiting; i++) {
        // The slot is freed afterwards, so that a send from the receiver cannot overwrite it.
        const QueuedDatagram *slot = &queue->slots[queue->first];
        receive(context, &route, slot->bytes, slot->size);
        queue->first = (queue->first + 1) % LOOPBACK_QUEUE_LENGTH;
        queue->count--;
    }
    return waiting;
}
