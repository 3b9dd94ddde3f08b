// The first byte of every datagram, and the little-endian integers that follow it.
#pragma once

#include <stdint.h>

typedef enum PacketType {
    // In the clear: see handshake.h and server_query.h.
    PACKET_HELLO = 1,
    PACKET_COOKIE,
    PACKET_REFUSAL,
    PACKET_INIT,
    PACKET_RESPONSE,
    PACKET_FINISH,
    PACKET_STATUS_QUERY,
    PACKET_STATUS_REPLY,

    // Sealed: see packet.h and link.h.
    FIRST_SEALED_PACKET = 16,
    PACKET_MESSAGE = FIRST_SEALED_PACKET,
    PACKET_FRAGMENT,
    PACKET_SEGMENT,
    PACKET_ACK,
    PACKET_PING,
    PACKET_PONG,
    PACKET_CHALLENGE,
    PACKET_ANSWER,
    PACKET_CLOSE,
    PACKET_SHORT_FRAGMENT,
} PacketType;

static inline uint16_t load_u16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t load_u32(const uint8_t *bytes) {
    return load_u16(bytes) | (uint32_t)load_u16(bytes + 2) << 16;
}

static inline uint64_t load_u64(const uint8_t *bytes) {
    return load_u32(bytes) | (uint64_t)load_u32(bytes + 4) << 32;
}

static inline void store_u16(uint8_t *bytes, uint16_t value) {
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
}

static inline void store_u32(uint8_t *bytes, uint32_t value) {
    store_u16(bytes, (uint16_t)value);
    store_u16(bytes + 2, (uint16_t)(value >> 16));
}

static inline void store_u64(uint8_t *bytes, uint64_t value) {
    store_u32(bytes, (uint32_t)value);
    store_u32(bytes + 4, (uint32_t)(value >> 32));
}
