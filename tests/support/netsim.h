// A seeded fake network on a virtual clock. Each host hangs on a line of its own, and a datagram
// crosses the sender's line and then the receiver's.
#pragma once

#include "common/base/net.h"

// Applies to each direction on its own. All zeros is a perfect line.
typedef struct Line {
    Micros delay;
    Micros jitter; // up to this much more, evenly spread; it is what reorders datagrams
    double loss;   // the share lost; 1 is a dead line
    double burst;  // the mean length of a run of losses; 0 makes losses independent
    double duplicates;
    // Now and then the line carries nothing for `dropout`. From one to the next takes a half to one
    // and a half times `dropout_period`.
    Micros dropout, dropout_period;
    bool uplink_drops_alone; // a dropout spares what is sent to the host
    // As under TCP, nothing is lost or overtaken: what would be lost is sent again after a
    // time-out, and all that follows waits for it.
    bool tcp;
    int bytes_per_second; // counting IP and UDP headers; 0 is no limit
    Micros queue;         // on such a line, a datagram that would wait longer is dropped
    size_t mtu;           // a datagram with more bytes than this is dropped; 0 is no limit
} Line;

// One direction of a line.
typedef struct LineState {
    bool losing;
    Micros dropout_ends; // nothing passes before this
    Micros busy_until;   // with what is queued
    Micros last_arrival;
} LineState;

typedef struct Receiver {
    void (*receive)(void *context, const Route *route, const uint8_t *bytes, size_t size);
    void *context;
} Receiver;

// Sees every datagram as it is sent, even one that will be lost.
typedef struct Tap {
    void (*see)(void *context, const NetAddress *from, const NetAddress *to, const uint8_t *bytes,
                size_t size);
    void *context;
} Tap;

typedef struct Netsim Netsim;

// Its members may be changed at any time: a new address is a NAT that has rebound.
typedef struct NetHost {
    NetAddress address;
    Line line;
    Receiver receiver; // with no function, datagrams vanish, as for a crashed program
    double drift;      // 1e-4 makes this host's clock gain 100 µs a second; set it before use
    Netsim *network;
    LineState up, down;
    Micros next_dropout;
} NetHost;

enum {
    NETSIM_MAX_HOSTS = 2048,
};

Netsim *netsim_create(uint64_t seed);
void netsim_destroy(Netsim *network);
void netsim_set_tap(Netsim *network, Tap tap);

// A made-up IPv4 address, different for each number.
NetAddress netsim_address(int number, uint16_t port);

// The host lives as long as the network.
NetHost *netsim_attach(Netsim *network, NetAddress address, Line line, Receiver receiver);
Sender netsim_sender(NetHost *host);

// Delivers a datagram at once, from an address that need not belong to any host.
void netsim_inject(Netsim *network, NetAddress from, NetAddress to, const uint8_t *bytes,
                   size_t size);

Micros netsim_now(const Netsim *network);
// What the host's own clock reads.
Micros netsim_clock(const NetHost *host);
// When the next datagram arrives, or INT64_MAX.
Micros netsim_next_arrival(const Netsim *network);
// Moves the clock on to `until`, and delivers each datagram at its time on the way.
void netsim_advance(Netsim *network, Micros until);
