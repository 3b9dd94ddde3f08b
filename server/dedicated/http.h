// Health, status, scores and metrics over HTTP, on CivetWeb's threads.
//
// There is no call to stop it: CivetWeb can take seconds to end its threads, and the server must
// exit within one. They end with the process, so an Http and what it is given must be static.
#pragma once

#include "server/dedicated/report.h"

typedef struct Http {
    Reporter *reporter;
    DatabaseFile *database;
    // Readers in one process share a lock on the file, so if they overlapped, another process might
    // never get to write.
    uv_mutex_t reading;
    Micros read_failed_at;
    struct mg_context *context;
    NetAddress address; // with the port that was really bound
} Http;

// Returns 0 or a libuv error.
int http_start(Http *http, const NetAddress *address, Reporter *reporter, DatabaseFile *database);
