// How other threads learn about the server: they ask the loop, which copies out a report. An answer
// proves that the loop is alive, an idle server needs no timer for it, and the loop never waits for
// whoever asked.
#pragma once

#include "server/service/service.h"

#define REPORT_TIMEOUT SECONDS(1)

enum {
    REPORT_ROOM_PAGES = 4,
};

typedef struct Report {
    ServerStatus status;
    ServerStats stats;
    UdpStats udp;
    Histogram tick_duration, tick_lateness;
    RoomList rooms[REPORT_ROOM_PAGES];
} Report;

// It must last as long as the threads that use it, which may be longer than the loop.
typedef struct Reporter {
    Service *service; // NULL once closed
    uv_async_t request;
    uv_mutex_t lock;
    uv_cond_t answered;
    Report report;
    Micros made_at;
} Reporter;

// Both on the loop's thread.
void reporter_init(Reporter *reporter, Service *service);
void reporter_close(Reporter *reporter);

// From any other thread. False if the loop has not answered within REPORT_TIMEOUT, or has ended.
bool reporter_fetch(Reporter *reporter, Report *report);
