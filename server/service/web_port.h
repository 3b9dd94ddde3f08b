// The TCP side of the game's port: the site, and datagrams over WebSocket.
#pragma once

#include "common/os/udp.h"
#include "server/service/site.h"

typedef struct WebPortConfig {
    NetAddress bind;
    int max_players, max_per_address; // the core's, from which the limits on sockets follow
    Proxies proxies;
    const Site *site; // may be NULL; it must last until the loop ends

    void (*receive)(void *context, Micros now, const Route *route, const uint8_t *bytes,
                    size_t size);
    void (*route_closed)(void *context, Micros now, const Route *route);
    // Follows each turn of the loop in which either of those was called.
    void (*after_receive)(void *context);
    void *context;
} WebPortConfig;

typedef struct WebPortStats {
    HttpStats http;
    int websockets;
    UdpStats datagrams; // `unsent` counts those that a slow reader was spared
} WebPortStats;

typedef struct WebPort WebPort;

// Returns 0 or a libuv error. Even after a failure, the loop must run again before it is closed.
int web_port_open(uv_loop_t *loop, const WebPortConfig *config, WebPort **opened);
// No callback follows. The loop frees the port on its next turns. Accepts NULL.
void web_port_close(WebPort *port);

// Never blocks. A route whose socket has closed is ignored.
void web_port_send(WebPort *port, const Route *route, const uint8_t *bytes, size_t size);

// All zeros for NULL.
WebPortStats web_port_stats(const WebPort *port);
