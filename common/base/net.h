// What the cores know of the outside world: addresses, and a way to send.
#pragma once

#include "common/base/time.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    DEFAULT_PORT = 19760,
    MAX_DATAGRAM = 1200,
    IPV4_OFFSET = 12, // of an IPv4 address within NetAddress.ip
};

// IPv4 is held in its mapped form, ::ffff:a.b.c.d.
typedef struct NetAddress {
    uint8_t ip[16];
    uint16_t port;
} NetAddress;

// What moves a route's datagrams. It picks the sender, and means nothing on the wire.
typedef enum Carrier {
    CARRIER_UDP,
    CARRIER_WEBSOCKET,
    CARRIER_LOOPBACK,
    CARRIER_COUNT,
} Carrier;

// A reply must leave from the address that was contacted, so a route has both ends.
typedef struct Route {
    NetAddress remote;
    uint8_t local_ip[16]; // all zeros lets the system choose
    uint8_t carrier;      // Carrier
} Route;

typedef struct Sender {
    void (*send)(void *context, const Route *route, const uint8_t *bytes, size_t size);
    void *context;
} Sender;
