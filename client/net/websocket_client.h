// Datagrams to and from one address over WebSocket. Like a UDP socket it is always ready: a send
// opens the connection if there is none, and a failure only loses datagrams.
#pragma once

#include <uv.h>

#include "common/base/net.h"
#include "protocol/transport/invite.h"

typedef struct WebSocketClient WebSocketClient;

typedef struct WebSocketClientConfig {
    const Invite *server; // for its name, and whether it takes TLS; it must outlive the client
    NetAddress address;
    // May send, but not close.
    void (*receive)(void *context, Micros now, const Route *route, const uint8_t *bytes,
                    size_t size);
    void *context;
} WebSocketClientConfig;

typedef struct WebSocketStatus {
    bool is_refused;               // nothing listened on the port at the last attempt
    const char *certificate_fault; // as tls_certificate_fault gave it, or NULL
} WebSocketStatus;

// NULL if memory is short.
WebSocketClient *websocket_client_create(uv_loop_t *loop, const WebSocketClientConfig *config);
// The loop frees the socket on its next turn. Accepts NULL.
void websocket_client_close(WebSocketClient *client);

void websocket_client_send(WebSocketClient *client, const uint8_t *bytes, size_t size);
WebSocketStatus websocket_client_status(const WebSocketClient *client);
