// This machine's place on its networks.
#pragma once

#include "common/base/net.h"

// The addresses, with `port`, that other machines could use to reach this one: IPv4 before IPv6,
// and neither loopback nor link-local IPv6. Returns how many it stored.
int interfaces_addresses(uint16_t port, NetAddress *addresses, int capacity);

// The broadcast address of each IPv4 network.
int interfaces_broadcasts(uint16_t port, NetAddress *addresses, int capacity);
