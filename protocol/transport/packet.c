#include "protocol/transport/packet.h"

enum {
    ID_OFFSET = 1,
    COUNTER_OFFSET = 5
};

bool packet_is_sealed(const uint8_t *datagram, size_t size) {
    return size >= PACKET_OVERHEAD && size <= MAX_DATAGRAM && datagram[0] >= FIRST_SEALED_PACKET;
}

uint32_t packet_connection_id(const uint8_t *datagram) {
    return load_u32(datagram + ID_OFFSET);
}

size_t packet_seal(Sealer *sealer, PacketType type, uint32_t connection_id, const uint8_t *payload,
                   size_t size, uint8_t datagram[MAX_DATAGRAM]) {
    uint64_t counter = sealer->next_counter++;
    datagram[0] = (uint8_t)type;
    store_u32(datagram + ID_OFFSET, connection_id);
    store_u16(datagram + COUNTER_OFFSET, (uint16_t)counter);
    cipher_seal(&sealer->key, counter, datagram, PACKET_HEADER_SIZE, payload, size,
                datagram + PACKET_HEADER_SIZE);
    return size + PACKET_OVERHEAD;
}

// The counter nearest to `expected` that ends in these 16 bits. A wrong guess fails to open.
static uint64_t expand_counter(uint64_t expected, uint16_t low_bits) {
    uint16_t ahead = (uint16_t)(low_bits - expected);
    uint64_t counter = expected + ahead;
    return ahead >= 0x8000 && counter >= 0x10000 ? counter - 0x10000 : counter;
}

static bool is_replay(const Opener *opener, uint64_t counter) {
    if (counter >= opener->next_counter) {
        return false;
    }
    uint64_t age = opener->next_counter - 1 - counter;
    return age >= REPLAY_WINDOW || (opener->seen >> age & 1) != 0;
}

static void mark_seen(Opener *opener, uint64_t counter) {
    if (counter >= opener->next_counter) {
        uint64_t step = counter + 1 - opener->next_counter;
        opener->seen = step < REPLAY_WINDOW ? opener->seen << step : 0;
        opener->next_counter = counter + 1;
    }
    opener->seen |= (uint64_t)1 << (opener->next_counter - 1 - counter);
}

OpenResult packet_open(Opener *opener, const uint8_t *datagram, size_t size, Packet *packet) {
    uint64_t counter = expand_counter(opener->next_counter, load_u16(datagram + COUNTER_OFFSET));
    if (is_replay(opener, counter)) {
        return OPEN_REPLAYED;
    }
    packet->size = size - PACKET_OVERHEAD;
    if (!cipher_open(&opener->key, counter, datagram, PACKET_HEADER_SIZE,
                     datagram + PACKET_HEADER_SIZE, packet->size, packet->payload)) {
        return OPEN_FORGED;
    }
    packet->type = datagram[0];
    packet->counter = counter;
    packet->newest = counter >= opener->next_counter;
    mark_seen(opener, counter);
    return OPEN_OK;
}
