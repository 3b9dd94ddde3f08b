// Sealed packets: type (1), connection id (4), counter (2), encrypted payload, tag (16). The first
// three are authenticated but readable. The counter has 64 bits, of which the low 16 are sent.
#pragma once

#include "common/base/net.h"
#include "protocol/transport/cipher.h"
#include "protocol/transport/wire.h"

enum {
    PACKET_HEADER_SIZE = 7,
    PACKET_OVERHEAD = PACKET_HEADER_SIZE + TAG_SIZE,
    MAX_PAYLOAD = MAX_DATAGRAM - PACKET_OVERHEAD,
    // What fits in the 576 bytes that every IPv4 host must accept, after the IP and UDP headers.
    SHORT_DATAGRAM = 548,
    SHORT_PAYLOAD = SHORT_DATAGRAM - PACKET_OVERHEAD,
    REPLAY_WINDOW = 64,
};

typedef struct SendCipher {
    CipherKey key;
    uint64_t next_counter;
} SendCipher;

typedef struct ReceiveCipher {
    CipherKey key;
    uint64_t next_counter; // one past the highest opened
    uint64_t seen;         // bit n: next_counter - 1 - n was opened
} ReceiveCipher;

typedef struct Packet {
    uint8_t type;
    uint64_t counter;
    bool newest; // no higher counter has been opened
    size_t size;
    uint8_t payload[MAX_PAYLOAD];
} Packet;

typedef enum OpenResult {
    OPEN_OK,
    OPEN_FORGED,
    OPEN_REPLAYED, // or too old to tell
} OpenResult;

// Whether a datagram has the type and size of a sealed packet, as the next two functions require.
bool packet_is_sealed(const uint8_t *datagram, size_t size);
uint32_t packet_connection_id(const uint8_t *datagram);
OpenResult packet_open(ReceiveCipher *receive_cipher, const uint8_t *datagram, size_t size,
                       Packet *packet);

// Returns the datagram's size. `size` is at most MAX_PAYLOAD.
size_t packet_seal(SendCipher *send_cipher, PacketType type, uint32_t connection_id,
                   const uint8_t *payload, size_t size, uint8_t datagram[MAX_DATAGRAM]);
