#include "protocol/io/websocket.h"

#include "protocol/transport/wire.h"

#include <assert.h>
#include <mbedtls/md.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <wslay/wslay.h>

#define ACCEPT_SUFFIX "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

// Twice the gateway's rate for a connection, since a socket may carry two.
static const Rate FRAME_RATE = {.interval = SECONDS(1) / 500, .burst = 1500};

enum {
    MAX_CONTROL_PAYLOAD = 125,
    ENTRY_HEADER = 2, // each datagram in the queue follows its size
};

// This uses wslay's frames, since its messages allocate one by one and queue without limit.
struct WebSocket {
    WebSocketConfig config;
    wslay_frame_context_ptr frames;

    const uint8_t *input;
    size_t input_size;
    Bucket frames_read;
    size_t frame_read; // of the payload of the frame being read
    bool in_message;
    size_t message_size;
    uint8_t message[MAX_DATAGRAM], control[MAX_CONTROL_PAYLOAD];

    bool paused;
    bool amid_fragments; // the last datagram was a fragment that more may follow
    size_t output_size;
    uint8_t output[MAX_WEBSOCKET_FRAME];
    size_t queue_size;
    uint8_t *queue; // allocated when first needed
};

void websocket_make_key(char key[WEBSOCKET_KEY_SIZE]) {
    uint8_t nonce[16];
    randombytes_buf(nonce, sizeof nonce);
    sodium_bin2base64(key, WEBSOCKET_KEY_SIZE, nonce, sizeof nonce, sodium_base64_VARIANT_ORIGINAL);
}

bool websocket_accept_key(const char *key, char accept[WEBSOCKET_ACCEPT_SIZE]) {
    if (strlen(key) != WEBSOCKET_KEY_SIZE - 1) {
        return false;
    }
    char text[WEBSOCKET_KEY_SIZE + sizeof ACCEPT_SUFFIX];
    uint8_t hash[20];
    snprintf(text, sizeof text, "%s" ACCEPT_SUFFIX, key);
    mbedtls_md(mbedtls_md_info_from_type(MBEDTLS_MD_SHA1), (uint8_t *)text, strlen(text), hash);
    sodium_bin2base64(accept, WEBSOCKET_ACCEPT_SIZE, hash, sizeof hash,
                      sodium_base64_VARIANT_ORIGINAL);
    return true;
}

static ssize_t put_output(const uint8_t *bytes, size_t size, int flags, void *context) {
    (void)flags;
    WebSocket *websocket = context;
    assert(websocket->output_size + size <= sizeof websocket->output);
    memcpy(websocket->output + websocket->output_size, bytes, size);
    websocket->output_size += size;
    return (ssize_t)size;
}

static ssize_t take_input(uint8_t *bytes, size_t capacity, int flags, void *context) {
    (void)flags;
    WebSocket *websocket = context;
    size_t size = capacity < websocket->input_size ? capacity : websocket->input_size;
    memcpy(bytes, websocket->input, size);
    websocket->input += size;
    websocket->input_size -= size;
    return (ssize_t)size;
}

static int make_mask(uint8_t *mask, size_t size, void *context) {
    (void)context;
    randombytes_buf(mask, size);
    return 0;
}

WebSocket *websocket_create(const WebSocketConfig *config) {
    static const struct wslay_frame_callbacks callbacks = {put_output, take_input, make_mask};
    WebSocket *websocket = calloc(1, sizeof *websocket);
    if (!websocket || wslay_frame_context_init(&websocket->frames, &callbacks, websocket) != 0) {
        free(websocket);
        return NULL;
    }
    websocket->config = *config;
    websocket->paused = true;
    return websocket;
}

void websocket_destroy(WebSocket *websocket) {
    if (websocket) {
        wslay_frame_context_free(websocket->frames);
        free(websocket->queue);
        free(websocket);
    }
}

static void write_frame(WebSocket *websocket, uint8_t opcode, const uint8_t *bytes, size_t size) {
    const WebSocketConfig *config = &websocket->config;
    if (websocket->paused) {
        return;
    }
    struct wslay_frame_iocb frame = {.fin = 1,
                                     .opcode = opcode,
                                     .payload_length = size,
                                     .mask = config->is_client,
                                     .data = bytes,
                                     .data_length = size};
    websocket->output_size = 0;
    wslay_frame_send(websocket->frames, &frame);
    websocket->paused = !config->write(config->context, websocket->output, websocket->output_size);
}

static bool close_with(WebSocket *websocket, uint16_t code) {
    const uint8_t payload[] = {(uint8_t)(code >> 8), (uint8_t)code};
    write_frame(websocket, WSLAY_CONNECTION_CLOSE, payload, sizeof payload);
    return false;
}

