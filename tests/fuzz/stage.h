// A real server, and bare connections through which a fuzzer says whatever it likes. Keys and room
// codes are the same in every run. The first actor is the server's host, and so an admin.
#pragma once

#include "protocol/messages/messages.h"
#include "protocol/transport/connection.h"
#include "server/lobby/server.h"
#include "tests/support/netsim.h"

enum {
    ACTORS = 4
};

#define STAGE_PASSWORD "sesame"
// Two co-op levels that clear themselves in seconds.
#define SHORT_SET "Short"

typedef struct Stage Stage;

typedef struct Actor {
    Stage *stage;
    NetHost *host;
    Connection *connection; // made when first needed
    int32_t id;             // from its welcome
    StreamInfo stream;      // the last announced
    Tick snapshot;          // the newest received
} Actor;

struct Stage {
    Netsim *network;
    Entropy entropy;
    Server *server;
    Actor actors[ACTORS];
    Unpacker unpacker;
    char room_code[ROOM_CODE_SIZE];     // the last that any actor was told
    void (*overhear)(Delivery message); // optional: what the first actor receives
};

// Aborts if the server ever sends a message that a client could not read.
Stage *stage_create(void);
void stage_destroy(Stage *stage);

KeyPair stage_keys(int actor);
void stage_send(Stage *stage, int actor, Delivery message);
// Forgets the connection without a word. The actor's next message makes a new one.
void stage_crash(Stage *stage, int actor);
void stage_wait(Stage *stage, Micros span);
// Much cheaper than waiting: it takes long strides, which the server takes for stalls.
void stage_skip(Stage *stage, Micros span);

// These return bytes that last until the next call of either.
Delivery stage_message(MessageType type, const void *body);
Delivery stage_input(const Actor *actor, Fixed target, bool wants_whole);
