#include "server/dedicated/http.h"

#include "common/base/address.h"
#include "common/base/macros.h"
#include "common/os/log.h"
#include "common/platform/platform.h"
#include "server/dedicated/metrics.h"
#include "server/dedicated/status_json.h"

#include <civetweb.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define PLAIN_TEXT "text/plain; charset=utf-8"

enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_NOT_FOUND = 404,
    HTTP_BAD_METHOD = 405,
    HTTP_SERVER_ERROR = 500,
    HTTP_UNAVAILABLE = 503,
};

typedef struct Request {
    struct mg_connection *connection;
    const struct mg_request_info *info;
    Http *http;
    Report report;
} Request;

// Returns `status`, as every handler must.
static int respond(const Request *request, int status, const char *type, const char *body) {
    mg_printf(request->connection,
              "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\nAllow: GET, HEAD\r\n"
              "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n"
              "Connection: close\r\n\r\n",
              status, mg_get_response_code_text(NULL, status), type, strlen(body));
    if (strcmp(request->info->request_method, "HEAD") != 0) {
        mg_write(request->connection, body, strlen(body));
    }
    return status;
}

static int respond_with_json(const Request *request, cJSON *document) {
    char *body = cJSON_PrintUnformatted(document);
    cJSON_Delete(document);
    int status = body ? respond(request, HTTP_OK, "application/json", body)
                      : respond(request, HTTP_SERVER_ERROR, PLAIN_TEXT, "out of memory\n");
    cJSON_free(body);
    return status;
}

static int serve_health(const Request *request) {
    return request->report.status.healthy
               ? respond(request, HTTP_OK, PLAIN_TEXT, "ok\n")
               : respond(request, HTTP_UNAVAILABLE, PLAIN_TEXT, "a tick is overdue\n");
}

static int serve_readiness(const Request *request) {
    const Report *report = &request->report;
    if (report->status.accepting) {
        return serve_health(request);
    }
    return respond(request, HTTP_UNAVAILABLE, PLAIN_TEXT,
                   report->stats.draining     ? "draining\n"
                   : report->stats.overloaded ? "overloaded\n"
                                              : "full\n");
}

static int serve_status(const Request *request) {
    return respond_with_json(request, document_status(&request->report));
}

// Those who waited behind a read that failed fail with it, so a locked file frees their threads.
static cJSON *read_scores(Http *http, const char *set) {
    Micros asked_at = platform_now();
    cJSON *document = NULL;
    uv_mutex_lock(&http->reading);
    if (http->read_failed_at < asked_at) {
        Database database;
        database_init(&database, http->database);
        document = document_scores(&database, set);
        database_close(&database);
        if (!document) {
            http->read_failed_at = platform_now();
            log_write(LOG_WARNING, "http", "cannot read %s: %s", http->database->path,
                      database.fault);
        }
    }
    uv_mutex_unlock(&http->reading);
    return document;
}

static int serve_scores(const Request *request) {
    const char *query = request->info->query_string ? request->info->query_string : "";
    char set[SET_NAME_SIZE] = "";
    if (mg_get_var(query, strlen(query), "set", set, sizeof set) < -1) {
        return respond(request, HTTP_BAD_REQUEST, PLAIN_TEXT, "the set's name is too long\n");
    }
    cJSON *document = read_scores(request->http, set);
    if (!document) {
        return respond(request, HTTP_UNAVAILABLE, PLAIN_TEXT, "the scores cannot be read\n");
    }
    return respond_with_json(request, document);
}

static int serve_metrics(const Request *request) {
    char text[METRICS_TEXT_SIZE];
    return metrics_format(&request->report, text)
               ? respond(request, HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", text)
               : respond(request, HTTP_SERVER_ERROR, PLAIN_TEXT, "the metrics do not fit\n");
}

static const struct {
    const char *path;
    int (*serve)(const Request *request);
} ROUTES[] = {
    {"/healthz", serve_health}, {"/readyz", serve_readiness}, {"/status", serve_status},
    {"/scores", serve_scores},  {"/metrics", serve_metrics},
};

static int route(Request *request) {
    const char *method = request->info->request_method;
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0) {
        return respond(request, HTTP_BAD_METHOD, PLAIN_TEXT, "only GET and HEAD are served\n");
    }
    for (size_t i = 0; i < COUNT_OF(ROUTES); i++) {
        if (request->info->local_uri && strcmp(request->info->local_uri, ROUTES[i].path) == 0) {
            return reporter_fetch(request->http->reporter, &request->report)
                       ? ROUTES[i].serve(request)
                       : respond(request, HTTP_UNAVAILABLE, PLAIN_TEXT,
                                 "the event loop does not answer\n");
        }
    }
    return respond(request, HTTP_NOT_FOUND, PLAIN_TEXT,
                   "try /healthz, /readyz, /status, /scores or /metrics\n");
}

// It answers every request, so CivetWeb's own file serving is never reached.
static int on_request(struct mg_connection *connection) {
    Request *request = malloc(sizeof *request); // too large for a worker's stack
    if (!request) {
        return HTTP_SERVER_ERROR;
    }
    request->connection = connection;
    request->info = mg_get_request_info(connection);
    request->http = request->info->user_data;
    int status = route(request);
    free(request);
    return status;
}

static int on_message(const struct mg_connection *connection, const char *message) {
    (void)connection;
    log_write(LOG_DEBUG, "http", "%s", message);
    return 1;
}

int http_start(Http *http, const NetAddress *address, Reporter *reporter, DatabaseFile *database) {
    *http = (Http){.reporter = reporter, .database = database, .address = *address};
    uv_mutex_init(&http->reading);
    char listening[ADDRESS_TEXT_SIZE];
    address_format(address, listening);
    const char *options[] = {"listening_ports",    listening, "num_threads", "8",
                             "request_timeout_ms", "2000",    NULL};
    const struct mg_callbacks callbacks = {.begin_request = on_request, .log_message = on_message};
    mg_init_library(0);
    errno = 0;
    http->context = mg_start(&callbacks, http, options);
    if (!http->context) {
        return errno ? uv_translate_sys_error(errno) : UV_EINVAL;
    }
    struct mg_server_port bound = {0};
    mg_get_server_ports(http->context, 1, &bound);
    http->address.port = (uint16_t)bound.port;
    return 0;
}
