#include "server/dedicated/sidecar.h"

#include "common/os/log.h"
#include "protocol/io/http_head.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

enum {
    REQUEST_BYTES = 512,
    MAX_LOGGED_STATUS_BYTES = 64,
};

typedef struct Exchange {
    uv_tcp_t socket;
    uv_timer_t deadline;
    uv_connect_t connecting;
    uv_write_t writing;
    uv_buf_t request;
    char *reply;
    size_t reply_size;
    int error;
} Exchange;

// The first outcome counts: closing the socket cancels its requests, which then report that.
static void finish(Exchange *exchange, int error) {
    if (!uv_is_closing((uv_handle_t *)&exchange->socket)) {
        exchange->error = error;
        uv_close((uv_handle_t *)&exchange->socket, NULL);
        uv_close((uv_handle_t *)&exchange->deadline, NULL);
    }
}

static void on_deadline(uv_timer_t *timer) {
    finish(timer->loop->data, UV_ETIMEDOUT);
}

// With no room left, libuv ends the read with UV_ENOBUFS.
static void offer_room(uv_handle_t *socket, size_t wanted, uv_buf_t *room) {
    (void)wanted;
    const Exchange *exchange = socket->loop->data;
    *room = uv_buf_init(exchange->reply + exchange->reply_size,
                        (unsigned)(SIDECAR_REPLY_BYTES - 1 - exchange->reply_size));
}

static void on_read(uv_stream_t *socket, ssize_t count, const uv_buf_t *room) {
    (void)room;
    Exchange *exchange = socket->loop->data;
    if (count >= 0) {
        exchange->reply_size += (size_t)count;
    } else {
        finish(exchange, count == UV_EOF ? 0 : (int)count);
    }
}

static void on_written(uv_write_t *writing, int error) {
    error = error ? error : uv_read_start(writing->handle, offer_room, on_read);
    if (error) {
        finish(writing->handle->loop->data, error);
    }
}

static void on_connected(uv_connect_t *connecting, int error) {
    uv_stream_t *socket = connecting->handle;
    Exchange *exchange = socket->loop->data;
    error = error ? error : uv_write(&exchange->writing, socket, &exchange->request, 1, on_written);
    if (error) {
        finish(exchange, error);
    }
}

// Returns 0 or a libuv error.
static int run_exchange(Exchange *exchange, int port, Micros timeout) {
    uv_loop_t loop = {.data = exchange};
    int error = uv_loop_init(&loop);
    if (error) {
        return error;
    }
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", port, &address);
    uv_tcp_init(&loop, &exchange->socket);
    uv_timer_init(&loop, &exchange->deadline);
    uv_timer_start(&exchange->deadline, on_deadline, (uint64_t)(timeout / 1000), 0);
    error = uv_tcp_connect(&exchange->connecting, &exchange->socket,
                           (const struct sockaddr *)&address, on_connected);
    if (error) {
        finish(exchange, error);
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return exchange->error;
}

const char *sidecar_reply_body(const char *reply) {
    if (!*reply) {
        return NULL;
    }
    HttpHead head;
    http_head_init(&head, HTTP_RESPONSE);
    size_t size = http_head_feed(&head, (const uint8_t *)reply, strlen(reply));
    bool succeeded = head.state == HTTP_HEAD_WHOLE && head.parser.status_code == HTTP_STATUS_OK;
    return succeeded ? reply + size : NULL;
}

const char *sidecar_call(int port, SidecarCall call, char reply[SIDECAR_REPLY_BYTES]) {
    assert(call.timeout > 0);
    // In HTTP/1.0 a reply is never chunked, and it ends with the connection.
    char request[REQUEST_BYTES];
    int size = snprintf(request, sizeof request,
                        "%s %s HTTP/1.0\r\nHost: localhost:%d\r\n"
                        "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n%s",
                        call.method, call.path, port, strlen(call.body), call.body);
    assert(size < REQUEST_BYTES);
    Exchange exchange = {.request = uv_buf_init(request, (unsigned)size), .reply = reply};
    int error = run_exchange(&exchange, port, call.timeout);
    reply[exchange.reply_size] = '\0';
    const char *body = error ? NULL : sidecar_reply_body(reply);
    if (error) {
        log_write(LOG_WARNING, "agones", "%s %s failed: %s", call.method, call.path,
                  uv_strerror(error));
    } else if (!body) {
        reply[strcspn(reply, "\r\n")] = '\0';
        log_write(LOG_WARNING, "agones", "%s %s failed: the reply was '%.*s'", call.method,
                  call.path, MAX_LOGGED_STATUS_BYTES, reply);
    }
    return body;
}
