#include "client/net/port_probe.h"

#include <stdlib.h>

#include "common/os/socket_address.h"

struct PortProbe {
    uv_udp_t socket;
    bool refused;
    char unread; // an answer's content does not matter
};

static void lend_buffer(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer) {
    (void)wanted;
    PortProbe *probe = handle->data;
    *buffer = uv_buf_init(&probe->unread, 1);
}

static void on_answer(uv_udp_t *socket, ssize_t result, const uv_buf_t *buffer,
                      const struct sockaddr *from, unsigned flags) {
    (void)buffer, (void)from, (void)flags;
    PortProbe *probe = socket->data;
    probe->refused |= result == UV_ECONNREFUSED;
}

PortProbe *port_probe_open(uv_loop_t *loop, const NetAddress *address, const uint8_t *bytes,
                           size_t size) {
    PortProbe *probe = calloc(1, sizeof *probe);
    if (!probe || uv_udp_init(loop, &probe->socket) != 0) {
        free(probe);
        return NULL;
    }
    probe->socket.data = probe;
    SocketAddress target;
    socket_address_write(address, socket_address_family(address), &target);
    if (uv_udp_connect(&probe->socket, &target.any) == 0 &&
        uv_udp_recv_start(&probe->socket, lend_buffer, on_answer) == 0) {
        uv_buf_t buffer = uv_buf_init((char *)bytes, (unsigned)size);
        uv_udp_try_send(&probe->socket, &buffer, 1, NULL);
    }
    return probe;
}

static void on_closed(uv_handle_t *handle) {
    free(handle->data);
}

void port_probe_close(PortProbe *probe) {
    if (probe) {
        uv_close((uv_handle_t *)&probe->socket, on_closed);
    }
}

bool port_probe_was_refused(const PortProbe *probe) {
    return probe->refused;
}
