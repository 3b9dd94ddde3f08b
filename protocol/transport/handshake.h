// The datagrams that are not sealed, as they lie on the wire. Each starts with its type and the
// nonce that the client chose, which a stranger who cannot see the traffic cannot repeat.
//
//   client: hello    server: cookie, or refusal
//   client: init     server: response, or refusal
//   client: finish   server: its first sealed packet, or refusal
//
// The structs hold only bytes, so they have no padding, and the compiler does the layout. Requests
// are padded so that no reply is larger.
#pragma once

#include "protocol/transport/cookie.h"
#include "protocol/transport/noise.h"
#include "protocol/transport/wire.h"

static const uint8_t HANDSHAKE_MAGIC[] = {'B', 'R', 'K', 'O'};
enum {
    PROTOCOL_VERSION = 1,
    MAGIC_SIZE = sizeof HANDSHAKE_MAGIC
};

typedef struct ClearHeader {
    uint8_t type;
    uint8_t nonce[8];
} ClearHeader;

typedef struct VersionRange {
    uint8_t lowest, highest;
} VersionRange;

typedef struct HelloPacket {
    ClearHeader header;
    uint8_t magic[MAGIC_SIZE];
    VersionRange versions;
    uint8_t padding[49];
} HelloPacket;

typedef struct CookiePacket {
    ClearHeader header;
    uint8_t version;
    Cookie cookie;
} CookiePacket;

typedef struct RefusalPacket {
    ClearHeader header;
    uint8_t reason; // a CloseReason
} RefusalPacket;

typedef struct InitPacket {
    ClearHeader header;
    Cookie cookie;
    VersionRange versions;
    uint8_t noise[NOISE_INIT_SIZE];
    uint8_t padding[65];
} InitPacket;

typedef struct ResponsePacket {
    ClearHeader header;
    uint8_t noise[NOISE_RESPONSE_SIZE];
} ResponsePacket;

typedef struct FinishPacket {
    ClearHeader header;
    Cookie cookie;
    uint8_t noise[NOISE_FINISH_SIZE];
} FinishPacket;

typedef union HandshakePacket {
    ClearHeader header;
    HelloPacket hello;
    CookiePacket cookie;
    RefusalPacket refusal;
    InitPacket init;
    ResponsePacket response;
    FinishPacket finish;
} HandshakePacket;

ClearHeader clear_header(PacketType type, uint64_t nonce);
// False unless the datagram is one of the packets above. Extra bytes at its end are ignored.
bool handshake_read(const uint8_t *datagram, size_t size, HandshakePacket *packet);
// Starts Noise with the versions offered and chosen in its prologue, so that nobody on the path can
// force an older one unnoticed.
void handshake_start(Noise *noise, VersionRange offered, uint8_t chosen, Entropy *entropy);
