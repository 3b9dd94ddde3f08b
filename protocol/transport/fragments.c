#include "protocol/transport/fragments.h"

#include <stdlib.h>
#include <string.h>

int pieces_count(size_t message_size) {
    return (int)((message_size + PIECE_DATA_SIZE - 1) / PIECE_DATA_SIZE);
}

size_t pieces_write(const uint8_t *message, size_t size, int index, uint8_t payload[MAX_PAYLOAD]) {
    size_t offset = (size_t)index * PIECE_DATA_SIZE;
    size_t length = size - offset < PIECE_DATA_SIZE ? size - offset : PIECE_DATA_SIZE;
    payload[0] = (uint8_t)index;
    payload[1] = (uint8_t)pieces_count(size);
    memcpy(payload + PIECE_HEADER_SIZE, message + offset, length);
    return PIECE_HEADER_SIZE + length;
}

bool pieces_add(Pieces *pieces, const Packet *packet) {
    if (packet->size <= PIECE_HEADER_SIZE) {
        return false;
    }
    int index = packet->payload[0];
    int count = packet->payload[1];
    bool last = index == count - 1;
    size_t offset = (size_t)index * PIECE_DATA_SIZE;
    size_t length = packet->size - PIECE_HEADER_SIZE;
    if (index >= count || count > MAX_PIECES || (uint64_t)index > packet->counter ||
        offset + length > MAX_SNAPSHOT_SIZE || (!last && length != PIECE_DATA_SIZE)) {
        return false;
    }
    if (pieces->bytes == NULL) {
        pieces->bytes = malloc(MAX_SNAPSHOT_SIZE);
        if (pieces->bytes == NULL) {
            return false;
        }
    }

    uint64_t first_counter = packet->counter - (uint64_t)index;
    if (pieces->count == 0 || first_counter > pieces->first_counter) {
        pieces->first_counter = first_counter;
        pieces->count = count;
        pieces->missing = (1U << count) - 1;
    } else if (first_counter != pieces->first_counter || count != pieces->count) {
        return false;
    }
    memcpy(pieces->bytes + offset, packet->payload + PIECE_HEADER_SIZE, length);
    if (last) {
        pieces->size = offset + length;
    }
    pieces->missing &= ~(1U << index);
    return pieces->missing == 0;
}

void pieces_destroy(Pieces *pieces) {
    free(pieces->bytes);
    *pieces = (Pieces){0};
}
