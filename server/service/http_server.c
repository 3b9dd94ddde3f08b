#include "server/service/http_server.h"

#include "common/base/address.h"
#include "common/os/tcp.h"
#include "protocol/transport/rate.h"

#include <assert.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Closing with input unread would reset the socket, and the client could lose the response.
#define LINGER_TIME SECONDS(1)

// For one address. A class of 100 that loads a site of 20 files at once takes half the burst.
static const Rate REQUEST_RATE = {.interval = SECONDS(1) / 200, .burst = 4000};

enum {
    READ_SIZE = 4096,
    MAX_RESPONSE_HEAD = 1024,
    MAX_LINGER_READS = 16,
    RESPONSE_UNSENT_LIMIT = 32768, // so that no download holds the loop for long
};

typedef enum SocketState {
    SOCKET_READING,
    SOCKET_UNANSWERED,
    SOCKET_RESPONDING,
    SOCKET_LINGERING,
    SOCKET_UPGRADED,
    SOCKET_CLOSING,
} SocketState;

struct HttpSocket {
    HttpServer *server;
    HttpSocket *older, *newer;
    SocketState state;
    NetAddress peer, client; // these differ behind a proxy
    uv_tcp_t tcp;
    uv_timer_t timer;
    uint64_t deadline_ms; // by the loop's clock; it may be later than the timer
    uv_write_t writing;
    uv_shutdown_t shutdown;
    HttpHead *head; // NULL once upgraded
    char *output;
    bool keep_alive, kept;
    int linger_reads;
    HttpUpgrade upgrade;
};

struct HttpServer {
    HttpConfig config;
    HttpStats stats;
    uv_tcp_t listener;
    int references; // the listener, and each socket until it is freed
    HttpSocket *oldest, *newest;
    AddressBuckets requests;
    char input[READ_SIZE];
};

static uv_stream_t *stream_of(HttpSocket *socket) {
    return (uv_stream_t *)&socket->tcp;
}

static void release_server(HttpServer *server) {
    if (--server->references == 0) {
        free(server);
    }
}

static void free_socket(uv_handle_t *timer) {
    HttpSocket *socket = timer->data;
    release_server(socket->server);
    free(socket->head);
    free(socket->output);
    free(socket);
}

static void on_socket_closed(uv_handle_t *tcp) {
    HttpSocket *socket = tcp->data;
    if (socket->upgrade.closed) {
        socket->upgrade.closed(socket->upgrade.context);
    }
    uv_close((uv_handle_t *)&socket->timer, free_socket);
}

static void close_socket(HttpSocket *socket) {
    if (socket->state == SOCKET_CLOSING) {
        return;
    }
    HttpServer *server = socket->server;
    socket->state = SOCKET_CLOSING;
    *(socket->older ? &socket->older->newer : &server->oldest) = socket->newer;
    *(socket->newer ? &socket->newer->older : &server->newest) = socket->older;
    server->stats.sockets--;
    uv_timer_stop(&socket->timer);
    uv_close((uv_handle_t *)&socket->tcp, on_socket_closed);
}

static void on_timer(uv_timer_t *timer) {
    HttpSocket *socket = timer->data;
    uint64_t now = uv_now(timer->loop);
    if (now < socket->deadline_ms) {
        uv_timer_start(timer, on_timer, socket->deadline_ms - now, 0);
    } else {
        close_socket(socket);
    }
}

static void enter(HttpSocket *socket, SocketState state, Micros timeout) {
    socket->state = state;
    socket->deadline_ms = uv_now(socket->timer.loop) + timeout / 1000;
    uv_timer_start(&socket->timer, on_timer, timeout / 1000, 0);
}

void http_keep(HttpSocket *socket) {
    socket->kept = true;
    socket->deadline_ms = uv_now(socket->timer.loop) + HTTP_REQUEST_TIMEOUT / 1000;
}

// A proxy's own sockets are not limited: each counts against its client once that is known.
static bool is_limited(const HttpServer *server, const NetAddress *client) {
    return server->config.max_per_address > 0 && !proxies_include(&server->config.proxies, client);
}

static bool has_too_many_sockets(const HttpServer *server, const NetAddress *client) {
    int limit = server->config.max_per_address;
    if (server->stats.sockets <= limit || !is_limited(server, client)) {
        return false;
    }
    int count = 0;
    for (const HttpSocket *socket = server->oldest; socket; socket = socket->newer) {
        count += address_same_group(&socket->client, client);
    }
    return count > limit;
}

static void serve(HttpSocket *socket) {
    const char *target = http_head_target(socket->head);
    size_t length = strcspn(target, "?");
    char path[MAX_HTTP_HEAD];
    snprintf(path, sizeof path, "%.*s", (int)length, target);
    HttpRequest request = {socket, socket->head, path, target + length + (target[length] == '?'),
                           socket->client};
    socket->server->config.serve(socket->server->config.context, &request);
}

static void refuse(HttpSocket *socket, enum http_status status, const char *text) {
    socket->keep_alive = false;
    socket->server->stats.refusals++;
    http_respond_text(&(HttpRequest){.socket = socket}, status, text);
}

