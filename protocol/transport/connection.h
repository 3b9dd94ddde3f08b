// The client's end of the transport: one attempt to reach a server, and the encrypted link that
// follows. Once closed it stays closed; to try again, create another with a fresh seed.
#pragma once

#include "protocol/transport/channel.h"
#include "protocol/transport/close_reason.h"
#include "protocol/transport/keys.h"
#include "protocol/transport/traffic.h"

enum {
    MAX_SERVER_ADDRESSES = 8
};

typedef struct Connection Connection;

typedef struct ConnectionConfig {
    // Every address that the server's name resolved to. The first to answer is used.
    NetAddress addresses[MAX_SERVER_ADDRESSES];
    int address_count;
    Carrier carrier; // of every route that `sender` is given
    KeyPair keys;
    bool pinned; // if so, any server but `server_key` is left before it learns our key
    PublicKey server_key;
    uint8_t seed[SEED_SIZE];
    Sender sender;
    // Called inside connection_receive. It may send or close, but not destroy.
    void (*message)(void *context, Micros now, Delivery message);
    void *context;
} ConnectionConfig;

typedef enum ConnectionState {
    CONNECTION_JOINING,
    CONNECTION_OPEN,
    CONNECTION_CLOSED,
} ConnectionState;

typedef enum ConnectionEnd {
    CONNECTION_END_SEE_REASON, // refused, timed out, or closed by either end
    CONNECTION_END_NO_ANSWER,
    CONNECTION_END_WRONG_KEY,
} ConnectionEnd;

typedef struct ConnectionStatus {
    ConnectionState state;
    ConnectionEnd end; // this and the next two are set once it is closed
    CloseReason reason;
    char text[CLOSE_TEXT_SIZE]; // the server's own words, cleaned; may be empty
    NetAddress address;         // the one that answered
    PublicKey server_key;       // known once open, and after CONNECTION_END_WRONG_KEY
    Micros round_trip;
    float loss;      // the share of the server's recent packets that never came
    Micros heard_at; // a live server is heard twice a second or more
    Traffic traffic;
} ConnectionStatus;

// Sends the first hello. NULL if memory is short.
Connection *connection_create(const ConnectionConfig *config, Micros now);
// Tells nobody: close it first.
void connection_destroy(Connection *connection);

// A datagram proves itself by its content, so its source is not needed.
void connection_receive(Connection *connection, Micros now, const uint8_t *bytes, size_t size);
// Resends, keeps alive and times out. Call it once a frame.
void connection_update(Connection *connection, Micros now);

// Both send at once. False unless the connection is open and the message is within its limit.
bool connection_send(Connection *connection, const uint8_t *bytes, size_t size);
bool connection_send_reliable(Connection *connection, Micros now, const uint8_t *bytes,
                              size_t size);
// Asks for a sign of life now. Does nothing unless the connection is open.
void connection_ping(Connection *connection, Micros now);
void connection_close(Connection *connection, CloseReason reason);

const ConnectionStatus *connection_status(const Connection *connection);
