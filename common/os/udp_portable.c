// Datagrams through libuv alone. It cannot choose where a reply leaves from, so on these systems a
// host with several addresses binds the one that players contact.
#include "common/os/udp_system.h"

#if !defined(__linux__)

#include "common/os/socket_address.h"
#include "common/platform/platform.h"

enum {
    LARGEST_DATAGRAM = 65536,      // Windows fails a receive into a buffer that is too small
    MAX_DATAGRAMS_PER_TURN = 1024, // so that a flood cannot keep the loop from its timers
};

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)handle, (void)suggested;
    static _Thread_local char bytes[LARGEST_DATAGRAM];
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void on_datagram(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer,
                        const struct sockaddr *from, unsigned flags) {
    (void)flags;
    Udp *udp = socket->data;
    if (size < 0) {
        udp_system_start(udp); // on Windows, libuv stops at an error
    }
    if (size < 0 || !from) {
        return;
    }
    // On Windows, libuv reads one datagram in each turn of the loop. A window gives it one turn in
    // each frame, and would fall behind.
    SocketAddress next;
    for (int count = 1; size >= 0; count++) {
        Route route = {.remote = socket_address_read(from)};
        udp_deliver(udp, platform_now(), &route, (const uint8_t *)buffer->base, (size_t)size);
        if (udp->closing || count == MAX_DATAGRAMS_PER_TURN) {
            break;
        }
        socklen_t length = sizeof next;
        size =
            recvfrom(udp_system_socket(udp), buffer->base, LARGEST_DATAGRAM, 0, &next.any, &length);
        from = &next.any;
    }
    if (udp->config.after_receive && !udp->closing) {
        udp->config.after_receive(udp->config.context);
    }
}

int udp_system_start(Udp *udp) {
    return uv_udp_recv_start(&udp->socket, lend_buffer, on_datagram);
}

void udp_send(Udp *udp, const Route *route, const uint8_t *bytes, size_t size) {
    SocketAddress to;
    uv_buf_t buffer = uv_buf_init((char *)bytes, (unsigned)size);
    if (size > MAX_DATAGRAM || !socket_address_write(&route->remote, udp->family, &to) ||
        uv_udp_try_send(&udp->socket, &buffer, 1, &to.any) < 0) {
        udp->stats.unsent++;
        return;
    }
    udp->stats.packets_out++;
    udp->stats.bytes_out += size;
}

void udp_flush(Udp *udp) {
    (void)udp;
}

void udp_set_waking(Udp *udp, bool waking) {
    (void)udp, (void)waking;
}

void udp_drain(Udp *udp) {
    (void)udp;
}

#endif
