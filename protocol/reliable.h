// The reliable, ordered channel. A message is cut into numbered segments, each sent again until it
// is acknowledged. A channel with nothing in flight holds no memory. All zeros is a new channel.
//
//   segment: sequence (2), 1 if it ends its message (1), data
//   ack:     the first sequence still missing (2), a bit for each of the 32 from there (4)
#pragma once

#include "protocol/packet.h"
#include "protocol/transport.h"

enum {
    SEGMENT_HEADER_SIZE = 3,
    SEGMENT_DATA_SIZE = MAX_PAYLOAD - SEGMENT_HEADER_SIZE,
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

typedef struct Outbox {
    Segment *first, *last; // those not yet acknowledged, oldest first
    uint16_t next_sequence;
    size_t backlog; // the memory that they take
} Outbox;

// False if the backlog would pass its limit or memory is short, and then the channel is broken.
bool outbox_add(Outbox *outbox, const uint8_t *message, size_t size);
// A segment that should be sent now, which is then counted as sent. NULL when there are no more.
const Segment *outbox_take_due(Outbox *outbox, Micros now, Micros round_trip);
Micros outbox_deadline(const Outbox *outbox);
void outbox_acknowledge(Outbox *outbox, const uint8_t ack[ACK_SIZE]);
void outbox_destroy(Outbox *outbox);

typedef struct Inbox {
    Segment *waiting[RELIABLE_WINDOW]; // by sequence, until those before them arrive
    uint16_t next_sequence;
    uint8_t *message; // the segments joined so far
    size_t size;
} Inbox;

typedef enum InboxResult {
    INBOX_EMPTY,
    INBOX_MESSAGE, // in `message` and `size`, until inbox_release
    INBOX_TOO_LARGE,
} InboxResult;

// Keeps a segment, unless it is malformed, a duplicate or outside the window.
void inbox_add(Inbox *inbox, const uint8_t *payload, size_t size);
void inbox_write_ack(const Inbox *inbox, uint8_t ack[ACK_SIZE]);
InboxResult inbox_next(Inbox *inbox);
void inbox_release(Inbox *inbox);
void inbox_destroy(Inbox *inbox);
