#include "protocol/transport/fragments.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(MAX_FRAGMENTS < 32, "Fragments.missing has a bit for each");

int fragments_count(size_t message_size) {
    return (int)((message_size + FRAGMENT_DATA_SIZE - 1) / FRAGMENT_DATA_SIZE);
}

size_t fragments_write(const uint8_t *message, size_t size, int index,
                       uint8_t payload[MAX_PAYLOAD]) {
    assert(index >= 0 && index < fragments_count(size));
    size_t offset = (size_t)index * FRAGMENT_DATA_SIZE;
    size_t length = size - offset < FRAGMENT_DATA_SIZE ? size - offset : FRAGMENT_DATA_SIZE;
    payload[0] = (uint8_t)index;
    payload[1] = (uint8_t)fragments_count(size);
    memcpy(payload + FRAGMENT_HEADER_SIZE, message + offset, length);
    return FRAGMENT_HEADER_SIZE + length;
}

bool fragments_add(Fragments *fragments, const Packet *packet) {
    if (packet->size <= FRAGMENT_HEADER_SIZE) {
        return false;
    }
    int index = packet->payload[0];
    int count = packet->payload[1];
    bool last = index == count - 1;
    size_t offset = (size_t)index * FRAGMENT_DATA_SIZE;
    size_t length = packet->size - FRAGMENT_HEADER_SIZE;
    if (index >= count || count > MAX_FRAGMENTS || (uint64_t)index > packet->counter ||
        offset + length > MAX_UNRELIABLE_SIZE || (!last && length != FRAGMENT_DATA_SIZE)) {
        return false;
    }
    if (fragments->bytes == NULL) {
        fragments->bytes = malloc(MAX_UNRELIABLE_SIZE);
        if (fragments->bytes == NULL) {
            return false;
        }
    }

    uint64_t first_counter = packet->counter - (uint64_t)index;
    if (fragments->count == 0 || first_counter > fragments->first_counter) {
        fragments->first_counter = first_counter;
        fragments->count = count;
        fragments->missing = (1U << count) - 1;
    } else if (first_counter != fragments->first_counter || count != fragments->count) {
        return false;
    }
    memcpy(fragments->bytes + offset, packet->payload + FRAGMENT_HEADER_SIZE, length);
    if (last) {
        fragments->size = offset + length;
    }
    fragments->missing &= ~(1U << index);
    return fragments->missing == 0;
}

void fragments_destroy(Fragments *fragments) {
    free(fragments->bytes);
    *fragments = (Fragments){0};
}
