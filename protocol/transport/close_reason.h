// Why a connection was closed or refused.
#pragma once

#include <stdint.h>

enum {
    CLOSE_TEXT_SIZE = 200 // of the words that may go with a reason, with the terminator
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
