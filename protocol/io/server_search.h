// Asking servers for their status: those at given addresses, or all on the local networks. A search
// has a loop of its own, so it needs none from its caller.
#pragma once

#include "protocol/transport/server_query.h"

#define SERVER_SEARCH_TIME SECONDS(2)

enum {
    MAX_SEARCH_TARGETS = 64,
    MAX_SEARCH_REPLIES = 64,
    // A search covers this many ports from DEFAULT_PORT up, where a host's second server would be.
    LOCAL_SEARCH_PORTS = 4,
};

typedef struct StatusReply {
    NetAddress address;
    Micros round_trip;
    uint8_t content[MAX_STATUS_SIZE]; // from a stranger
    size_t size;
} StatusReply;

typedef struct ServerSearch ServerSearch;

// Both return 0 or a libuv error, and need sodium_init().
int server_search_start(const NetAddress *targets, int count, ServerSearch **search);
// Broadcasts, so call it only when the player asks. UV_ENETDOWN if there is no local network.
int server_search_start_local(ServerSearch **search);

// Collects replies and repeats the query, which may have been lost. With `wait`, it sleeps until
// something happens. False once SERVER_SEARCH_TIME has passed.
bool server_search_update(ServerSearch *search, bool wait);

// One reply per address, in the order that they came.
const StatusReply *server_search_replies(const ServerSearch *search, int *count);

// Accepts NULL.
void server_search_destroy(ServerSearch *search);
