#include "protocol/transport.h"

static const struct {
    const char *name, *text;
} CLOSE_REASONS[CLOSE_REASON_COUNT] = {
    [CLOSE_OTHER] = {"other", "The server closed the connection."},
    [CLOSE_LEFT] = {"left", "You left the server."},
    [CLOSE_TIMED_OUT] = {"timed_out", "The connection was lost."},
    [CLOSE_SHUTDOWN] = {"shutdown", "The server is shutting down."},
    [CLOSE_SERVER_FULL] = {"server_full", "The server is full."},
    [CLOSE_ADDRESS_FULL] = {"address_full", "Too many players are connected from your address."},
    [CLOSE_VERSION] = {"version", "The server runs a version that this game cannot talk to."},
    [CLOSE_PROTOCOL_ERROR] = {"protocol_error", "A message could not be understood."},
    [CLOSE_BACKLOG] = {"backlog", "The connection could not keep up."},
    [CLOSE_PASSWORD] = {"password", "The password is wrong."},
    [CLOSE_KICKED] = {"kicked", "You were removed from the server."},
    [CLOSE_BANNED] = {"banned", "You are banned from this server."},
    [CLOSE_REPLACED] = {"replaced", "You joined again from somewhere else."},
    [CLOSE_DRAINING] = {"draining", "The server is closing and takes no new players."},
    [CLOSE_TOO_FAST] = {"too_fast", "Too many attempts. Wait a minute and try again."},
    [CLOSE_OVERLOADED] = {"overloaded", "The server is too busy for more players."},
};

CloseReason close_reason_from_wire(uint8_t number) {
    return number < CLOSE_REASON_COUNT ? (CloseReason)number : CLOSE_OTHER;
}

const char *close_reason_name(CloseReason reason) {
    return CLOSE_REASONS[reason].name;
}

const char *close_reason_text(CloseReason reason) {
    return CLOSE_REASONS[reason].text;
}
