#include "client/net/websocket_client.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/net/tls.h"
#include "common/os/socket_address.h"
#include "common/os/tcp.h"
#include "common/platform/platform.h"
#include "protocol/io/http_head.h"
#include "protocol/io/websocket.h"

#define RETRY_DELAY MILLISECONDS(500)
// After a change of network, TCP can take minutes to say that a socket is dead.
#define ANSWER_TIMEOUT SECONDS(5)

// One TCP connection. It outlives its client until the loop has closed it.
typedef struct Attempt {
    WebSocketClient *client;
    uv_tcp_t tcp;
    uv_connect_t connecting;
    int pending_writes;
    Micros unanswered_since; // the first send since anything came, or NEVER
    Tls *tls;
    char accept[WEBSOCKET_ACCEPT_SIZE];
    HttpHead reply;
    WebSocket *websocket;
    char input[4096];
} Attempt;

struct WebSocketClient {
    WebSocketClientConfig config;
    WebSocketStatus status;
    uv_loop_t *loop;
    Attempt *attempt; // or NULL
    Micros retry_at;
};

typedef struct PendingWrite {
    uv_write_t request;
    char bytes[];
} PendingWrite;

static void free_attempt(uv_handle_t *tcp) {
    Attempt *attempt = tcp->data;
    tls_destroy(attempt->tls);
    websocket_destroy(attempt->websocket);
    free(attempt);
}

static void end_attempt(Attempt *attempt) {
    if (attempt->client) {
        attempt->client->attempt = NULL;
        attempt->client = NULL;
        uv_close((uv_handle_t *)&attempt->tcp, free_attempt);
    }
}

static void on_written(uv_write_t *request, int error) {
    Attempt *attempt = request->handle->data;
    free(request);
    if (error) {
        end_attempt(attempt);
    } else if (--attempt->pending_writes == 0 && attempt->reply.state == HTTP_HEAD_WHOLE) {
        websocket_resume(attempt->websocket);
    }
}

static void transmit(void *context, const uint8_t *bytes, size_t size) {
    Attempt *attempt = context;
    if (!attempt->client) {
        return;
    }
    int sent = attempt->pending_writes == 0 ? tcp_try_send(&attempt->tcp, bytes, size) : 0;
    size_t left = sent < 0 ? size : size - sent; // a real error comes again below
    if (left == 0) {
        return;
    }
    PendingWrite *write = malloc(sizeof *write + left);
    if (write) {
        uv_buf_t rest =
            uv_buf_init(memcpy(write->bytes, bytes + size - left, left), (unsigned)left);
        if (uv_write(&write->request, (uv_stream_t *)&attempt->tcp, &rest, 1, on_written) == 0) {
            attempt->pending_writes++;
            return; // NOLINT(clang-analyzer-unix.Malloc): on_written frees it
        }
    }
    free(write);
    end_attempt(attempt);
}

static bool write_plain(void *context, const uint8_t *bytes, size_t size) {
    Attempt *attempt = context;
    if (attempt->tls) {
        tls_write(attempt->tls, bytes, size);
    } else {
        transmit(attempt, bytes, size);
    }
    return attempt->pending_writes == 0;
}

static void request_upgrade(void *context) {
    Attempt *attempt = context;
    if (!attempt->client) {
        return;
    }
    char key[WEBSOCKET_KEY_SIZE], host[INVITE_TEXT_SIZE], request[INVITE_TEXT_SIZE + 256];
    websocket_make_key(key);
    websocket_accept_key(key, attempt->accept);
    invite_format_server(attempt->client->config.server, host);
    int size = snprintf(request, sizeof request,
                        "GET " WEBSOCKET_PATH " HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\n"
                        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                        "Sec-WebSocket-Key: %s\r\n\r\n",
                        host, key);
    write_plain(attempt, (const uint8_t *)request, size);
}

static void on_datagram(void *context, const uint8_t *bytes, size_t size) {
    const WebSocketClient *client = ((Attempt *)context)->client;
    if (client) {
        Route route = {.remote = client->config.address, .carrier = CARRIER_WEBSOCKET};
        client->config.receive(client->config.context, platform_now(), &route, bytes, size);
    }
}

