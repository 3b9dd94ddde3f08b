// An unreliable message too large for one datagram travels in fragments: index (1), count (1),
// data. The fragments have consecutive packet counters, so the first one's counter names the
// message. PACKET_FRAGMENT fills a datagram, and PACKET_SHORT_FRAGMENT passes narrow paths.
#pragma once

#include "protocol/transport/channel.h"
#include "protocol/transport/packet.h"

enum {
    FRAGMENT_HEADER_SIZE = 2,
    FRAGMENT_DATA_SIZE = MAX_PAYLOAD - FRAGMENT_HEADER_SIZE, // of all but the last
    SHORT_FRAGMENT_DATA_SIZE = SHORT_PAYLOAD - FRAGMENT_HEADER_SIZE,
};

// Collects one message at a time: a newer one replaces it. All zeros is empty.
typedef struct Fragments {
    uint8_t *bytes; // allocated once, when the first fragment arrives
    size_t size;
    uint64_t first_counter;
    PacketType type;
    int count;
    uint32_t missing; // a bit for each fragment
} Fragments;

int fragments_count(PacketType type, size_t message_size);
// Returns the size of the payload.
size_t fragments_write(PacketType type, const uint8_t *message, size_t size, int index,
                       uint8_t payload[MAX_PAYLOAD]);

// True when this fragment completes the message in `bytes` and `size`.
bool fragments_add(Fragments *fragments, const Packet *packet);
void fragments_destroy(Fragments *fragments);
