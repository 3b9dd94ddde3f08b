// A connection has an unreliable and a reliable channel. These are their limits, and what they
// deliver.
#pragma once

#include "common/base/net.h"

#define LINK_TIMEOUT SECONDS(10)

enum {
    MAX_UNRELIABLE_SIZE = 12000,
    MAX_RELIABLE_SIZE = 16384,
    // Reliable bytes not yet acknowledged. Past this the connection closes with CLOSE_BACKLOG.
    MAX_RELIABLE_BACKLOG = 131072,
};

// The bytes are valid only during the callback that is given them.
typedef struct Delivery {
    const uint8_t *bytes;
    size_t size;
    bool reliable;
} Delivery;
