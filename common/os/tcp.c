#include "common/os/tcp.h"

#include "common/os/socket_address.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

enum {
    BACKLOG = 1024,
};

static int bind_in_family(uv_tcp_t *listener, const NetAddress *address, int family) {
    SocketAddress system;
    socket_address_write(address, family, &system);
    return uv_tcp_bind(listener, &system.any, 0);
}

int tcp_listen(uv_tcp_t *listener, const NetAddress *address, uv_connection_cb on_connection) {
    static const uint8_t everywhere[sizeof address->ip];
    int error = bind_in_family(listener, address, socket_address_family(address));
    if (error == UV_EAFNOSUPPORT && memcmp(address->ip, everywhere, sizeof everywhere) == 0) {
        error = bind_in_family(listener, address, AF_INET);
    }
    return error ? error : uv_listen((uv_stream_t *)listener, BACKLOG, on_connection);
}

NetAddress tcp_local_address(const uv_tcp_t *socket) {
    SocketAddress system = {0};
    int size = sizeof system;
    uv_tcp_getsockname(socket, &system.any, &size);
    return socket_address_read(&system.any);
}

bool tcp_remote_address(const uv_tcp_t *socket, NetAddress *address) {
    SocketAddress system = {0};
    int size = sizeof system;
    int error = uv_tcp_getpeername(socket, &system.any, &size);
    *address = socket_address_read(&system.any);
    return !error;
}

void tcp_configure(uv_tcp_t *socket, int unsent_limit) {
    uv_tcp_nodelay(socket, 1);
    uv_os_fd_t descriptor;
    uv_fileno((uv_handle_t *)socket, &descriptor);
#if defined(TCP_NOTSENT_LOWAT)
    setsockopt(descriptor, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &unsent_limit, sizeof unsent_limit);
#else
    int size = unsent_limit * 8; // this buffer also holds what is sent and not yet acknowledged
    uv_send_buffer_size((uv_handle_t *)socket, &size);
#endif
#if defined(SIGPIPE)
    signal(SIGPIPE, SIG_IGN); // or a write to a peer that has gone would end the process
#endif
}

int tcp_try_send(uv_tcp_t *socket, const uint8_t *bytes, size_t size) {
#if defined(__linux__)
    // Linux checks the limit only when it starts a new buffer, of up to 64 KiB. MSG_EOR ends one.
    uv_os_fd_t descriptor = -1;
    uv_fileno((uv_handle_t *)socket, &descriptor);
    ssize_t sent = send(descriptor, bytes, size, MSG_EOR);
    return sent < 0 ? uv_translate_sys_error(errno) : (int)sent;
#else
    uv_buf_t buffer = uv_buf_init((char *)bytes, (unsigned)size);
    return uv_try_write((uv_stream_t *)socket, &buffer, 1);
#endif
}
