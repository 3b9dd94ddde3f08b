// This machine's place on its networks.
#pragma once

#include "common/base/net.h"

// The addresses, with `port`, that other machines could use to reach this one, the likeliest first,
// and neither loopback nor link-local IPv6. Returns how many it stored.
int interfaces_addresses(uint16_t port, NetAddress *addresses, int capacity);

// The broadcast address of each IPv4 network.
int interfaces_broadcasts(uint16_t port, NetAddress *addresses, int capacity);

// How unlikely it is that a friend can reach this address, from 0. `default_route` is the name of
// the interface that has it, or "".
int interface_rank(const char *name, const char *ip, const char *default_route);
