#include "protocol/transport/handshake.h"

#include <assert.h>
#include <string.h>

static_assert(sizeof(HelloPacket) == 64 && sizeof(CookiePacket) == 30 &&
                  sizeof(RefusalPacket) == 10 && sizeof(InitPacket) == 128 &&
                  sizeof(ResponsePacket) == 105 && sizeof(FinishPacket) == 93,
              "the layouts of docs/protocol.md");

static const size_t SIZES[] = {
    [PACKET_HELLO] = sizeof(HelloPacket),       [PACKET_COOKIE] = sizeof(CookiePacket),
    [PACKET_REFUSAL] = sizeof(RefusalPacket),   [PACKET_INIT] = sizeof(InitPacket),
    [PACKET_RESPONSE] = sizeof(ResponsePacket), [PACKET_FINISH] = sizeof(FinishPacket),
};

ClearHeader clear_header(PacketType type, uint64_t nonce) {
    ClearHeader header = {.type = (uint8_t)type};
    store_u64(header.nonce, nonce);
    return header;
}

bool handshake_read(const uint8_t *datagram, size_t size, HandshakePacket *packet) {
    if (size == 0 || datagram[0] < PACKET_HELLO || datagram[0] > PACKET_FINISH ||
        size < SIZES[datagram[0]]) {
        return false;
    }
    memcpy(packet, datagram, SIZES[datagram[0]]);
    return packet->header.type != PACKET_HELLO ||
           memcmp(packet->hello.magic, HANDSHAKE_MAGIC, MAGIC_SIZE) == 0;
}

void handshake_start(Noise *noise, VersionRange offered, uint8_t chosen, Entropy *entropy) {
    uint8_t prologue[] = {[MAGIC_SIZE] = offered.lowest, offered.highest, chosen};
    memcpy(prologue, HANDSHAKE_MAGIC, MAGIC_SIZE);
    noise_start(noise, prologue, sizeof prologue, entropy);
}
