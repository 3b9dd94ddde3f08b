#include "protocol/transport/fragments.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(MAX_UNRELIABLE_SIZE <= 31 * SHORT_FRAGMENT_DATA_SIZE,
               "Fragments.missing has a bit for each");

static size_t data_size(PacketType type) {
    return type == PACKET_SHORT_FRAGMENT ? SHORT_FRAGMENT_DATA_SIZE : FRAGMENT_DATA_SIZE;
}

int fragments_count(PacketType type, size_t message_size) {
    return (int)((message_size + data_size(type) - 1) / data_size(type));
}

size_t fragments_write(PacketType type, const uint8_t *message, size_t size, int index,
                       uint8_t payload[MAX_PAYLOAD]) {
    assert(index >= 0 && index < fragments_count(type, size));
    size_t offset = (size_t)index * data_size(type);
    size_t length = size - offset < data_size(type) ? size - offset : data_size(type);
    payload[0] = (uint8_t)index;
    payload[1] = (uint8_t)fragments_count(type, size);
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
    size_t offset = (size_t)index * data_size(packet->type);
    size_t length = packet->size - FRAGMENT_HEADER_SIZE;
    if (index >= count || count > fragments_count(packet->type, MAX_UNRELIABLE_SIZE) ||
        (uint64_t)index > packet->counter || offset + length > MAX_UNRELIABLE_SIZE ||
        (!last && length != data_size(packet->type))) {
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
        fragments->type = packet->type;
        fragments->count = count;
        fragments->missing = (1U << count) - 1;
    } else if (first_counter != fragments->first_counter || count != fragments->count ||
               packet->type != fragments->type) {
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
