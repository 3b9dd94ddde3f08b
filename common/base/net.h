// What the cores know of the outside world: a clock reading, addresses, and a way to send.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A reading of a monotonic clock, or a span of it.
typedef int64_t Micros;

#define MILLISECONDS(count) ((Micros)(count)*1000)
#define SECONDS(count) ((Micros)(count)*1000000)
#define NEVER INT64_MAX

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

// A reply must leave from the address that was contacted, so a route has both ends.
typedef struct Route {
    NetAddress remote;
    uint8_t local_ip[16]; // all zeros lets the system choose
} Route;

typedef struct Sender {
    void (*send)(void *context, const Route *route, const uint8_t *bytes, size_t size);
    void *context;
} Sender;
