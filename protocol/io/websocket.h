// Datagrams over WebSocket (RFC 6455), one in each binary message, for either end. The owner does
// the HTTP handshake and moves the bytes.
//
// TCP would deliver every snapshot, however late. So while the owner cannot write, datagrams wait
// here, where a new snapshot or input replaces the older ones.
#pragma once

#include "common/base/net.h"
#include "protocol/transport/rate.h"

#define WEBSOCKET_PATH "/ws"

enum {
    WEBSOCKET_KEY_SIZE = 25, // this and the next count the terminator
    WEBSOCKET_ACCEPT_SIZE = 29,
    MAX_WEBSOCKET_FRAME = MAX_DATAGRAM + 8,
    MAX_WEBSOCKET_QUEUE = 32768,  // bytes that wait here; more are dropped, as UDP would drop them
    WEBSOCKET_UNSENT_LIMIT = 512, // bytes that wait in the system, for tcp_configure
};

typedef struct WebSocket WebSocket;

typedef struct WebSocketConfig {
    bool is_client;
    // May send, but not destroy.
    void (*receive)(void *context, const uint8_t *bytes, size_t size);
    // Takes one whole frame. False asks for no more until websocket_resume.
    bool (*write)(void *context, const uint8_t *bytes, size_t size);
    void *context;
} WebSocketConfig;

// The values of Sec-WebSocket-Key and of the Sec-WebSocket-Accept that answers it.
void websocket_make_key(char key[WEBSOCKET_KEY_SIZE]);
// False if `key` has the wrong length.
bool websocket_accept_key(const char *key, char accept[WEBSOCKET_ACCEPT_SIZE]);

// It writes nothing before the first websocket_resume. NULL if memory is short.
WebSocket *websocket_create(const WebSocketConfig *config);
// Accepts NULL.
void websocket_destroy(WebSocket *websocket);

// False once the peer has closed, broken the protocol or passed a limit: close the socket.
bool websocket_feed(WebSocket *websocket, Micros now, const uint8_t *bytes, size_t size);

// Returns how many datagrams were dropped: this one for lack of room, or those that it replaced.
int websocket_send(WebSocket *websocket, const uint8_t *bytes, size_t size);
void websocket_resume(WebSocket *websocket);
