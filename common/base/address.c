#include "common/base/address.h"

#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#endif

enum {
    IPV6_NETWORK_SIZE = 8,
    IP_TEXT_SIZE = 46
};

NetAddress address_ipv4(uint8_t a, uint8_t b, uint8_t c, uint8_t d, uint16_t port) {
    return (NetAddress){.ip = {[10] = 0xff, 0xff, a, b, c, d}, .port = port};
}

bool address_from_ip(const char *ip, uint16_t port, NetAddress *address) {
    *address = address_ipv4(0, 0, 0, 0, port);
    return inet_pton(AF_INET, ip, address->ip + IPV4_OFFSET) == 1 ||
           inet_pton(AF_INET6, ip, address->ip) == 1;
}

bool address_is_ipv4(const NetAddress *address) {
    NetAddress mapped = address_ipv4(0, 0, 0, 0, 0);
    return memcmp(address->ip, mapped.ip, IPV4_OFFSET) == 0;
}

bool address_equal(const NetAddress *a, const NetAddress *b) {
    return a->port == b->port && memcmp(a->ip, b->ip, sizeof a->ip) == 0;
}

bool route_same_peer(const Route *a, const Route *b) {
    return a->carrier == b->carrier && address_equal(&a->remote, &b->remote);
}

NetAddress address_group(const NetAddress *address) {
    NetAddress group = {0};
    memcpy(group.ip, address->ip, address_is_ipv4(address) ? sizeof group.ip : IPV6_NETWORK_SIZE);
    return group;
}

bool address_same_group(const NetAddress *a, const NetAddress *b) {
    NetAddress group_a = address_group(a);
    NetAddress group_b = address_group(b);
    return address_equal(&group_a, &group_b);
}

void address_format_ip(const NetAddress *address, char text[ADDRESS_TEXT_SIZE]) {
    if (address_is_ipv4(address)) {
        inet_ntop(AF_INET, address->ip + IPV4_OFFSET, text, IP_TEXT_SIZE);
    } else {
        inet_ntop(AF_INET6, address->ip, text, IP_TEXT_SIZE);
    }
}

void address_format(const NetAddress *address, char text[ADDRESS_TEXT_SIZE]) {
    char ip[ADDRESS_TEXT_SIZE];
    address_format_ip(address, ip);
    snprintf(text, ADDRESS_TEXT_SIZE, address_is_ipv4(address) ? "%s:%u" : "[%s]:%u", ip,
             (unsigned)address->port);
}