// The code to close with, or 0 for a frame that may come now.
static uint16_t check_frame(WebSocket *websocket, Micros now,
                            const struct wslay_frame_iocb *frame) {
    if (!bucket_take(&websocket->frames_read, FRAME_RATE, now)) {
        return WSLAY_CODE_POLICY_VIOLATION;
    }
    if (frame->rsv || frame->mask == websocket->config.is_client) {
        return WSLAY_CODE_PROTOCOL_ERROR;
    }
    switch (frame->opcode) {
    case WSLAY_BINARY_FRAME:
    case WSLAY_CONTINUATION_FRAME:
        if (websocket->in_message != (frame->opcode == WSLAY_CONTINUATION_FRAME)) {
            return WSLAY_CODE_PROTOCOL_ERROR;
        }
        return frame->payload_length > MAX_DATAGRAM - websocket->message_size
                   ? WSLAY_CODE_MESSAGE_TOO_BIG
                   : 0;
    case WSLAY_PING:
    case WSLAY_PONG:
        return frame->fin && frame->payload_length <= MAX_CONTROL_PAYLOAD
                   ? 0
                   : WSLAY_CODE_PROTOCOL_ERROR;
    case WSLAY_CONNECTION_CLOSE:
        return WSLAY_CODE_NORMAL_CLOSURE;
    default:
        return WSLAY_CODE_UNSUPPORTED_DATA;
    }
}

static void read_payload(WebSocket *websocket, const struct wslay_frame_iocb *frame) {
    bool is_control = frame->opcode == WSLAY_PING || frame->opcode == WSLAY_PONG;
    uint8_t *start = is_control ? websocket->control : websocket->message + websocket->message_size;
    memcpy(start + websocket->frame_read, frame->data, frame->data_length);
    websocket->frame_read += frame->data_length;
    if (websocket->frame_read < frame->payload_length) {
        return;
    }
    size_t size = websocket->frame_read;
    websocket->frame_read = 0;
    if (frame->opcode == WSLAY_PING) {
        write_frame(websocket, WSLAY_PONG, start, size);
    } else if (!is_control) {
        size += websocket->message_size;
        websocket->in_message = !frame->fin;
        websocket->message_size = frame->fin ? 0 : size;
        if (frame->fin) {
            websocket->config.receive(websocket->config.context, websocket->message, size);
        }
    }
}

bool websocket_feed(WebSocket *websocket, Micros now, const uint8_t *bytes, size_t size) {
    websocket->input = bytes;
    websocket->input_size = size;
    for (;;) {
        struct wslay_frame_iocb frame;
        ssize_t result = wslay_frame_recv(websocket->frames, &frame);
        if (result == WSLAY_ERR_WANT_READ) {
            assert(websocket->input_size == 0);
            return true;
        }
        if (result < 0) {
            return close_with(websocket, WSLAY_CODE_PROTOCOL_ERROR);
        }
        uint16_t code = websocket->frame_read == 0 ? check_frame(websocket, now, &frame) : 0;
        if (code) {
            return close_with(websocket, code);
        }
        read_payload(websocket, &frame);
    }
}

static bool is_replaceable(const uint8_t *datagram) {
    return datagram[0] == PACKET_MESSAGE || datagram[0] == PACKET_FRAGMENT;
}

static int drop_replaceable(WebSocket *websocket) {
    int dropped = 0;
    size_t kept = 0;
    for (size_t at = 0; at < websocket->queue_size;) {
        const uint8_t *entry = websocket->queue + at;
        size_t size = ENTRY_HEADER + load_u16(entry);
        if (is_replaceable(entry + ENTRY_HEADER)) {
            dropped++;
        } else {
            memmove(websocket->queue + kept, entry, size);
            kept += size;
        }
        at += size;
    }
    websocket->queue_size = kept;
    return dropped;
}

int websocket_send(WebSocket *websocket, const uint8_t *bytes, size_t size) {
    assert(size > 0 && size <= MAX_DATAGRAM);
    bool continues = websocket->amid_fragments && bytes[0] == PACKET_FRAGMENT;
    websocket->amid_fragments = bytes[0] == PACKET_FRAGMENT && size == MAX_DATAGRAM;
    if (!websocket->paused) {
        write_frame(websocket, WSLAY_BINARY_FRAME, bytes, size);
        return 0;
    }
    int dropped = is_replaceable(bytes) && !continues ? drop_replaceable(websocket) : 0;
    if (!websocket->queue) {
        websocket->queue = malloc(MAX_WEBSOCKET_QUEUE);
    }
    if (!websocket->queue || websocket->queue_size + ENTRY_HEADER + size > MAX_WEBSOCKET_QUEUE) {
        return dropped + 1;
    }
    uint8_t *entry = websocket->queue + websocket->queue_size;
    store_u16(entry, (uint16_t)size);
    memcpy(entry + ENTRY_HEADER, bytes, size);
    websocket->queue_size += ENTRY_HEADER + size;
    return dropped;
}

void websocket_resume(WebSocket *websocket) {
    websocket->paused = false;
    size_t at = 0;
    while (at < websocket->queue_size && !websocket->paused) {
        size_t size = load_u16(websocket->queue + at);
        write_frame(websocket, WSLAY_BINARY_FRAME, websocket->queue + at + ENTRY_HEADER, size);
        at += ENTRY_HEADER + size;
    }
    if (at > 0) {
        websocket->queue_size -= at;
        memmove(websocket->queue, websocket->queue + at, websocket->queue_size);
    }
}
