// An unreliable message too large for one datagram travels in pieces: index (1), count (1), data.
// The pieces have consecutive packet counters, so the first one's counter names the message.
#pragma once

#include "protocol/snapshot/stream.h"
#include "protocol/transport/packet.h"

enum {
    PIECE_HEADER_SIZE = 2,
    PIECE_DATA_SIZE = MAX_PAYLOAD - PIECE_HEADER_SIZE, // of all but the last
    MAX_PIECES = (MAX_SNAPSHOT_SIZE + PIECE_DATA_SIZE - 1) / PIECE_DATA_SIZE,
};

// Collects one message at a time: a newer one replaces it. All zeros is empty.
typedef struct Pieces {
    uint8_t *bytes; // allocated once, when the first piece arrives
    size_t size;
    uint64_t first_counter;
    int count;
    uint32_t missing; // a bit for each piece
} Pieces;

int pieces_count(size_t message_size);
// Returns the size of the payload.
size_t pieces_write(const uint8_t *message, size_t size, int index, uint8_t payload[MAX_PAYLOAD]);

// True when this piece completes the message in `bytes` and `size`.
bool pieces_add(Pieces *pieces, const Packet *packet);
void pieces_destroy(Pieces *pieces);
