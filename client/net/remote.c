#include "client/net/remote.h"

#include <assert.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/net/port_probe.h"
#include "client/net/websocket_client.h"
#include "common/base/address.h"
#include "common/os/socket_address.h"
#include "common/os/udp.h"
#include "common/platform/platform.h"
#include "protocol/transport/wire.h"

// How long UDP is tried alone: three hellos or so, which leaves over a second of two for the rest.
#define FALLBACK_DELAY MILLISECONDS(500)

enum {
    // Beyond one for each address. A healthy server answers sooner.
    HELLOS_BEFORE_PROBING = 3,
};

struct Remote {
    uv_loop_t *loop;
    Invite server;
    ClientConfig config;
    char name[CHAT_SIZE], password[PASSWORD_SIZE];
    uv_getaddrinfo_t lookup;
    bool looking_up, closed;
    bool wants_probe;
    Udp *udp;
    PortProbe *probe;
    WebSocketClient *websockets[MAX_SERVER_ADDRESSES]; // one for each address, made when needed
    Carrier carrier, last_heard_on;
    bool is_forced, is_choosing, has_heard;
    Micros udp_unanswered_since; // or NEVER
    Client *client;
    char error[FAILURE_TEXT_SIZE + HOST_SIZE];
};

static void on_datagram(void *context, Micros now, const Route *route, const uint8_t *bytes,
                        size_t size) {
    Remote *remote = context;
    remote->has_heard = true;
    remote->last_heard_on = route->carrier;
    if (route->carrier == CARRIER_UDP) {
        remote->udp_unanswered_since = NEVER;
    }
    if (remote_client(remote)) {
        client_receive(remote->client, now, bytes, size);
    }
}

static void send_by_websocket(Remote *remote, const Route *route, const uint8_t *bytes,
                              size_t size) {
    int index = 0;
    while (!address_equal(&remote->config.addresses[index], &route->remote)) {
        index++;
        assert(index < remote->config.address_count);
    }
    WebSocketClient **websocket = &remote->websockets[index];
    if (!*websocket) {
        WebSocketClientConfig config = {&remote->server, route->remote, on_datagram, remote};
        *websocket = websocket_client_create(remote->loop, &config);
    }
    if (!*websocket) {
        return;
    }
    const char *fault = websocket_client_status(*websocket).certificate_fault;
    if (fault && !remote->has_heard) {
        snprintf(remote->error, sizeof remote->error, "The HTTPS certificate of %s %s.",
                 remote->server.host, fault);
    }
    websocket_client_send(*websocket, bytes, size);
}

static void send_by_udp(Remote *remote, const Route *route, const uint8_t *bytes, size_t size) {
    udp_send(remote->udp, route, bytes, size);
    if (remote->udp_unanswered_since == NEVER) {
        remote->udp_unanswered_since = platform_now();
    }
    if (!remote->wants_probe) {
        return;
    }
    const UdpStats *stats = udp_stats(remote->udp);
    uint64_t enough = (uint64_t)remote->config.address_count + HELLOS_BEFORE_PROBING;
    if (stats->packets_in == 0 && stats->packets_out >= enough) {
        remote->wants_probe = false;
        remote->probe = port_probe_open(remote->loop, &route->remote, bytes, size);
    }
}

// Every hello goes by UDP, and over WebSocket too once UDP is silent. The client answers the first
// cookie at once with an init, so the connection stays on the carrier that brought that cookie.
static void send_datagram(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    Remote *remote = context;
    if (bytes[0] == PACKET_HELLO && !remote->is_forced) {
        remote->is_choosing = true;
        send_by_udp(remote, route, bytes, size);
        if (platform_now() - remote->udp_unanswered_since >= FALLBACK_DELAY) {
            send_by_websocket(remote, route, bytes, size);
        }
        return;
    }
    if (bytes[0] == PACKET_INIT && remote->is_choosing) {
        remote->is_choosing = false;
        remote->carrier = remote->last_heard_on;
    }
    if (remote->carrier == CARRIER_UDP) {
        send_by_udp(remote, route, bytes, size);
    } else {
        send_by_websocket(remote, route, bytes, size);
    }
}

static void start_client(Remote *remote) {
    UdpConfig socket = {.receive = on_datagram, .context = remote};
    int error = udp_open(remote->loop, &socket, &remote->udp);
    if (!error) {
        randombytes_buf(remote->config.seed, sizeof remote->config.seed);
        remote->config.sender = (Sender){send_datagram, remote};
        remote->client = client_create(&remote->config, platform_now());
        error = remote->client ? 0 : UV_ENOMEM;
    }
    if (error) {
        snprintf(remote->error, sizeof remote->error, "Cannot open a connection: %s.",
                 uv_strerror(error));
    }
}

static void fail_lookup(Remote *remote, int error) {
    snprintf(remote->error, sizeof remote->error,
             "Cannot find \"%s\" (%s). Check the spelling, and that this computer is online.",
             remote->server.host, uv_strerror(error));
}

