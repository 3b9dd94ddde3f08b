#include "server/service/web_port.h"

#include "common/os/log.h"
#include "common/os/system.h"
#include "common/os/tcp.h"
#include "common/platform/platform.h"
#include "protocol/io/websocket.h"
#include "protocol/transport/packet.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // A browser loads a page over up to six sockets, and then opens the WebSocket.
    SOCKETS_PER_VISITOR = 8,
    PAGE_SOCKETS = 1024, // beyond one for each player
};

// A route's local end names its socket, so sending needs no search.
typedef struct SocketId {
    uint64_t slot, serial;
} SocketId;

_Static_assert(sizeof(SocketId) == sizeof((Route){0}.local_ip), "the id fills Route.local_ip");

typedef struct Channel {
    WebPort *port;
    SocketId id;
    Route route;
    HttpSocket *socket;
    WebSocket *websocket;
    Micros read_at;
    bool has_joined;
} Channel;

struct WebPort {
    WebPortConfig config;
    WebPortStats stats;
    HttpServer *http; // NULL once closed
    uv_check_t end_of_turn;
    uv_timer_t soon; // for what happens after a turn's check
    int open_handles;
    uint64_t serial;
    size_t slot_count;
    Channel *slots[];
};

static void free_if_unused(WebPort *port) {
    if (port->open_handles == 0 && port->stats.websockets == 0) {
        free(port);
    }
}

static void on_end_of_turn(uv_check_t *check) {
    WebPort *port = check->data;
    uv_check_stop(check);
    port->config.after_receive(port->config.context);
}

static void on_soon(uv_timer_t *timer) {
    WebPort *port = timer->data;
    port->config.after_receive(port->config.context);
}

static void on_datagram(void *context, const uint8_t *bytes, size_t size) {
    Channel *channel = context;
    WebPort *port = channel->port;
    port->stats.datagrams.packets_in++;
    port->stats.datagrams.bytes_in += size;
    port->config.receive(port->config.context, channel->read_at, &channel->route, bytes, size);
    uv_check_start(&port->end_of_turn, on_end_of_turn);
}

static bool write_frame(void *context, const uint8_t *bytes, size_t size) {
    const Channel *channel = context;
    return http_write(channel->socket, bytes, size);
}

static bool on_read(void *context, const uint8_t *bytes, size_t size) {
    Channel *channel = context;
    channel->read_at = platform_now();
    return websocket_feed(channel->websocket, channel->read_at, bytes, size);
}

static void on_writable(void *context) {
    const Channel *channel = context;
    websocket_resume(channel->websocket);
}

static void on_closed(void *context) {
    Channel *channel = context;
    WebPort *port = channel->port;
    port->slots[channel->id.slot] = NULL;
    port->stats.websockets--;
    if (port->http && channel->has_joined) {
        port->config.route_closed(port->config.context, platform_now(), &channel->route);
        uv_timer_start(&port->soon, on_soon, 0, 0);
    }
    websocket_destroy(channel->websocket);
    free(channel);
    free_if_unused(port);
}

// NULL if memory or slots are short.
static Channel *add_channel(WebPort *port, const HttpRequest *request) {
    size_t slot = 0;
    while (slot < port->slot_count && port->slots[slot]) {
        slot++;
    }
    Channel *channel = slot < port->slot_count ? malloc(sizeof *channel) : NULL;
    WebSocketConfig config = {.receive = on_datagram, .write = write_frame, .context = channel};
    WebSocket *websocket = channel ? websocket_create(&config) : NULL;
    if (!websocket) {
        free(channel);
        return NULL;
    }
    *channel = (Channel){.port = port,
                         .id = {slot, ++port->serial},
                         .route = {.remote = request->client, .carrier = CARRIER_WEBSOCKET},
                         .socket = request->socket,
                         .websocket = websocket};
    memcpy(channel->route.local_ip, &channel->id, sizeof channel->id);
    port->slots[slot] = channel;
    port->stats.websockets++;
    return channel;
}

