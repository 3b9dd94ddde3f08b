// The transport with no game on top: a real gateway that sends every message back the way it came,
// and real connections to it, on the fake network.
#pragma once

#include "protocol/transport/connection.h"
#include "protocol/transport/gateway.h"
#include "tests/support/netsim.h"

enum {
    MAX_CALLERS = 512
};

typedef struct Caller {
    NetHost *host;
    Connection *connection;
    const ConnectionStatus *status;
    int unreliable, reliable; // messages received
    uint64_t digest;          // of the reliable ones, in order
    size_t last_size;
} Caller;

typedef struct Echo {
    Netsim *network;
    Entropy entropy;
    KeyPair keys;
    NetHost *host;
    Gateway *gateway;
    const GatewayStats *stats;
    bool stalled; // the server is not updated, and what reaches it is lost
    bool mute;    // it sends no message back

    PeerId newest_peer;
    int messages, disconnects;
    CloseReason last_reason;

    int caller_count;
    Caller callers[MAX_CALLERS];
} Echo;

Echo *echo_create(uint64_t seed, int max_peers, int max_per_address);
void echo_destroy(Echo *echo);

// Settings that reach this server, to adjust before echo_call_with.
ConnectionConfig echo_config(Echo *echo);
Caller *echo_call_with(Echo *echo, NetAddress from, Line line, ConnectionConfig config);
// From an address of its own.
Caller *echo_call(Echo *echo, Line line);
// Updates the gateway and the callers as datagrams arrive, and at least every 10 ms.
void echo_run(Echo *echo, Micros span);

uint64_t echo_digest(uint64_t digest, const uint8_t *bytes, size_t size);
