// The reverse proxies that the host has named. Only these are believed about a client's address.
#pragma once

#include "common/base/net.h"

enum {
    MAX_PROXIES = 32,
};

typedef struct Proxies {
    struct {
        NetAddress address;
        int prefix_bits; // of all 128
    } networks[MAX_PROXIES];
    int count;
} Proxies;

// Reads a list such as "127.0.0.1, 10.0.0.0/8, ::1". Returns NULL, or a phrase that names the
// fault.
const char *proxies_parse(const char *text, Proxies *proxies);

bool proxies_include(const Proxies *proxies, const NetAddress *address);

// Who is behind a socket from `peer`, given its X-Forwarded-For. The port stays the socket's.
NetAddress proxies_find_client(const Proxies *proxies, const NetAddress *peer,
                               const char *forwarded_for);
