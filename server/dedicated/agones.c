#include "server/dedicated/agones.h"

#include "common/os/log.h"
#include "common/platform/platform.h"
#include "server/dedicated/sidecar.h"

#include <assert.h>
#include <cjson/cJSON.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEALTH_PERIOD SECONDS(2)
#define STATE_PERIOD MILLISECONDS(500)
#define REFRESH_PERIOD SECONDS(2)
#define CALL_TIMEOUT MILLISECONDS(1800)
#define SHUTDOWN_TIMEOUT MILLISECONDS(500)
#define SHUTDOWN_RETRY MILLISECONDS(100)

#define LAST_ALLOCATED "agones.dev/last-allocated"
// The fleet's allocationOverflow sets this on a server that an upgrade or a scale-down would have
// removed, had it not been allocated.
#define RETIRE_WITHIN "breakout/retire-within-seconds"

enum {
    TIMESTAMP_SIZE = 64,
    MAX_RETIRE_SECONDS = 7 * 86400,
};

// What the sidecar is known to hold.
typedef struct SidecarState {
    bool has_said_ready, allocated;
    bool retiring, retired;
    int count, capacity;
    char last_allocated[TIMESTAMP_SIZE];
    Micros refreshed_at;
    Micros needed_at; // when it last had a player, or was found newly allocated
    Micros retire_by;
} SidecarState;

static bool send_call(const Agones *agones, SidecarCall call) {
    char reply[SIDECAR_REPLY_BYTES];
    return sidecar_call(agones->port, call, reply) != NULL;
}

static bool post(const Agones *agones, const char *path) {
    return !agones->stopping && send_call(agones, (SidecarCall){"POST", path, "{}", CALL_TIMEOUT});
}

static void sleep_until(Micros deadline) {
    Micros left = deadline - platform_now();
    if (left > 0) {
        uv_sleep((unsigned)(left / 1000));
    }
}

static void keep_pinging(void *context) {
    Agones *agones = context;
    while (!agones->stopping) {
        Micros next = platform_now() + HEALTH_PERIOD;
        Report report;
        if (reporter_fetch(agones->reporter, &report) && report.status.healthy) {
            post(agones, "/health");
        }
        sleep_until(next);
    }
}

static const char *text_at(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
}

// Allocating a server that is already allocated changes nothing but the timestamp.
static void note_allocation(SidecarState *known, const char *state, const char *timestamp) {
    char last_allocated[TIMESTAMP_SIZE];
    snprintf(last_allocated, sizeof last_allocated, "%s", timestamp ? timestamp : "");
    bool allocated = strcmp(state, "Allocated") == 0;
    if (allocated && (!known->allocated || strcmp(last_allocated, known->last_allocated) != 0)) {
        known->needed_at = platform_now();
    }
    known->allocated = allocated;
    memcpy(known->last_allocated, last_allocated, sizeof last_allocated);
}

static void begin_retiring(SidecarState *known, const char *within) {
    char *end;
    long seconds = strtol(within, &end, 10);
    if (end == within || *end || seconds < 0 || seconds > MAX_RETIRE_SECONDS) {
        seconds = MAX_RETIRE_SECONDS;
        log_write(LOG_WARNING, "agones", RETIRE_WITHIN " is not a number from 0 to %ld", seconds);
    }
    known->retiring = true;
    known->retire_by = platform_now() + SECONDS(seconds);
    log_write(LOG_INFO, "agones", "retiring: stops when empty, or in %ld s", seconds);
}

