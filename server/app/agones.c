#include "server/app/agones.h"

#include "common/io/clock.h"
#include "common/io/log.h"

#include <civetweb.h>
#include <cjson/cJSON.h>
#include <stdio.h>
#include <string.h>

#define HEALTH_PERIOD SECONDS(2)
#define STATE_PERIOD MILLISECONDS(500)
#define REFRESH_PERIOD SECONDS(2)
#define CALL_TIMEOUT MILLISECONDS(1800)
#define SHUTDOWN_TIMEOUT MILLISECONDS(500)
#define SHUTDOWN_RETRY MILLISECONDS(100)

enum {
    MAX_ANSWER_BYTES = 65536,
};

typedef struct Call {
    const char *method, *path, *body;
    Micros timeout;
    char *answer; // NULL, or room for MAX_ANSWER_BYTES
} Call;

// What the sidecar is known to hold.
typedef struct Standing {
    bool introduced, allocated;
    int count, capacity;
    Micros refreshed_at;
    Micros needed_at; // when it last had a player, or was found newly allocated
} Standing;

static void read_answer(struct mg_connection *connection, char answer[MAX_ANSWER_BYTES]) {
    int size = 0;
    int count;
    while ((count = mg_read(connection, answer + size, MAX_ANSWER_BYTES - 1 - size)) > 0) {
        size += count;
    }
    answer[size] = '\0';
}

static bool send_call(const Agones *agones, Call call) {
    char fault[256] = "";
    struct mg_connection *connection =
        mg_connect_client("127.0.0.1", agones->port, 0, fault, sizeof fault);
    int status = 0;
    if (connection) {
        mg_printf(connection,
                  "%s %s HTTP/1.1\r\nHost: localhost:%d\r\nConnection: close\r\n"
                  "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n%s",
                  call.method, call.path, agones->port, strlen(call.body), call.body);
        if (mg_get_response(connection, fault, sizeof fault, (int)(call.timeout / 1000)) >= 0) {
            status = mg_get_response_info(connection)->status_code;
            snprintf(fault, sizeof fault, "status %d", status);
        }
        if (status == 200 && call.answer) {
            read_answer(connection, call.answer);
        }
        mg_close_connection(connection);
    }
    if (status != 200) {
        log_write(LOG_WARNING, "agones", "%s %s failed: %s", call.method, call.path, fault);
    }
    return status == 200;
}

static bool post(const Agones *agones, const char *path) {
    return !agones->stopping && send_call(agones, (Call){"POST", path, "{}", CALL_TIMEOUT, NULL});
}

static void sleep_until(Micros deadline) {
    Micros left = deadline - clock_now();
    if (left > 0) {
        uv_sleep((unsigned)(left / 1000));
    }
}

static void keep_pinging(void *context) {
    Agones *agones = context;
    while (!agones->stopping) {
        Micros next = clock_now() + HEALTH_PERIOD;
        Report report;
        if (reporter_fetch(agones->reporter, &report) && report.status.healthy) {
            post(agones, "/health");
        }
        sleep_until(next);
    }
}

// An allocation changes the state from outside, and its player may never come.
static void refresh(const Agones *agones, Standing *standing, Micros now) {
    char answer[MAX_ANSWER_BYTES];
    standing->refreshed_at = now;
    if (!send_call(agones, (Call){"GET", "/gameserver", "", CALL_TIMEOUT, answer})) {
        return;
    }
    cJSON *game_server = cJSON_Parse(answer);
    const char *state = cJSON_GetStringValue(
        cJSON_GetObjectItem(cJSON_GetObjectItem(game_server, "status"), "state"));
    if (state) {
        bool allocated = strcmp(state, "Allocated") == 0;
        if (allocated && !standing->allocated) {
            standing->needed_at = now;
        }
        standing->allocated = allocated;
    }
    cJSON_Delete(game_server);
}

static void update_state(const Agones *agones, Standing *standing, const Report *report) {
    Micros now = clock_now();
    if (now >= standing->refreshed_at + REFRESH_PERIOD) {
        refresh(agones, standing, now);
    }
    if (report->stats.players > 0) {
        standing->needed_at = now;
        standing->allocated = standing->allocated || post(agones, "/allocate");
    } else if (standing->allocated && !report->stats.draining &&
               now >= standing->needed_at + agones->idle_limit) {
        standing->allocated = !post(agones, "/ready");
    }
}

static void update_counter(const Agones *agones, const char *field, int *known, int value) {
    char body[64];
    snprintf(body, sizeof body, "{\"%s\":\"%d\"}", field, value);
    if (*known != value) {
        Call call = {"PATCH", "/v1beta1/counters/players", body, CALL_TIMEOUT, NULL};
        *known = send_call(agones, call) ? value : -1; // a call that timed out may still have acted
    }
}

static void keep_informing(void *context) {
    Agones *agones = context;
    Standing standing = {.count = -1, .capacity = -1};
    while (!agones->stopping) {
        Report report;
        standing.introduced = standing.introduced || post(agones, "/ready");
        if (standing.introduced && reporter_fetch(agones->reporter, &report)) {
            update_state(agones, &standing, &report);
            // A server that would refuse a newcomer shows no room, so allocations pass it by.
            const ServerStatus *status = &report.status;
            update_counter(agones, "capacity", &standing.capacity,
                           status->accepting ? status->max_players : status->players);
            update_counter(agones, "count", &standing.count, status->players);
        }
        sleep_until(clock_now() + STATE_PERIOD);
    }
}

int agones_start(Agones *agones, Reporter *reporter, int port, Micros idle_limit) {
    agones->reporter = reporter;
    agones->port = port;
    agones->idle_limit = idle_limit;
    mg_init_library(0);
    const uv_thread_options_t roomy = {UV_THREAD_HAS_STACK_SIZE, 1 << 20};
    int error = uv_thread_create_ex(&agones->health_thread, &roomy, keep_pinging, agones);
    return error ? error
                 : uv_thread_create_ex(&agones->state_thread, &roomy, keep_informing, agones);
}

void agones_shut_down(Agones *agones) {
    agones->stopping = true;
    Micros deadline = clock_now() + SHUTDOWN_TIMEOUT;
    for (Micros left = SHUTDOWN_TIMEOUT; left > SHUTDOWN_RETRY; left = deadline - clock_now()) {
        Micros retry_at = clock_now() + SHUTDOWN_RETRY;
        if (send_call(agones, (Call){"POST", "/shutdown", "{}", left, NULL})) {
            return;
        }
        sleep_until(retry_at);
    }
}
