// A small HTTP/1.1 server on a libuv loop, for GET and HEAD. It keeps the limits on sockets, sizes
// and time; what to answer is up to its owner. With no socket open it runs no timer.
#pragma once

#include "protocol/io/http_head.h"
#include "server/service/proxies.h"

#include <uv.h>

#define HTTP_REQUEST_TIMEOUT SECONDS(10) // for a whole head, from the last response or the start
#define HTTP_RESPONSE_TIMEOUT SECONDS(120)

typedef struct HttpServer HttpServer;
typedef struct HttpSocket HttpSocket;

// It lasts until it is answered, or else for the call.
typedef struct HttpRequest {
    HttpSocket *socket;
    const HttpHead *head;
    const char *path, *query; // as sent: not decoded
    NetAddress client;
} HttpRequest;

typedef struct HttpConfig {
    NetAddress bind;
    // When full, the oldest socket that http_keep has not been called for makes way.
    int max_sockets;
    int max_per_address; // 0 lifts it, and the limit on an address's rate of requests
    Proxies proxies;
    // Calls http_respond or http_upgrade, or leaves the request for http_server_retry.
    void (*serve)(void *context, const HttpRequest *request);
    void *context;
} HttpConfig;

typedef struct HttpStats {
    int sockets;
    uint64_t refusals; // of sockets and requests, by a limit
} HttpStats;

// Returns 0 or a libuv error. Even after a failure, the loop must run again before it is closed.
int http_server_open(uv_loop_t *loop, const HttpConfig *config, HttpServer **opened);
// Closes every socket. The loop frees the server on its next turn. Accepts NULL.
void http_server_close(HttpServer *server);

// Serves every unanswered request again, oldest socket first.
void http_server_retry(HttpServer *server);

NetAddress http_server_address(const HttpServer *server);
HttpStats http_server_stats(const HttpServer *server);

typedef struct HttpResponse {
    enum http_status status;
    const char *type;
    const char *fields; // more lines for the head, each ending in CRLF; NULL means "do not cache"
    const void *body;
    size_t size;
    bool body_lasts; // as long as the server, so it needs no copy
} HttpResponse;

void http_respond(const HttpRequest *request, HttpResponse response);
void http_respond_text(const HttpRequest *request, enum http_status status, const char *text);

// Who has a socket after it has left HTTP.
typedef struct HttpUpgrade {
    bool (*read)(void *context, const uint8_t *bytes, size_t size); // false closes the socket
    void (*writable)(void *context); // first after the 101, and then after http_write was false
    void (*closed)(void *context);   // always last, and straight from the loop
    void *context;
    int unsent_limit; // for tcp_configure
} HttpUpgrade;

// Answers 101 with `fields`. The socket is closed after HTTP_REQUEST_TIMEOUT without http_keep.
void http_upgrade(const HttpRequest *request, const char *fields, HttpUpgrade upgrade);
void http_keep(HttpSocket *socket);
// False if some of the bytes must wait. Then leave them as they are until `writable`.
bool http_write(HttpSocket *socket, const uint8_t *bytes, size_t size);