static void serve_websocket(WebPort *port, const HttpRequest *request) {
    const HttpHead *head = request->head;
    char accept[WEBSOCKET_ACCEPT_SIZE];
    if (head->parser.method != HTTP_GET || !http_head_lists(head, "Upgrade", "websocket") ||
        !http_head_lists(head, "Sec-WebSocket-Version", "13") ||
        !websocket_accept_key(http_head_field(head, "Sec-WebSocket-Key"), accept)) {
        http_respond_text(request, HTTP_STATUS_BAD_REQUEST,
                          "this takes a WebSocket of version 13; a proxy must pass Upgrade on\n");
        return;
    }
    Channel *channel = add_channel(port, request);
    if (!channel) {
        http_respond_text(request, HTTP_STATUS_SERVICE_UNAVAILABLE, "the server is full\n");
        return;
    }
    char fields[128];
    snprintf(fields, sizeof fields, "Upgrade: websocket\r\nSec-WebSocket-Accept: %s\r\n", accept);
    http_upgrade(request, fields,
                 (HttpUpgrade){on_read, on_writable, on_closed, channel, WEBSOCKET_UNSENT_LIMIT});
}

static void serve(void *context, const HttpRequest *request) {
    WebPort *port = context;
    if (strcmp(request->path, WEBSOCKET_PATH) == 0) {
        serve_websocket(port, request);
    } else {
        site_serve(port->config.site, request);
    }
}

int web_port_open(uv_loop_t *loop, const WebPortConfig *config, WebPort **opened) {
    int wanted = config->max_players + PAGE_SOCKETS;
    int max_sockets = system_allow_sockets(wanted);
    WebPort *port = calloc(1, sizeof *port + max_sockets * sizeof(Channel *));
    HttpConfig http = {.bind = config->bind,
                       .max_sockets = max_sockets,
                       .max_per_address = config->max_per_address * SOCKETS_PER_VISITOR,
                       .proxies = config->proxies,
                       .serve = serve,
                       .context = port};
    int error = port ? http_server_open(loop, &http, &port->http) : UV_ENOMEM;
    if (error) {
        free(port);
        return error;
    }
    if (max_sockets < config->max_players) {
        log_write(LOG_WARNING, "server", "the limit on open files allows only %d TCP sockets",
                  max_sockets);
    }
    port->config = *config;
    port->slot_count = max_sockets;
    uv_check_init(loop, &port->end_of_turn);
    uv_timer_init(loop, &port->soon);
    port->end_of_turn.data = port->soon.data = port;
    port->open_handles = 2;
    *opened = port;
    return 0;
}

static void on_handle_closed(uv_handle_t *handle) {
    WebPort *port = handle->data;
    port->open_handles--;
    free_if_unused(port);
}

void web_port_close(WebPort *port) {
    if (port) {
        http_server_close(port->http);
        port->http = NULL;
        uv_close((uv_handle_t *)&port->end_of_turn, on_handle_closed);
        uv_close((uv_handle_t *)&port->soon, on_handle_closed);
    }
}

void web_port_send(WebPort *port, const Route *route, const uint8_t *bytes, size_t size) {
    SocketId id;
    memcpy(&id, route->local_ip, sizeof id);
    assert(route->carrier == CARRIER_WEBSOCKET && id.slot < port->slot_count);
    Channel *channel = port->slots[id.slot];
    if (!channel || channel->id.serial != id.serial) {
        return;
    }
    // Only a peer that has proved itself is sent sealed packets, and it gets one every second.
    if (packet_is_sealed(bytes, size)) {
        channel->has_joined = true;
        http_keep(channel->socket);
    }
    port->stats.datagrams.packets_out++;
    port->stats.datagrams.bytes_out += size;
    port->stats.datagrams.unsent += websocket_send(channel->websocket, bytes, size);
}

WebPortStats web_port_stats(const WebPort *port) {
    WebPortStats stats = {0};
    if (port) {
        stats = port->stats;
        stats.http = http_server_stats(port->http);
    }
    return stats;
}
