// Any bytes, in pieces of any size, on a real socket of the game's TCP port: as they are, after the
// start of a request, or after a WebSocket's handshake. Datagrams are echoed. Every socket must be
// freed once its client has gone.
#include "common/base/address.h"
#include "common/os/socket_address.h"
#include "server/service/web_port.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const char *const OPENINGS[] = {
    "",
    "GET /",
    "GET / HTTP/1.1\r\nX-Forwarded-For: ",
    "GET / HTTP/1.1\r\nAccept-Encoding: ",
    ("GET /ws HTTP/1.1\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
     "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"),
};

static WebPort *port;
static SocketAddress target;

static void echo(void *context, Micros now, const Route *route, const uint8_t *bytes, size_t size) {
    (void)context, (void)now;
    if (size > MAX_DATAGRAM) {
        abort();
    }
    if (size > 0) {
        web_port_send(port, route, bytes, size);
    }
}

static void ignore_close(void *context, Micros now, const Route *route) {
    (void)context, (void)now, (void)route;
}

static void ignore_turn(void *context) {
    (void)context;
}

static void open_port(void) {
    static Site *site;
    WebPortConfig config = {.bind = address_ipv4(127, 0, 0, 1, 20000),
                            .receive = echo,
                            .route_closed = ignore_close,
                            .after_receive = ignore_turn};
    if (sodium_init() < 0 || proxies_parse("127.0.0.1", &config.proxies) ||
        site_load(FIXTURES "/site", &site)) {
        abort();
    }
    config.site = site;
    while (web_port_open(uv_default_loop(), &config, &port) != 0) {
        config.bind.port++;
    }
    socket_address_write(&config.bind, AF_INET, &target);
}

static void deliver(int client, const void *bytes, size_t size) {
    char reply[4096];
    send(client, bytes, size, MSG_NOSIGNAL | MSG_DONTWAIT);
    uv_run(uv_default_loop(), UV_RUN_NOWAIT);
    recv(client, reply, sizeof reply, MSG_DONTWAIT);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (!port) {
        open_port();
    }
    if (size < 2) {
        return 0;
    }
    int client = socket(AF_INET, SOCK_STREAM, 0);
    const struct linger reset = {1, 0}; // or waiting sockets would use up the ports
    setsockopt(client, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
    setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (connect(client, &target.any, sizeof target.v4) != 0) {
        abort();
    }
    uv_run(uv_default_loop(), UV_RUN_NOWAIT);
    const char *opening = OPENINGS[bytes[0] % (sizeof OPENINGS / sizeof *OPENINGS)];
    deliver(client, opening, strlen(opening));
    size_t piece = 1 + (size_t)bytes[1] * bytes[1];
    for (size_t at = 2; at < size; at += piece) {
        deliver(client, bytes + at, piece < size - at ? piece : size - at);
    }
    deliver(client, "\r\n\r\n", 4);
    close(client);
    while (web_port_stats(port).http.sockets > 0 || web_port_stats(port).websockets > 0) {
        uv_run(uv_default_loop(), UV_RUN_ONCE);
    }
    return 0;
}
