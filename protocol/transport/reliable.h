// The reliable, ordered channel. A message is cut into numbered segments, each sent again until it
// is acknowledged. A channel with nothing in flight holds no memory. All zeros is a new channel.
//
//   segment: sequence (2), 1 if it ends its message (1), data
//   ack:     the first sequence still missing (2), a bit for each of the 32 from there (4)
#pragma once

#include "protocol/transport/channel.h"
#include "protocol/transport/packet.h"

enum {
    SEGMENT_HEADER_SIZE = 3,
    SEGMENT_DATA_SIZE = SHORT_PAYLOAD - SEGMENT_HEADER_SIZE, // as sent; longer ones are accepted
    ACK_SIZE = 6,
    RELIABLE_WINDOW = 32,
};

typedef struct Segment {
    struct Segment *next;
    Micros resend_at;
    int attempts;
    size_t size;
    uint8_t payload[];
} Segment;

typedef struct SendQueue {
    Segment *first, *last; // those not yet acknowledged, oldest first
    uint16_t next_sequence;
    size_t backlog; // the memory that they take
} SendQueue;

// False if the backlog would pass its limit or memory is short, and then the channel is broken.
bool send_queue_add(SendQueue *queue, const uint8_t *message, size_t size);
// A segment that should be sent now, which is then counted as sent. NULL when there are no more.
const Segment *send_queue_take_due(SendQueue *queue, Micros now, Micros round_trip);
Micros send_queue_deadline(const SendQueue *queue);
void send_queue_acknowledge(SendQueue *queue, const uint8_t ack[ACK_SIZE]);
void send_queue_destroy(SendQueue *queue);

typedef struct ReceiveQueue {
    Segment *waiting[RELIABLE_WINDOW]; // by sequence, until those before them arrive
    uint16_t next_sequence;
    uint8_t *message; // the segments joined so far
    size_t size;
} ReceiveQueue;

typedef enum ReceiveResult {
    RECEIVED_NOTHING,
    RECEIVED_MESSAGE, // in `message` and `size`, until receive_queue_release
    RECEIVED_TOO_LARGE,
} ReceiveResult;

// Keeps a segment, unless it is malformed, a duplicate or outside the window.
void receive_queue_add(ReceiveQueue *queue, const uint8_t *payload, size_t size);
void receive_queue_write_ack(const ReceiveQueue *queue, uint8_t ack[ACK_SIZE]);
ReceiveResult receive_queue_next(ReceiveQueue *queue);
void receive_queue_release(ReceiveQueue *queue);
void receive_queue_destroy(ReceiveQueue *queue);
