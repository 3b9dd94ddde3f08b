// Asks whether a UDP port is closed. Only a connected socket is told so, and a player's own socket
// stays unconnected so that it can try several addresses and outlive a change of network.
#pragma once

#include <uv.h>

#include "common/base/net.h"

typedef struct PortProbe PortProbe;

// Sends `bytes` once. NULL if memory is short.
PortProbe *port_probe_open(uv_loop_t *loop, const NetAddress *address, const uint8_t *bytes,
                           size_t size);
// The loop frees it on its next turn. Accepts NULL.
void port_probe_close(PortProbe *probe);

bool port_probe_was_refused(const PortProbe *probe);
