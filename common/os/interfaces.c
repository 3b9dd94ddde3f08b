#include "common/os/interfaces.h"

#include "common/base/address.h"
#include "common/base/macros.h"
#include "common/os/socket_address.h"

#include <stdio.h>
#include <string.h>

enum {
    NAME_SIZE = 32,
    WORST_RANK = 15,
};

// Only Linux has this file. Elsewhere the interfaces' names must do.
static void read_default_route(char name[NAME_SIZE]) {
    name[0] = '\0';
    FILE *routes = fopen("/proc/net/route", "r");
    char line[256];
    while (routes && !name[0] && fgets(line, sizeof line, routes)) {
        char destination[9];
        if (sscanf(line, "%31s %8s", name, destination) != 2 ||
            strcmp(destination, "00000000") != 0) {
            name[0] = '\0';
        }
    }
    if (routes) {
        fclose(routes);
    }
}

int interface_rank(const char *name, const char *ip, const char *default_route) {
    // Networks of virtual machines, containers and tunnels.
    static const char *const VIRTUAL[] = {
        "virbr", "docker", "br-",  "veth", "vmnet",  "vboxnet",   "lxcbr",      "lxdbr", "podman",
        "cni",   "tun",    "utun", "wg",   "bridge", "vEthernet", "VirtualBox", "VMware"};
    bool is_virtual = false;
    for (size_t i = 0; i < COUNT_OF(VIRTUAL); i++) {
        is_virtual |= strncmp(name, VIRTUAL[i], strlen(VIRTUAL[i])) == 0;
    }
    bool link_local = strncmp(ip, "169.254.", strlen("169.254.")) == 0;
    return 8 * link_local + 4 * is_virtual + 2 * (strchr(ip, ':') != NULL) +
           (strcmp(name, default_route) != 0);
}

static NetAddress with_port(const SocketAddress *address, uint16_t port) {
    NetAddress result = socket_address_read(&address->any);
    result.port = port;
    return result;
}

int interfaces_addresses(uint16_t port, NetAddress *addresses, int capacity) {
    uv_interface_address_t *interfaces;
    int interface_count;
    if (uv_interface_addresses(&interfaces, &interface_count) != 0) {
        return 0;
    }
    char default_route[NAME_SIZE];
    read_default_route(default_route);
    int count = 0;
    for (int rank = 0; rank <= WORST_RANK; rank++) {
        for (int i = 0; i < interface_count && count < capacity; i++) {
            SocketAddress address = {.v6 = interfaces[i].address.address6};
            if (interfaces[i].is_internal || (address.any.sa_family == AF_INET6 &&
                                              IN6_IS_ADDR_LINKLOCAL(&address.v6.sin6_addr))) {
                continue;
            }
            NetAddress found = with_port(&address, port);
            char ip[ADDRESS_TEXT_SIZE];
            address_format_ip(&found, ip);
            if (interface_rank(interfaces[i].name, ip, default_route) == rank) {
                addresses[count++] = found;
            }
        }
    }
    uv_free_interface_addresses(interfaces, interface_count);
    return count;
}

int interfaces_broadcasts(uint16_t port, NetAddress *addresses, int capacity) {
    uv_interface_address_t *interfaces;
    int interface_count;
    if (uv_interface_addresses(&interfaces, &interface_count) != 0) {
        return 0;
    }
    int count = 0;
    for (int i = 0; i < interface_count && count < capacity; i++) {
        SocketAddress address = {.v6 = interfaces[i].address.address6};
        if (!interfaces[i].is_internal && address.any.sa_family == AF_INET) {
            address.v4.sin_addr.s_addr |= ~interfaces[i].netmask.netmask4.sin_addr.s_addr;
            addresses[count++] = with_port(&address, port);
        }
    }
    uv_free_interface_addresses(interfaces, interface_count);
    return count;
}