static bool read_plain(void *context, const uint8_t *bytes, size_t size) {
    Attempt *attempt = context;
    HttpHead *reply = &attempt->reply;
    size_t used = 0;
    if (reply->state == HTTP_HEAD_PARTIAL) {
        used = http_head_feed(reply, bytes, size);
        if (reply->state != HTTP_HEAD_WHOLE) {
            return reply->state == HTTP_HEAD_PARTIAL;
        }
        if (reply->parser.status_code != HTTP_STATUS_SWITCHING_PROTOCOLS ||
            strcmp(http_head_field(reply, "Sec-WebSocket-Accept"), attempt->accept) != 0) {
            return false;
        }
        websocket_resume(attempt->websocket);
    }
    return websocket_feed(attempt->websocket, platform_now(), bytes + used, size - used);
}

static void lend_buffer(uv_handle_t *tcp, size_t wanted, uv_buf_t *buffer) {
    (void)wanted;
    Attempt *attempt = tcp->data;
    *buffer = uv_buf_init(attempt->input, sizeof attempt->input);
}

static void on_read(uv_stream_t *tcp, ssize_t count, const uv_buf_t *buffer) {
    Attempt *attempt = tcp->data;
    const uint8_t *bytes = (const uint8_t *)buffer->base;
    if (count == 0) {
        return;
    }
    attempt->unanswered_since = NEVER;
    bool stays_open = count > 0 && (attempt->tls ? tls_feed(attempt->tls, bytes, count)
                                                 : read_plain(attempt, bytes, count));
    if (attempt->tls && attempt->client) {
        attempt->client->status.certificate_fault = tls_certificate_fault(attempt->tls);
    }
    if (!stays_open) {
        end_attempt(attempt);
    }
}

static void on_connected(uv_connect_t *connecting, int error) {
    Attempt *attempt = connecting->handle->data;
    if (!attempt->client) {
        return;
    }
    const Invite *server = attempt->client->config.server;
    attempt->client->status.is_refused = error == UV_ECONNREFUSED;
    if (error || uv_read_start(connecting->handle, lend_buffer, on_read) != 0) {
        end_attempt(attempt);
        return;
    }
    tcp_configure(&attempt->tcp, WEBSOCKET_UNSENT_LIMIT);
    if (!server->tls) {
        request_upgrade(attempt);
        return;
    }
    attempt->tls =
        tls_create(&(TlsConfig){server->host, transmit, request_upgrade, read_plain, attempt});
    if (!attempt->tls) {
        end_attempt(attempt);
    }
}

static void begin_attempt(WebSocketClient *client) {
    Attempt *attempt = calloc(1, sizeof *attempt);
    WebSocketConfig config = {true, on_datagram, write_plain, attempt};
    WebSocket *websocket = attempt ? websocket_create(&config) : NULL;
    if (!websocket) {
        free(attempt);
        return;
    }
    client->attempt = attempt;
    attempt->client = client;
    attempt->websocket = websocket;
    attempt->unanswered_since = NEVER;
    http_head_init(&attempt->reply, HTTP_RESPONSE);
    uv_tcp_init(client->loop, &attempt->tcp);
    attempt->tcp.data = attempt;
    const NetAddress *address = &client->config.address;
    SocketAddress target;
    socket_address_write(address, socket_address_family(address), &target);
    if (uv_tcp_connect(&attempt->connecting, &attempt->tcp, &target.any, on_connected) != 0) {
        end_attempt(attempt);
    }
}

WebSocketClient *websocket_client_create(uv_loop_t *loop, const WebSocketClientConfig *config) {
    WebSocketClient *client = calloc(1, sizeof *client);
    if (client) {
        *client = (WebSocketClient){.config = *config, .loop = loop};
    }
    return client;
}

void websocket_client_close(WebSocketClient *client) {
    if (client && client->attempt) {
        end_attempt(client->attempt);
    }
    free(client);
}

void websocket_client_send(WebSocketClient *client, const uint8_t *bytes, size_t size) {
    Micros now = platform_now();
    if (client->attempt && client->attempt->unanswered_since < now - ANSWER_TIMEOUT) {
        end_attempt(client->attempt);
    }
    if (!client->attempt && now >= client->retry_at) {
        client->retry_at = now + RETRY_DELAY;
        begin_attempt(client);
    }
    Attempt *attempt = client->attempt;
    if (attempt) {
        attempt->unanswered_since = earlier_of(attempt->unanswered_since, now);
        websocket_send(attempt->websocket, bytes, size);
    }
}

WebSocketStatus websocket_client_status(const WebSocketClient *client) {
    return client->status;
}
