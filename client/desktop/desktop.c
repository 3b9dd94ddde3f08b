#include "client/desktop/desktop.h"

#include "client/desktop/files.h"
#include "client/desktop/replays.h"
#include "client/net/remote.h"
#include "common/os/interfaces.h"
#include "protocol/io/server_search.h"
#include "server/service/embedded.h"

#include <assert.h>
#include <stdlib.h>

static_assert((int)MAX_SEARCH_REPLIES <= (int)MAX_FOUND_SERVERS, "every reply needs a place");

typedef struct Desktop {
    Services services; // first, so that a pointer to it is one to the whole
    uv_loop_t loop;    // outlives sessions, so that leaving one never waits for a slow name lookup
    Remote *remote;
    SoloServer *solo;
    HostedServer *hosted;
    ServerSearch *search;
} Desktop;

static Desktop *desktop_of(Services *services) {
    return (Desktop *)services;
}

static void connect_remote(Services *services, const Invite *server, const ClientConfig *config) {
    Desktop *desktop = desktop_of(services);
    assert(!desktop->remote);
    desktop->remote = remote_open(&desktop->loop, server, config);
}

static RemoteStatus poll_remote(Services *services) {
    Desktop *desktop = desktop_of(services);
    const Remote *remote = desktop->remote;
    if (!remote) {
        return (RemoteStatus){.error = "There is not enough memory."};
    }
    remote_pump(&desktop->loop, 0);
    return (RemoteStatus){remote_client(remote), remote_error(remote), remote_is_refused(remote),
                          remote_carrier(remote)};
}

static void disconnect(Services *services) {
    Desktop *desktop = desktop_of(services);
    remote_close(desktop->remote);
    desktop->remote = NULL;
    remote_pump(&desktop->loop, 0);
}

static Server *open_solo(Services *services, const char *folder, ServerConfig config,
                         const Micros *clock) {
    SoloServer *solo = desktop_of(services)->solo = solo_server_open(folder, config, clock);
    return solo ? solo_server_core(solo) : NULL;
}

static void poll_solo(Services *services) {
    solo_server_poll(desktop_of(services)->solo);
}

static void close_solo(Services *services) {
    solo_server_close(desktop_of(services)->solo);
}

static const char *start_hosting(Services *services, const char *folder, ServerConfig config,
                                 HostAddresses *addresses) {
    Desktop *desktop = desktop_of(services);
    int error = hosted_server_start(folder, config, &desktop->hosted);
    if (error) {
        return uv_strerror(error);
    }
    addresses->local = addresses->outside = hosted_server_invite(desktop->hosted);
    addresses->serves_site = hosted_server_serves_site(desktop->hosted);
    NetAddress found[MAX_HOST_ADDRESSES];
    addresses->count = interfaces_addresses(addresses->local.port, found, MAX_HOST_ADDRESSES);
    for (int i = 0; i < addresses->count; i++) {
        address_format_ip(&found[i], addresses->choices[i]);
    }
    if (addresses->count > 0) {
        address_format_ip(&found[0], addresses->outside.host);
    }
    return NULL;
}

static void stop_hosting(Services *services) {
    hosted_server_stop(desktop_of(services)->hosted);
}

static const char *start_search(Services *services) {
    int error = server_search_start_local(&desktop_of(services)->search);
    return error ? uv_strerror(error) : NULL;
}

static bool poll_search(Services *services, FoundServer found[MAX_FOUND_SERVERS], int *count) {
    ServerSearch *search = desktop_of(services)->search;
    bool running = server_search_update(search, false);
    int reply_count;
    const StatusReply *replies = server_search_replies(search, &reply_count);
    *count = 0;
    for (int i = 0; i < reply_count; i++) {
        FoundServer *server = &found[*count];
        address_format(&replies[i].address, server->address);
        *count += server_status_read(replies[i].content, replies[i].size, &server->status);
    }
    return running;
}

static void stop_search(Services *services) {
    server_search_destroy(desktop_of(services)->search);
}

Services *desktop_create(void) {
    Desktop *desktop = calloc(1, sizeof *desktop);
    if (!desktop || uv_loop_init(&desktop->loop) != 0) {
        free(desktop);
        return NULL;
    }
    desktop->services = (Services){
        .connect = connect_remote,
        .poll_remote = poll_remote,
        .disconnect = disconnect,
        .open_solo = open_solo,
        .poll_solo = poll_solo,
        .close_solo = close_solo,
        .start_hosting = start_hosting,
        .stop_hosting = stop_hosting,
        .start_search = start_search,
        .poll_search = poll_search,
        .stop_search = stop_search,
        .files = &DESKTOP_FILES,
        .replays = &REPLAY_FILES,
        .can_quit = true,
        .can_paste = true,
    };
    return &desktop->services;
}

void desktop_destroy(Services *services) {
    Desktop *desktop = desktop_of(services);
    uv_run(&desktop->loop, UV_RUN_DEFAULT);
    uv_loop_close(&desktop->loop);
    free(desktop);
}

void desktop_wait(Services *services, Micros timeout) {
    remote_pump(&desktop_of(services)->loop, later_of(timeout, MILLISECONDS(1)));
}
