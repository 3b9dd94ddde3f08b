// A UDP socket on a libuv loop, in the terms of common/base/net.h. Errors are libuv's codes, for
// uv_strerror.
#pragma once

#include "common/base/net.h"

#include <uv.h>

typedef struct UdpConfig {
    // All zeros is any port on every address: IPv4 and IPv6, or IPv4 alone on a host without IPv6.
    NetAddress bind;
    // For a socket with many peers: large buffers, replies that leave from the address contacted,
    // and sends that wait for udp_flush so that one system call carries many.
    bool serving;
    bool broadcast;
    // May send, and may close the socket.
    void (*receive)(void *context, Micros now, const Route *route, const uint8_t *bytes,
                    size_t size);
    // Optional. Follows each run of datagrams that the loop delivers.
    void (*after_receive)(void *context);
    void *context;
} UdpConfig;

typedef struct UdpStats {
    uint64_t packets_in, packets_out;
    uint64_t bytes_in, bytes_out;
    uint64_t oversized; // longer than MAX_DATAGRAM, and dropped
    uint64_t unsent;    // refused by the system: a full buffer, or no route
} UdpStats;

typedef struct Udp Udp;

// Binds and starts receiving. Even after a failure, the loop must run again before it is closed.
int udp_open(uv_loop_t *loop, const UdpConfig *config, Udp **opened);
// Sends what is waiting. The loop frees the socket on its next turn. Accepts NULL.
void udp_close(Udp *udp);

// Never blocks, and reports no failure: to the protocol, a failed send is a lost packet.
void udp_send(Udp *udp, const Route *route, const uint8_t *bytes, size_t size);
Sender udp_sender(Udp *udp);
void udp_flush(Udp *udp);

// An owner that wakes every millisecond anyway can save a wake-up per datagram: it turns waking off
// and calls udp_drain each time. Both do nothing on systems other than Linux.
void udp_set_waking(Udp *udp, bool waking);
void udp_drain(Udp *udp);

NetAddress udp_address(const Udp *udp);
const UdpStats *udp_stats(const Udp *udp);
