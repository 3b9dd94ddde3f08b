// Keeps an Agones sidecar informed through its REST API. Health pings and changes of state have a
// thread each, so a slow answer to one delays neither the other nor any tick. When the fleet
// retires the server, it raises SIGTERM.
//
// The threads may be waiting for the sidecar when the server exits. They end with the process, so
// an Agones and its reporter must be static.
#pragma once

#include "server/dedicated/report.h"

#include <stdatomic.h>

typedef struct Agones {
    Reporter *reporter;
    int port;
    Micros idle_limit; // how long an allocated server may stand empty before it is ready again
    uv_thread_t health_thread, state_thread;
    atomic_bool stopping;
} Agones;

// Returns 0 or a libuv error.
int agones_start(Agones *agones, Reporter *reporter, int port, Micros idle_limit);

// Says that the server has finished, waiting no more than half a second for an answer.
void agones_shut_down(Agones *agones);
