// Numeric addresses: making, comparing and printing them. For what people type, see invite.h.
#pragma once

#include "common/base/net.h"

enum {
    ADDRESS_TEXT_SIZE = 56
};

NetAddress address_ipv4(uint8_t a, uint8_t b, uint8_t c, uint8_t d, uint16_t port);
// Reads a numeric IPv4 or IPv6 address without brackets or port.
bool address_from_ip(const char *ip, uint16_t port, NetAddress *address);

bool address_is_ipv4(const NetAddress *address);
bool address_equal(const NetAddress *a, const NetAddress *b);
// Whether two routes lead to the same peer: the same remote address on the same carrier.
bool route_same_peer(const Route *a, const Route *b);

// What limits and bans count as one address: an IPv4 address or an IPv6 /64, with port 0.
NetAddress address_group(const NetAddress *address);
bool address_same_group(const NetAddress *a, const NetAddress *b);

// "192.0.2.1" or "2001:db8::1".
void address_format_ip(const NetAddress *address, char text[ADDRESS_TEXT_SIZE]);
// "192.0.2.1:19760" or "[2001:db8::1]:19760".
void address_format(const NetAddress *address, char text[ADDRESS_TEXT_SIZE]);
