#include "server/dedicated/monitor.h"

#include "common/base/macros.h"
#include "common/os/log.h"
#include "server/dedicated/metrics.h"
#include "server/dedicated/status_json.h"

#include <sodium.h>
#include <string.h>

enum {
    MAX_MONITOR_SOCKETS = 64,
};

static void respond(const HttpRequest *request, const char *type, const char *body) {
    if (body) {
        http_respond(request, (HttpResponse){.status = HTTP_STATUS_OK,
                                             .type = type,
                                             .body = body,
                                             .size = strlen(body)});
    } else {
        http_respond_text(request, HTTP_STATUS_INTERNAL_SERVER_ERROR, "out of memory\n");
    }
}

static char *print_and_delete(cJSON *document) {
    char *text = cJSON_PrintUnformatted(document);
    cJSON_Delete(document);
    return text;
}

static void serve_health(const HttpRequest *request, const Report *report) {
    bool healthy = report->status.healthy;
    http_respond_text(request, healthy ? HTTP_STATUS_OK : HTTP_STATUS_SERVICE_UNAVAILABLE,
                      healthy ? "ok\n" : "a tick is overdue\n");
}

static void serve_readiness(const HttpRequest *request, const Report *report) {
    if (report->status.accepting) {
        serve_health(request, report);
    } else {
        http_respond_text(request, HTTP_STATUS_SERVICE_UNAVAILABLE,
                          report->stats.draining     ? "draining\n"
                          : report->stats.overloaded ? "overloaded\n"
                                                     : "full\n");
    }
}

static void serve_status(const HttpRequest *request, const Report *report) {
    char *json = print_and_delete(status_json(report));
    respond(request, "application/json", json);
    cJSON_free(json);
}

static void serve_metrics(const HttpRequest *request, const Report *report) {
    char text[METRICS_TEXT_SIZE];
    respond(request, "text/plain; version=0.0.4; charset=utf-8",
            metrics_format(report, text) ? text : NULL);
}

static void read_scores(uv_work_t *work) {
    Monitor *monitor = work->data;
    Database database;
    database_init(&database, &monitor->service->storage.database);
    monitor->scores = print_and_delete(scores_json(&database, monitor->set));
    database_close(&database);
    if (!monitor->scores) {
        log_write(LOG_WARNING, "http", "cannot read %s: %s", database.file->path, database.fault);
    }
}

// The first pass answers whoever waited for this, and the second starts the next read.
static void after_scores(uv_work_t *work, int status) {
    (void)status;
    Monitor *monitor = work->data;
    monitor->scores_state = SCORES_READ;
    if (monitor->http) {
        http_server_retry(monitor->http);
    }
    cJSON_free(monitor->scores);
    monitor->scores_state = SCORES_IDLE;
    if (monitor->http) {
        http_server_retry(monitor->http);
    }
}

// Decodes the value of "set" in a query. False if it does not fit.
static bool read_set(const char *query, char set[SET_NAME_SIZE]) {
    while (*query && strncmp(query, "set=", strlen("set=")) != 0) {
        query += strcspn(query, "&");
        query += *query == '&';
    }
    size_t length = 0;
    for (query += *query ? strlen("set=") : 0; *query && *query != '&'; query++) {
        if (length == SET_NAME_SIZE - 1) {
            return false;
        }
        uint8_t byte = *query == '+' ? ' ' : (uint8_t)*query;
        if (byte == '%' && strspn(query + 1, "0123456789abcdefABCDEF") >= 2) {
            sodium_hex2bin(&byte, 1, query + 1, 2, NULL, NULL, NULL);
            query += 2;
        }
        set[length++] = (char)byte;
    }
    set[length] = '\0';
    return true;
}

static void serve_scores(Monitor *monitor, const HttpRequest *request) {
    char set[SET_NAME_SIZE] = "";
    if (!read_set(request->query, set)) {
        http_respond_text(request, HTTP_STATUS_BAD_REQUEST, "the set's name is too long\n");
    } else if (monitor->scores_state == SCORES_IDLE) {
        monitor->scores_state = SCORES_READING;
        memcpy(monitor->set, set, sizeof set);
        storage_check_soon(&monitor->service->storage);
        uv_queue_work(monitor->service->loop, &monitor->reading, read_scores, after_scores);
    } else if (monitor->scores_state == SCORES_READ && !monitor->scores) {
        http_respond_text(request, HTTP_STATUS_SERVICE_UNAVAILABLE, "the scores cannot be read\n");
    } else if (monitor->scores_state == SCORES_READ && strcmp(set, monitor->set) == 0) {
        respond(request, "application/json", monitor->scores);
    }
}

static void serve(void *context, const HttpRequest *request) {
    static const struct {
        const char *path;
        void (*serve)(const HttpRequest *request, const Report *report);
    } routes[] = {{"/healthz", serve_health},
                  {"/readyz", serve_readiness},
                  {"/status", serve_status},
                  {"/metrics", serve_metrics}};
    Monitor *monitor = context;
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        if (strcmp(request->path, routes[i].path) == 0) {
            Report report;
            report_make(monitor->service, &report);
            routes[i].serve(request, &report);
            return;
        }
    }
    if (strcmp(request->path, "/scores") == 0) {
        serve_scores(monitor, request);
    } else {
        http_respond_text(request, HTTP_STATUS_NOT_FOUND,
                          "try /healthz, /readyz, /status, /scores or /metrics\n");
    }
}

int monitor_open(Monitor *monitor, uv_loop_t *loop, Service *service, const NetAddress *address) {
    *monitor = (Monitor){.service = service, .reading.data = monitor};
    HttpConfig config = {
        .bind = *address, .max_sockets = MAX_MONITOR_SOCKETS, .serve = serve, .context = monitor};
    return http_server_open(loop, &config, &monitor->http);
}

void monitor_close(Monitor *monitor) {
    http_server_close(monitor->http);
    monitor->http = NULL;
}
