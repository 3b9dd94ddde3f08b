#include "common/os/interfaces.h"

#include "common/os/socket_address.h"

static int collect(int family, bool broadcast, uint16_t port, NetAddress *addresses, int capacity) {
    uv_interface_address_t *interfaces;
    int interface_count;
    if (uv_interface_addresses(&interfaces, &interface_count) != 0) {
        return 0;
    }
    int count = 0;
    for (int i = 0; i < interface_count && count < capacity; i++) {
        SocketAddress address = {.v6 = interfaces[i].address.address6};
        if (interfaces[i].is_internal || address.any.sa_family != family ||
            (family == AF_INET6 && IN6_IS_ADDR_LINKLOCAL(&address.v6.sin6_addr))) {
            continue;
        }
        if (broadcast) {
            address.v4.sin_addr.s_addr |= ~interfaces[i].netmask.netmask4.sin_addr.s_addr;
        }
        addresses[count] = socket_address_read(&address.any);
        addresses[count++].port = port;
    }
    uv_free_interface_addresses(interfaces, interface_count);
    return count;
}

int interfaces_addresses(uint16_t port, NetAddress *addresses, int capacity) {
    int count = collect(AF_INET, false, port, addresses, capacity);
    return count + collect(AF_INET6, false, port, addresses + count, capacity - count);
}

int interfaces_broadcasts(uint16_t port, NetAddress *addresses, int capacity) {
    return collect(AF_INET, true, port, addresses, capacity);
}
