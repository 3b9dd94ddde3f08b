#include "common/os/socket_address.h"

#include <string.h>

#include "common/base/address.h"

NetAddress socket_address_read(const struct sockaddr *system) {
    NetAddress address;
    if (system->sa_family == AF_INET) {
        const struct sockaddr_in *v4 = (const struct sockaddr_in *)system;
        address = address_ipv4(0, 0, 0, 0, ntohs(v4->sin_port));
        memcpy(address.ip + IPV4_OFFSET, &v4->sin_addr, sizeof v4->sin_addr);
    } else {
        const struct sockaddr_in6 *v6 = (const struct sockaddr_in6 *)system;
        memcpy(address.ip, &v6->sin6_addr, sizeof address.ip);
        address.port = ntohs(v6->sin6_port);
    }
    return address;
}

socklen_t socket_address_write(const NetAddress *address, int family, SocketAddress *system) {
    if (family == AF_INET6) {
        system->v6 =
            (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons(address->port)};
        memcpy(&system->v6.sin6_addr, address->ip, sizeof address->ip);
        return sizeof system->v6;
    }
    system->v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(address->port)};
    memcpy(&system->v4.sin_addr, address->ip + IPV4_OFFSET, sizeof system->v4.sin_addr);
    return socket_address_family(address) == AF_INET ? sizeof system->v4 : 0;
}

int socket_address_family(const NetAddress *address) {
    return address_is_ipv4(address) ? AF_INET : AF_INET6;
}

int socket_address_list(const struct addrinfo *found, uint16_t port, NetAddress *addresses,
                        int capacity) {
    int count = 0;
    for (; found && count < capacity; found = found->ai_next) {
        addresses[count] = socket_address_read(found->ai_addr);
        addresses[count++].port = port;
    }
    return count;
}

int socket_address_resolve(const char *host, uint16_t port, NetAddress *addresses, int capacity) {
    uv_loop_t loop;
    int error = uv_loop_init(&loop);
    if (error) {
        return error;
    }
    uv_getaddrinfo_t request;
    const struct addrinfo hints = {.ai_socktype = SOCK_DGRAM};
    error = uv_getaddrinfo(&loop, &request, NULL, host, NULL, &hints);
    uv_loop_close(&loop);
    if (error) {
        return error;
    }
    int count = socket_address_list(request.addrinfo, port, addresses, capacity);
    uv_freeaddrinfo(request.addrinfo);
    return count;
}
