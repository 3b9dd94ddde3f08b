// The server core joined to its sockets, a ticker and storage on one libuv loop. The dedicated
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
#include "server/service/web_port.h"

typedef struct Service {
    uv_loop_t *loop;
    Udp *udp;        // NULL once stopped
    WebPort *web;    // NULL once stopped, or if the TCP port could not be had
    Site *site;      // if set before service_listen, it is served; service_destroy frees it
    Proxies proxies; // set before service_listen
    Ticker ticker;
    Server *core;
    Storage storage;
    ReplayStore *replays; // if set, every match is recorded; service_destroy closes it
    Histogram tick_duration, tick_lateness;
} Service;

// Listens for UDP and TCP on one port number, with the limits in `config`. `service` starts zeroed.
// Returns 0 or UDP's libuv error, and may be tried again with another address. A failure of TCP
// alone is logged.
int service_listen(Service *service, uv_loop_t *loop, const NetAddress *address,
                   const ServerConfig *config);
// Whether a browser can get the game from this server.
bool service_serves_site(const Service *service);

// Supplies the seed, the sender and the hooks of `config`. False if memory is short.
bool service_start(Service *service, ServerConfig config, const char *database_path);

// Call after changing the core from outside.
void service_update(Service *service);

// Tells the players and closes the sockets. The loop ends once no worker runs.
void service_stop(Service *service);
// Saves the rooms and whatever else is unsaved.
void service_destroy(Service *service);
