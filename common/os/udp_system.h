// What udp.c shares with the code that moves datagrams on each system.
#pragma once

#include "common/os/udp.h"

typedef struct Outbox Outbox;

struct Udp {
    uv_udp_t socket;
    uv_poll_t poll; // Linux only
    Outbox *outbox; // Linux only, and only when serving
    int descriptor; // Linux only
    int family;
    int open_handles;
    bool closing;
    UdpConfig config;
    UdpStats stats;
};

uv_os_sock_t udp_system_socket(const Udp *udp);

// Starts receiving on the bound socket.
int udp_system_start(Udp *udp);

// Counts one datagram and hands it to the owner. `size` is over MAX_DATAGRAM if it was cut.
void udp_deliver(Udp *udp, Micros now, const Route *route, const uint8_t *bytes, size_t size);
