// Between the system's socket addresses and the protocol's.
#pragma once

#include "common/base/net.h"

#include <uv.h>

typedef union SocketAddress {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} SocketAddress;

// `system` is AF_INET or AF_INET6.
NetAddress socket_address_read(const struct sockaddr *system);

// Writes `address` for a socket of `family`. Returns its size, or 0 if that family cannot reach it.
socklen_t socket_address_write(const NetAddress *address, int family, SocketAddress *system);

// AF_INET or AF_INET6.
int socket_address_family(const NetAddress *address);

// Stores the result of a lookup, and returns how many addresses that took.
int socket_address_list(const struct addrinfo *found, uint16_t port, NetAddress *addresses,
                        int capacity);

// Looks up a name or a numeric address, and blocks meanwhile. Returns how many addresses it
// stored, or a libuv error.
int socket_address_resolve(const char *host, uint16_t port, NetAddress *addresses, int capacity);
