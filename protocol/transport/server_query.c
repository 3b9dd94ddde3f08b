#include "protocol/transport/server_query.h"

#include "protocol/transport/handshake.h"

#include <string.h>

void status_query_write(uint64_t nonce, uint8_t datagram[STATUS_QUERY_SIZE]) {
    ClearHeader header = clear_header(PACKET_STATUS_QUERY, nonce);
    memset(datagram, 0, STATUS_QUERY_SIZE);
    memcpy(datagram, &header, sizeof header);
    memcpy(datagram + sizeof header, HANDSHAKE_MAGIC, MAGIC_SIZE);
}

bool status_query_read(const uint8_t *datagram, size_t size, uint64_t *nonce) {
    if (size < STATUS_QUERY_SIZE || datagram[0] != PACKET_STATUS_QUERY ||
        memcmp(datagram + sizeof(ClearHeader), HANDSHAKE_MAGIC, MAGIC_SIZE) != 0) {
        return false;
    }
    *nonce = load_u64(datagram + offsetof(ClearHeader, nonce));
    return true;
}

const uint8_t *status_reply_read(uint64_t nonce, const uint8_t *datagram, size_t size,
                                 size_t *content_size) {
    ClearHeader header = clear_header(PACKET_STATUS_REPLY, nonce);
    if (size < sizeof header || memcmp(datagram, &header, sizeof header) != 0) {
        return NULL;
    }
    *content_size = size - sizeof header;
    return datagram + sizeof header;
}