// Learns what was changed from outside. False if the sidecar did not say.
static bool refresh(const Agones *agones, SidecarState *known) {
    char reply[SIDECAR_REPLY_BYTES];
    known->refreshed_at = platform_now();
    SidecarCall call = {"GET", "/gameserver", "", CALL_TIMEOUT};
    cJSON *game_server = cJSON_Parse(sidecar_call(agones->port, call, reply));
    const cJSON *annotations =
        cJSON_GetObjectItem(cJSON_GetObjectItem(game_server, "object_meta"), "annotations");
    const char *state = text_at(cJSON_GetObjectItem(game_server, "status"), "state");
    const char *retire_within = text_at(annotations, RETIRE_WITHIN);
    bool answered = state != NULL;
    if (answered) {
        note_allocation(known, state, text_at(annotations, LAST_ALLOCATED));
    }
    if (retire_within && !known->retiring) {
        begin_retiring(known, retire_within);
    }
    cJSON_Delete(game_server);
    return answered;
}

static bool is_idle(const Agones *agones, const SidecarState *known, const Report *report) {
    return report->stats.players == 0 && (known->allocated || known->retiring) &&
           platform_now() >= known->needed_at + agones->idle_limit;
}

static void update_state(const Agones *agones, SidecarState *known, const Report *report) {
    // A second SIGTERM would cut the drain short.
    bool ending = report->stats.draining || known->retired;
    // Only a fresh answer shows that no player has just been sent here.
    bool due = platform_now() >= known->refreshed_at + REFRESH_PERIOD ||
               (!ending && is_idle(agones, known, report));
    bool idle = due && refresh(agones, known) && is_idle(agones, known, report);
    if (report->stats.players > 0) {
        known->needed_at = platform_now();
        known->allocated = known->allocated || post(agones, "/allocate");
    }
    if (ending) {
        return;
    }
    if (known->retiring && (idle || platform_now() >= known->retire_by)) {
        known->retired = true;
        raise(SIGTERM);
    } else if (idle) {
        known->allocated = !post(agones, "/ready");
    }
}

static void update_counter(const Agones *agones, const char *field, int *last_sent, int value) {
    char body[64];
    snprintf(body, sizeof body, "{\"%s\":\"%d\"}", field, value);
    if (*last_sent != value) {
        SidecarCall call = {"PATCH", "/v1beta1/counters/players", body, CALL_TIMEOUT};
        *last_sent =
            send_call(agones, call) ? value : -1; // a call that timed out may still have acted
    }
}

static void keep_state_current(void *context) {
    Agones *agones = context;
    SidecarState known = {.count = -1, .capacity = -1};
    while (!agones->stopping) {
        Report report;
        known.has_said_ready = known.has_said_ready || post(agones, "/ready");
        if (known.has_said_ready && reporter_fetch(agones->reporter, &report)) {
            update_state(agones, &known, &report);
            // Allocations pass by a server that shows no room, and the autoscaler makes up for it.
            const ServerStatus *status = &report.status;
            bool open = status->accepting && !known.retiring;
            update_counter(agones, "capacity", &known.capacity,
                           open ? status->max_players : status->players);
            update_counter(agones, "count", &known.count, status->players);
        }
        sleep_until(platform_now() + STATE_PERIOD);
    }
}

int agones_start(Agones *agones, Reporter *reporter, int port, Micros idle_limit) {
    assert(port > 0 && idle_limit >= 0);
    agones->reporter = reporter;
    agones->port = port;
    agones->idle_limit = idle_limit;
    const uv_thread_options_t roomy = {UV_THREAD_HAS_STACK_SIZE, 4 << 20};
    int error = uv_thread_create_ex(&agones->health_thread, &roomy, keep_pinging, agones);
    return error ? error
                 : uv_thread_create_ex(&agones->state_thread, &roomy, keep_state_current, agones);
}

void agones_shut_down(Agones *agones) {
    agones->stopping = true;
    Micros deadline = platform_now() + SHUTDOWN_TIMEOUT;
    for (Micros left = SHUTDOWN_TIMEOUT; left > SHUTDOWN_RETRY; left = deadline - platform_now()) {
        Micros retry_at = platform_now() + SHUTDOWN_RETRY;
        if (send_call(agones, (SidecarCall){"POST", "/shutdown", "{}", left})) {
            return;
        }
        sleep_until(retry_at);
    }
}
