// Datagrams through libuv alone. It cannot choose where a reply leaves from, so on these systems a
// host with several addresses binds the one that players contact.
#include "common/os/udp_system.h"

#if !defined(__linux__)

#include "common/os/socket_address.h"
#include "common/platform/platform.h"

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)handle, (void)suggested;
    static _Thread_local char bytes[MAX_DATAGRAM + 1];
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void on_datagram(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer,
                        const struct sockaddr *from, unsigned flags) {
    (void)flags;
    Udp *udp = socket->data;
    if (size < 0 || !from) {
        return;
    }
    Route route = {.remote = socket_address_read(from)};
    udp_deliver(udp, platform_now(), &route, (const uint8_t *)buffer->base, (size_t)size);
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
