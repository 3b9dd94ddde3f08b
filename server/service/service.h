// The server core joined to a socket, a ticker and storage on one libuv loop. The dedicated
// server and the one behind the desktop client's Host are both this.
//
//     service_listen, service_start, storage_open, uv_run ...
//     service_stop ... the loop ends, service_destroy
#pragma once

#include "common/os/ticker.h"
#include "common/os/udp.h"
#include "protocol/io/replay_store.h"
#include "server/service/histogram.h"
#include "server/service/storage.h"

typedef struct Service {
    uv_loop_t *loop;
    Udp *udp; // NULL once stopped
    Ticker ticker;
    Server *core;
    Storage storage;
    ReplayStore *replays; // if set, every match is recorded; service_destroy closes it
    Histogram tick_duration, tick_lateness;
} Service;

// `service` starts zeroed. Returns 0 or a libuv error, and may be tried again with another address.
int service_listen(Service *service, uv_loop_t *loop, const NetAddress *address);

// Supplies the seed, the sender and the hooks of `config`. False if memory is short.
bool service_start(Service *service, ServerConfig config, const char *database_path);

// Call after changing the core from outside.
void service_update(Service *service);

// Tells the players and closes the socket. The loop ends once no worker runs.
void service_stop(Service *service);
// Saves the rooms and whatever else is unsaved.
void service_destroy(Service *service);
