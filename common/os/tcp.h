// What libuv's TCP handles lack for a game. Errors are libuv's codes.
#pragma once

#include "common/base/net.h"

#include <uv.h>

// Binds an initialised handle and listens. An IP of all zeros is every address: IPv4 and IPv6, or
// IPv4 alone on a host without IPv6.
int tcp_listen(uv_tcp_t *listener, const NetAddress *address, uv_connection_cb on_connection);

NetAddress tcp_local_address(const uv_tcp_t *socket);
// False if the peer has already gone.
bool tcp_remote_address(const uv_tcp_t *socket, NetAddress *address);

// Call on every connected socket. Small writes then leave at once, and the system takes no more
// while it holds `unsent_limit` bytes that it could not send yet.
void tcp_configure(uv_tcp_t *socket, int unsent_limit);

// Like uv_try_write, but it keeps to that limit for small writes too. No uv_write may be pending.
int tcp_try_send(uv_tcp_t *socket, const uint8_t *bytes, size_t size);
