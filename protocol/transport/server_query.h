// Asking a server about itself without joining: one padded query, one reply that is no larger.
// Neither is encrypted or authenticated. The reply's content is opaque here.
#pragma once

#include "common/base/net.h"

enum {
    STATUS_QUERY_SIZE = 512,
    MAX_STATUS_SIZE = 500,
};

// `nonce` should be random: the reply repeats it.
void status_query_write(uint64_t nonce, uint8_t datagram[STATUS_QUERY_SIZE]);
// The content inside `datagram`, or NULL if that is no reply to the query with this nonce.
const uint8_t *status_reply_read(uint64_t nonce, const uint8_t *datagram, size_t size,
                                 size_t *content_size);

// For the server: false unless `datagram` is a query, else it gives the query's nonce.
bool status_query_read(const uint8_t *datagram, size_t size, uint64_t *nonce);
