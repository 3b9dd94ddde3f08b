// Health, status, scores and metrics over HTTP, on CivetWeb's threads.
//
// There is no call to stop it: CivetWeb can take seconds to end its threads, and the server must
// exit within one. They end with the process, so an Http and its reporter must be static.
#pragma once

#include "server/app/report.h"

typedef struct Http {
    Reporter *reporter;
    char database_path[MAX_PATH_BYTES];
    struct mg_context *context;
    NetAddress address; // with the port that was really bound
} Http;

// Returns 0 or a libuv error.
int http_start(Http *http, const NetAddress *address, Reporter *reporter,
               const char *database_path);