static void take_request(HttpSocket *socket, bool more_follows) {
    HttpServer *server = socket->server;
    const HttpHead *head = socket->head;
    uv_read_stop(stream_of(socket));
    enter(socket, SOCKET_UNANSWERED, HTTP_RESPONSE_TIMEOUT);
    if (head->state == HTTP_HEAD_TOO_LARGE) {
        refuse(socket, HTTP_STATUS_REQUEST_HEADER_FIELDS_TOO_LARGE, "the request is too large\n");
        return;
    }
    if (head->state == HTTP_HEAD_MALFORMED) {
        refuse(socket, HTTP_STATUS_BAD_REQUEST, "this port speaks plain HTTP\n");
        return;
    }
    socket->keep_alive = head->keep_alive && !head->has_body && !more_follows;
    socket->client = proxies_find_client(&server->config.proxies, &socket->peer,
                                         http_head_field(head, "X-Forwarded-For"));
    Micros now = MILLISECONDS(uv_now(socket->timer.loop));
    if (is_limited(server, &socket->client) &&
        (!bucket_take(address_bucket(&server->requests, &socket->client), REQUEST_RATE, now) ||
         has_too_many_sockets(server, &socket->client))) {
        refuse(socket, HTTP_STATUS_TOO_MANY_REQUESTS, "too many requests from your address\n");
    } else if (head->parser.method != HTTP_GET && head->parser.method != HTTP_HEAD) {
        refuse(socket, HTTP_STATUS_METHOD_NOT_ALLOWED, "only GET and HEAD are served\n");
    } else {
        serve(socket);
    }
}

static void lend_buffer(uv_handle_t *tcp, size_t wanted, uv_buf_t *buffer) {
    (void)wanted;
    HttpSocket *socket = tcp->data;
    *buffer = uv_buf_init(socket->server->input, READ_SIZE);
}

static void on_read(uv_stream_t *tcp, ssize_t count, const uv_buf_t *buffer) {
    HttpSocket *socket = tcp->data;
    const uint8_t *bytes = (const uint8_t *)buffer->base;
    bool stays_open = count >= 0;
    if (count > 0 && socket->state == SOCKET_UPGRADED) {
        stays_open = socket->upgrade.read(socket->upgrade.context, bytes, count);
    } else if (count > 0 && socket->state == SOCKET_LINGERING) {
        stays_open = ++socket->linger_reads < MAX_LINGER_READS;
    } else if (count > 0) {
        size_t used = http_head_feed(socket->head, bytes, count);
        if (socket->head->state != HTTP_HEAD_PARTIAL) {
            take_request(socket, used < (size_t)count);
        }
    }
    if (!stays_open) {
        close_socket(socket);
    }
}

static void await_request(HttpSocket *socket) {
    http_head_init(socket->head, HTTP_REQUEST);
    enter(socket, SOCKET_READING, HTTP_REQUEST_TIMEOUT);
    uv_read_start(stream_of(socket), lend_buffer, on_read);
}

static void on_written(uv_write_t *writing, int error) {
    HttpSocket *socket = writing->handle->data;
    free(socket->output);
    socket->output = NULL;
    if (error || socket->state == SOCKET_CLOSING) {
        close_socket(socket);
    } else if (socket->state == SOCKET_UPGRADED) {
        uv_read_start(stream_of(socket), lend_buffer, on_read); // it may be reading already
        socket->upgrade.writable(socket->upgrade.context);
    } else if (socket->keep_alive) {
        await_request(socket);
    } else {
        enter(socket, SOCKET_LINGERING, LINGER_TIME);
        uv_shutdown(&socket->shutdown, stream_of(socket), NULL);
        uv_read_start(stream_of(socket), lend_buffer, on_read);
    }
}

// Writes a copy of `head` and then the body, which it copies too unless that lasts.
static void write_response(HttpSocket *socket, const char *head, const HttpResponse *response) {
    size_t head_size = strlen(head);
    size_t copied = response->body_lasts ? 0 : response->size;
    socket->output = malloc(head_size + copied);
    if (!socket->output) {
        close_socket(socket);
        return;
    }
    memcpy(socket->output, head, head_size); // NOLINT(bugprone-not-null-terminated-result)
    if (copied > 0) {
        memcpy(socket->output + head_size, response->body, copied);
    }
    const uv_buf_t parts[] = {uv_buf_init(socket->output, (unsigned)(head_size + copied)),
                              uv_buf_init((char *)response->body, (unsigned)response->size)};
    unsigned count = response->size > copied ? 2 : 1;
    if (uv_write(&socket->writing, stream_of(socket), parts, count, on_written) != 0) {
        close_socket(socket);
    }
}

