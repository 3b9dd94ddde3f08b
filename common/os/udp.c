#include "common/os/socket_address.h"
#include "common/os/system.h"
#include "common/os/udp_system.h"

#include <stdlib.h>
#include <string.h>

enum {
    SERVING_BUFFER_BYTES = 4 << 20, // the system may grant less
};

static void on_handle_closed(uv_handle_t *handle) {
    Udp *udp = handle->data;
    if (--udp->open_handles == 0) {
        free(udp->outbox);
        free(udp);
    }
}

uv_os_sock_t udp_system_socket(const Udp *udp) {
    uv_os_fd_t descriptor;
    uv_fileno((const uv_handle_t *)&udp->socket, &descriptor);
    return (uv_os_sock_t)descriptor;
}

static int bind_and_start(Udp *udp) {
    uv_os_sock_t socket = udp_system_socket(udp);
    system_prepare_udp(socket, udp->config.serving);
    if (udp->family == AF_INET6) {
        // Some systems default to IPv6 alone, and libuv leaves that as it finds it.
        const int off = 0;
        setsockopt(socket, IPPROTO_IPV6, IPV6_V6ONLY, (const char *)&off, sizeof off);
    }
    if (udp->config.serving) {
        int size = SERVING_BUFFER_BYTES;
        uv_recv_buffer_size((uv_handle_t *)&udp->socket, &size);
        uv_send_buffer_size((uv_handle_t *)&udp->socket, &size);
    }
    SocketAddress address;
    socket_address_write(&udp->config.bind, udp->family, &address);
    int error = uv_udp_bind(&udp->socket, &address.any, 0);
    if (!error && udp->config.broadcast) {
        error = uv_udp_set_broadcast(&udp->socket, 1);
    }
    return error ? error : udp_system_start(udp);
}

static int open_in_family(uv_loop_t *loop, const UdpConfig *config, int family, Udp **opened) {
    Udp *udp = calloc(1, sizeof *udp);
    int error = udp ? uv_udp_init_ex(loop, &udp->socket, family) : UV_ENOMEM;
    if (error) {
        free(udp);
        return error;
    }
    udp->socket.data = udp;
    udp->open_handles = 1;
    udp->family = family;
    udp->config = *config;
    error = bind_and_start(udp);
    if (error) {
        udp_close(udp);
        return error;
    }
    *opened = udp;
    return 0;
}

int udp_open(uv_loop_t *loop, const UdpConfig *config, Udp **opened) {
    static const uint8_t everywhere[sizeof config->bind.ip];
    *opened = NULL;
    int error = open_in_family(loop, config, socket_address_family(&config->bind), opened);
    bool no_ipv6 = error == UV_EAFNOSUPPORT || error == UV_EADDRNOTAVAIL;
    if (no_ipv6 && memcmp(config->bind.ip, everywhere, sizeof everywhere) == 0) {
        error = open_in_family(loop, config, AF_INET, opened);
    }
    return error;
}

void udp_close(Udp *udp) {
    if (!udp) {
        return;
    }
    udp_flush(udp);
    udp->closing = true;
    if (udp->poll.data) {
        uv_close((uv_handle_t *)&udp->poll, on_handle_closed);
    }
    uv_close((uv_handle_t *)&udp->socket, on_handle_closed);
}

void udp_deliver(Udp *udp, Micros now, const Route *route, const uint8_t *bytes, size_t size) {
    if (size > MAX_DATAGRAM) {
        udp->stats.oversized++;
        return;
    }
    udp->stats.packets_in++;
    udp->stats.bytes_in += size;
    udp->config.receive(udp->config.context, now, route, bytes, size);
}

static void send_for_core(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    udp_send(context, route, bytes, size);
}

Sender udp_sender(Udp *udp) {
    return (Sender){send_for_core, udp};
}

NetAddress udp_address(const Udp *udp) {
    SocketAddress address = {0};
    int size = sizeof address;
    uv_udp_getsockname(&udp->socket, &address.any, &size);
    return socket_address_read(&address.any);
}

const UdpStats *udp_stats(const Udp *udp) {
    return &udp->stats;
}
