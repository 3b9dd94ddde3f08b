// A copy of all that the server says about itself.
#pragma once

#include "server/service/service.h"

#define REPORT_TIMEOUT SECONDS(1)

enum {
    REPORT_ROOM_PAGES = 4,
};

typedef struct Report {
    ServerStatus status;
    ServerStats stats;
    UdpStats datagrams; // on both carriers
    WebPortStats web;
    Histogram tick_duration, tick_lateness;
    RoomList rooms[REPORT_ROOM_PAGES];
} Report;

// On the loop's thread.
void report_make(Service *service, Report *report);

// How other threads get a report: they ask the loop. An answer proves that the loop is alive, and
// the loop never waits for whoever asked. It must last as long as those threads.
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