void http_respond(const HttpRequest *request, HttpResponse response) {
    HttpSocket *socket = request->socket;
    assert(socket->state == SOCKET_UNANSWERED);
    char head[MAX_RESPONSE_HEAD];
    int size = snprintf(head, sizeof head,
                        "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %u\r\n%s"
                        "Allow: GET, HEAD\r\nX-Content-Type-Options: nosniff\r\n"
                        "Connection: %s\r\n\r\n",
                        (int)response.status, http_status_str(response.status), response.type,
                        (unsigned)response.size,
                        response.fields ? response.fields : "Cache-Control: no-store\r\n",
                        socket->keep_alive ? "keep-alive" : "close");
    assert(size < MAX_RESPONSE_HEAD);
    (void)size;
    if (socket->head->parser.method == HTTP_HEAD || response.status == HTTP_STATUS_NOT_MODIFIED) {
        response.size = 0;
    }
    socket->state = SOCKET_RESPONDING;
    write_response(socket, head, &response);
}

void http_respond_text(const HttpRequest *request, enum http_status status, const char *text) {
    http_respond(request, (HttpResponse){.status = status,
                                         .type = "text/plain; charset=utf-8",
                                         .body = text,
                                         .size = strlen(text)});
}

void http_upgrade(const HttpRequest *request, const char *fields, HttpUpgrade upgrade) {
    HttpSocket *socket = request->socket;
    assert(socket->state == SOCKET_UNANSWERED);
    char head[MAX_RESPONSE_HEAD];
    snprintf(head, sizeof head, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\n%s\r\n",
             fields);
    free(socket->head);
    socket->head = NULL;
    socket->upgrade = upgrade;
    tcp_configure(&socket->tcp, upgrade.unsent_limit);
    enter(socket, SOCKET_UPGRADED, HTTP_REQUEST_TIMEOUT);
    write_response(socket, head, &(HttpResponse){0});
}

bool http_write(HttpSocket *socket, const uint8_t *bytes, size_t size) {
    if (socket->state == SOCKET_CLOSING) {
        return false;
    }
    int sent = tcp_try_send(&socket->tcp, bytes, size);
    if (sent == (int)size) {
        return true;
    }
    sent = sent < 0 ? 0 : sent; // a real error comes again below
    uv_buf_t rest = uv_buf_init((char *)bytes + sent, (unsigned)(size - sent));
    if (uv_write(&socket->writing, stream_of(socket), &rest, 1, on_written) != 0) {
        close_socket(socket);
    }
    return false;
}

static HttpSocket *add_socket(HttpServer *server) {
    HttpSocket *socket = calloc(1, sizeof *socket);
    HttpHead *head = malloc(sizeof *head);
    if (!socket || !head) {
        free(socket);
        free(head);
        return NULL;
    }
    *socket = (HttpSocket){.server = server, .older = server->newest, .head = head};
    *(server->newest ? &server->newest->newer : &server->oldest) = socket;
    server->newest = socket;
    server->stats.sockets++;
    server->references++;
    uv_tcp_init(server->listener.loop, &socket->tcp);
    uv_timer_init(server->listener.loop, &socket->timer);
    socket->tcp.data = socket->timer.data = socket;
    return socket;
}

static void on_connection(uv_stream_t *listener, int error) {
    HttpServer *server = listener->data;
    HttpSocket *socket = error ? NULL : add_socket(server);
    if (!socket) {
        return;
    }
    if (uv_accept(listener, stream_of(socket)) != 0 ||
        !tcp_remote_address(&socket->tcp, &socket->peer)) {
        close_socket(socket);
        return;
    }
    socket->client = socket->peer;
    tcp_configure(&socket->tcp, RESPONSE_UNSENT_LIMIT);
    await_request(socket);

    HttpSocket *surplus = NULL;
    if (has_too_many_sockets(server, &socket->client)) {
        surplus = socket;
    } else if (server->stats.sockets > server->config.max_sockets) {
        for (surplus = server->oldest; surplus != socket && surplus->kept;) {
            surplus = surplus->newer;
        }
    }
    if (surplus) {
        server->stats.refusals++;
        close_socket(surplus);
    }
}

int http_server_open(uv_loop_t *loop, const HttpConfig *config, HttpServer **opened) {
    assert(config->max_sockets > 0 && config->serve);
    HttpServer *server = calloc(1, sizeof *server);
    *opened = NULL;
    if (!server) {
        return UV_ENOMEM;
    }
    server->config = *config;
    server->references = 1;
    randombytes_buf(server->requests.hash_key, sizeof server->requests.hash_key);
    uv_tcp_init(loop, &server->listener);
    server->listener.data = server;
    int error = tcp_listen(&server->listener, &config->bind, on_connection);
    if (error) {
        http_server_close(server);
    } else {
        *opened = server;
    }
    return error;
}

static void on_listener_closed(uv_handle_t *listener) {
    release_server(listener->data);
}

void http_server_close(HttpServer *server) {
    if (server) {
        while (server->oldest) {
            close_socket(server->oldest);
        }
        uv_close((uv_handle_t *)&server->listener, on_listener_closed);
    }
}

void http_server_retry(HttpServer *server) {
    for (HttpSocket *socket = server->oldest; socket; socket = socket->newer) {
        if (socket->state == SOCKET_UNANSWERED) {
            serve(socket);
        }
    }
}

NetAddress http_server_address(const HttpServer *server) {
    return tcp_local_address(&server->listener);
}

HttpStats http_server_stats(const HttpServer *server) {
    return server->stats;
}