static void on_lookup(uv_getaddrinfo_t *lookup, int error, struct addrinfo *found) {
    Remote *remote = lookup->data;
    ClientConfig *config = &remote->config;
    config->address_count =
        socket_address_list(found, remote->server.port, config->addresses, MAX_SERVER_ADDRESSES);
    uv_freeaddrinfo(found);
    remote->looking_up = false;
    if (remote->closed) {
        free(remote);
    } else if (error) {
        fail_lookup(remote, error);
    } else {
        start_client(remote);
    }
}

static Remote *remote_create(uv_loop_t *loop, const Invite *server, const ClientConfig *config) {
    Remote *remote = calloc(1, sizeof *remote);
    if (!remote) {
        return NULL;
    }
    remote->loop = loop;
    remote->udp_unanswered_since = NEVER;
    remote->server = *server;
    remote->config = *config;
    snprintf(remote->name, sizeof remote->name, "%s", config->name ? config->name : "");
    snprintf(remote->password, sizeof remote->password, "%s",
             config->password ? config->password : "");
    remote->config.name = remote->name;
    remote->config.password = remote->password;
    if (server->has_key) {
        remote->config.trust = KEY_PINNED;
        remote->config.server_key = server->key;
    }
    return remote;
}

Remote *remote_open(uv_loop_t *loop, const Invite *server, const ClientConfig *config) {
    Remote *remote = remote_create(loop, server, config);
    if (!remote) {
        return NULL;
    }
    remote->wants_probe = true;
    remote->lookup.data = remote;
    const struct addrinfo hints = {.ai_socktype = SOCK_DGRAM};
    int error = uv_getaddrinfo(loop, &remote->lookup, on_lookup, server->host, NULL, &hints);
    remote->looking_up = !error;
    if (error) {
        fail_lookup(remote, error);
    }
    return remote;
}

Remote *remote_open_beside(const Remote *first, const ClientConfig *config) {
    assert(first->client);
    Remote *remote = remote_create(first->loop, &first->server, config);
    if (remote) {
        memcpy(remote->config.addresses, first->config.addresses, sizeof config->addresses);
        remote->config.address_count = first->config.address_count;
        if (first->is_forced) {
            remote_force_carrier(remote, first->carrier);
        }
        start_client(remote);
    }
    return remote;
}

void remote_force_carrier(Remote *remote, Carrier carrier) {
    assert(!remote->client && (carrier == CARRIER_UDP || carrier == CARRIER_WEBSOCKET));
    remote->is_forced = true;
    remote->carrier = carrier;
}

Carrier remote_carrier(const Remote *remote) {
    return remote->carrier;
}

void remote_close(Remote *remote) {
    if (!remote) {
        return;
    }
    if (remote->looking_up) {
        // A lookup that has begun cannot be stopped, and still needs this memory.
        remote->closed = true;
        uv_cancel((uv_req_t *)&remote->lookup);
        return;
    }
    if (remote->client) {
        client_disconnect(remote->client);
        client_destroy(remote->client);
    }
    for (int i = 0; i < MAX_SERVER_ADDRESSES; i++) {
        websocket_client_close(remote->websockets[i]);
    }
    port_probe_close(remote->probe);
    udp_close(remote->udp);
    sodium_memzero(remote, sizeof *remote);
    free(remote);
}

Client *remote_client(const Remote *remote) {
    return remote->error[0] ? NULL : remote->client;
}

const char *remote_error(const Remote *remote) {
    return remote->error[0] ? remote->error : NULL;
}

bool remote_is_refused(const Remote *remote) {
    bool tries_udp = !remote->is_forced || remote->carrier == CARRIER_UDP;
    bool tries_tcp = !remote->is_forced || remote->carrier == CARRIER_WEBSOCKET;
    const WebSocketClient *websocket = remote->websockets[0];
    return !remote->has_heard &&
           (!tries_udp || (remote->probe && port_probe_was_refused(remote->probe))) &&
           (!tries_tcp || (websocket && websocket_client_status(websocket).is_refused));
}

void remote_collect(Remote *remote) {
    udp_set_waking(remote->udp, false);
    udp_drain(remote->udp);
}

static void stop_waiting(uv_timer_t *timer) {
    uv_stop(timer->loop);
}

void remote_pump(uv_loop_t *loop, Micros timeout) {
    uv_timer_t timer;
    if (timeout >= MILLISECONDS(1)) {
        uv_timer_init(loop, &timer);
        uv_update_time(loop);
        uv_timer_start(&timer, stop_waiting, (uint64_t)(timeout / MILLISECONDS(1)), 0);
        uv_run(loop, UV_RUN_ONCE);
        uv_close((uv_handle_t *)&timer, NULL); // the turn below is the last to touch it
    }
    uv_run(loop, UV_RUN_NOWAIT);
}
