#include "protocol/transport/close_reason.h"

#include <assert.h>

static const char *const CLOSE_REASON_NAMES[CLOSE_REASON_COUNT] = {
    [CLOSE_OTHER] = "other",
    [CLOSE_LEFT] = "left",
    [CLOSE_TIMED_OUT] = "timed_out",
    [CLOSE_SHUTDOWN] = "shutdown",
    [CLOSE_SERVER_FULL] = "server_full",
    [CLOSE_ADDRESS_FULL] = "address_full",
    [CLOSE_VERSION] = "version",
    [CLOSE_PROTOCOL_ERROR] = "protocol_error",
    [CLOSE_BACKLOG] = "backlog",
    [CLOSE_PASSWORD] = "password",
    [CLOSE_KICKED] = "kicked",
    [CLOSE_BANNED] = "banned",
    [CLOSE_REPLACED] = "replaced",
    [CLOSE_DRAINING] = "draining",
    [CLOSE_TOO_FAST] = "too_fast",
    [CLOSE_OVERLOADED] = "overloaded",
};

CloseReason close_reason_from_wire(uint8_t number) {
    return number < CLOSE_REASON_COUNT ? (CloseReason)number : CLOSE_OTHER;
}

const char *close_reason_name(CloseReason reason) {
    assert(reason < CLOSE_REASON_COUNT);
    return CLOSE_REASON_NAMES[reason];
}
