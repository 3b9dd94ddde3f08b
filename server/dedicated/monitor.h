// Health, status, scores and metrics over HTTP, on a port of their own. The game's loop answers, so
// an answer proves that it runs.
#pragma once

#include "server/service/service.h"

typedef struct Monitor {
    Service *service;
    HttpServer *http; // NULL unless open

    // One worker at a time reads the scores. Readers in one process share a lock on the file, so if
    // they overlapped, another process might never get to write.
    uv_work_t reading;
    enum {
        SCORES_IDLE,
        SCORES_READING,
        SCORES_READ
    } scores_state;
    char set[SET_NAME_SIZE];
    char *scores; // JSON, or NULL after a failure
} Monitor;

// Returns 0 or a libuv error. The service must start before the loop runs, and the monitor must
// last until the loop ends.
int monitor_open(Monitor *monitor, uv_loop_t *loop, Service *service, const NetAddress *address);
// Harmless on one that is all zeros.
void monitor_close(Monitor *monitor);
