// The server core joined to a socket, a ticker and storage on one libuv loop. The dedicated
// server and the one inside the desktop client are both this.
//
//     service_listen, service_start, service_open_data, uv_run ...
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

// Loads the bans, restores the rooms in the state file `state_name`, and saves the scores in
// abandoned ones. `config` is the one that the service started with. Storage that cannot be written
// is logged and retried. A foreign database is left alone: then nothing is done, the result is
// false, and `storage.writer.database.fault` has the cause.
bool service_open_data(Service *service, const DataFolder *folder, const char *state_name,
                       const ServerConfig *config);

// Call after changing the core from outside.
void service_update(Service *service);

// Tells the players and closes the socket. The loop ends once no worker runs.
void service_stop(Service *service);
// Saves the rooms and whatever else is unsaved.
void service_destroy(Service *service);
