#include "protocol/transport/packet.h"

#include <assert.h>

enum {
    ID_OFFSET = 1,
    COUNTER_OFFSET = 5
};

_Static_assert(REPLAY_WINDOW <= 64, "ReceiveCipher.seen has a bit for each counter");

bool packet_is_sealed(const uint8_t *datagram, size_t size) {
    return size >= PACKET_OVERHEAD && size <= MAX_DATAGRAM && datagram[0] >= FIRST_SEALED_PACKET;
}

uint32_t packet_connection_id(const uint8_t *datagram) {
    return load_u32(datagram + ID_OFFSET);
}

size_t packet_seal(SendCipher *send_cipher, PacketType type, uint32_t connection_id,
                   const uint8_t *payload, size_t size, uint8_t datagram[MAX_DATAGRAM]) {
    assert(size <= MAX_PAYLOAD);
    uint64_t counter = send_cipher->next_counter++;
    datagram[0] = (uint8_t)type;
    store_u32(datagram + ID_OFFSET, connection_id);
    store_u16(datagram + COUNTER_OFFSET, (uint16_t)counter);
    cipher_seal(&send_cipher->key, counter, datagram, PACKET_HEADER_SIZE, payload, size,
                datagram + PACKET_HEADER_SIZE);
    return size + PACKET_OVERHEAD;
}

// The counter nearest to `expected` that ends in these 16 bits. A wrong guess fails to open.
static uint64_t expand_counter(uint64_t expected, uint16_t low_bits) {
    uint16_t ahead = (uint16_t)(low_bits - expected);
    uint64_t counter = expected + ahead;
    return ahead >= 0x8000 && counter >= 0x10000 ? counter - 0x10000 : counter;
}

static bool is_replay(const ReceiveCipher *receive_cipher, uint64_t counter) {
    if (counter >= receive_cipher->next_counter) {
        return false;
    }
    uint64_t age = receive_cipher->next_counter - 1 - counter;
    return age >= REPLAY_WINDOW || (receive_cipher->seen >> age & 1) != 0;
}

static void mark_seen(ReceiveCipher *receive_cipher, uint64_t counter) {
    if (counter >= receive_cipher->next_counter) {
        uint64_t step = counter + 1 - receive_cipher->next_counter;
        receive_cipher->seen = step < REPLAY_WINDOW ? receive_cipher->seen << step : 0;
        receive_cipher->next_counter = counter + 1;
    }
    receive_cipher->seen |= (uint64_t)1 << (receive_cipher->next_counter - 1 - counter);
}

OpenResult packet_open(ReceiveCipher *receive_cipher, const uint8_t *datagram, size_t size,
                       Packet *packet) {
    assert(size >= PACKET_OVERHEAD && size <= MAX_DATAGRAM);
    uint64_t counter =
        expand_counter(receive_cipher->next_counter, load_u16(datagram + COUNTER_OFFSET));
    if (is_replay(receive_cipher, counter)) {
        return OPEN_REPLAYED;
    }
    packet->size = size - PACKET_OVERHEAD;
    if (!cipher_open(&receive_cipher->key, counter, datagram, PACKET_HEADER_SIZE,
                     datagram + PACKET_HEADER_SIZE, packet->size, packet->payload)) {
        return OPEN_FORGED;
    }
    packet->type = datagram[0];
    packet->counter = counter;
    packet->newest = counter >= receive_cipher->next_counter;
    mark_seen(receive_cipher, counter);
    return OPEN_OK;
}
