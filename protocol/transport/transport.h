// What the users of a gateway or a connection share: limits, counters and reasons to close.
#pragma once

#include "common/base/net.h"

#define LINK_TIMEOUT SECONDS(10)

enum {
    PROTOCOL_VERSION = 1,
    MAX_RELIABLE_SIZE = 16384,
    // Reliable bytes not yet acknowledged. Past this the connection closes with CLOSE_BACKLOG.
    MAX_RELIABLE_BACKLOG = 131072,
    CLOSE_TEXT_SIZE = 200, // with the terminator
};

// These numbers are on the wire: add to the end. One from a later release reads as CLOSE_OTHER.
typedef enum CloseReason {
    CLOSE_OTHER,
    CLOSE_LEFT,
    CLOSE_TIMED_OUT,
    CLOSE_SHUTDOWN,
    CLOSE_SERVER_FULL,
    CLOSE_ADDRESS_FULL,
    CLOSE_VERSION,
    CLOSE_PROTOCOL_ERROR,
    CLOSE_BACKLOG,
    CLOSE_PASSWORD,
    CLOSE_KICKED,
    CLOSE_BANNED,
    CLOSE_REPLACED,
    CLOSE_DRAINING,
    CLOSE_TOO_FAST,
    CLOSE_OVERLOADED,
    CLOSE_REASON_COUNT,
} CloseReason;

CloseReason close_reason_from_wire(uint8_t number);
// For logs and metrics: "server_full".
const char *close_reason_name(CloseReason reason);

// Datagrams, and their UDP payload.
typedef struct Traffic {
    uint64_t packets_in, packets_out;
    uint64_t bytes_in, bytes_out;
} Traffic;

void traffic_add(Traffic *total, const Traffic *more);

// The bytes are valid only during the callback that is given them.
typedef struct Delivery {
    const uint8_t *bytes;
    size_t size;
    bool reliable;
} Delivery;
