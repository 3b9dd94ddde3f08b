// The server core joined to a socket, a ticker and a database on one libuv loop. The dedicated
// server and the one inside the desktop client are both this.
//
//     service_listen, service_start, uv_run ... service_stop ... the loop ends, service_destroy
#pragma once

#include "common/io/replay_store.h"
#include "common/io/ticker.h"
#include "common/io/udp.h"
#include "server/app/histogram.h"
#include "server/app/storage.h"

#define SERVER_KEY_FILE "server.key"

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

// Restores the bans and checks that scores can be saved. On failure play can still go on, and
// `storage.database` has the cause.
bool service_open_database(Service *service);

// Call after changing the core from outside.
void service_update(Service *service);

// Tells the players and closes the socket. The loop ends once the last write has finished.
void service_stop(Service *service);
void service_destroy(Service *service);
