// A client with a real connection and no manners: it sends whatever a test writes, and keeps only
// the latest of what it is told.
#pragma once

#include "protocol/messages/messages.h"
#include "tests/sim/scenario.h"

typedef struct Rogue {
    Rig *rig;
    NetHost *host;
    Connection *connection;
    Unpacker unpacker;
    int received[MESSAGE_TYPE_COUNT];
    RoomState room;
    int room_count; // in a list
    StreamInfo stream;
    Notice notice;
    UploadStatus upload;
    int unsupported; // the type of a request
} Rogue;

// Returns once the handshake is done. Rogues with one `address` number share an IP address.
void rogue_connect(Rogue *rogue, Rig *rig, int address);
// Connects, and then returns once the server has answered the login. `name` is sent as it is.
void rogue_log_in(Rogue *rogue, Rig *rig, int address, const char *name);
void rogue_destroy(Rogue *rogue);

void rogue_send(Rogue *rogue, MessageType type, const void *body);
void rogue_send_bytes(Rogue *rogue, const void *bytes, size_t size);
// Runs the rig, with the rogue's own timers.
void rogue_run(Rogue *rogue, Micros span);
// CLOSE_REASON_COUNT while the connection is open.
CloseReason rogue_close_reason(const Rogue *rogue);
