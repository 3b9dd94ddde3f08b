#include "client/web/browser.h"

#include "client/web/page.h"
#include "client/web/scores.h"
#include "common/platform/platform.h"

#include <assert.h>
#include <time.h>

// A hook may not call the core, so each answer waits here for poll_solo.
typedef struct SoloServer {
    Server *core;
    const Micros *clock;
    bool has_write, write_saved;
    Write write;
    Placing placing;
    bool has_query;
    uint64_t ticket;
    ScoreTable table;
} SoloServer;

static Client *client;
static SoloServer solo;
static Store *score_store;

static void send_datagram(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    (void)context;
    (void)route;
    page_socket_send(bytes, size);
}

static void connect_remote(Services *services, const Invite *server, const ClientConfig *given) {
    (void)services;
    assert(!client);
    page_socket_open(server->host, invite_web_port(server), server->scheme == SCHEME_HTTPS);

    // Only the browser knows the server's IP address, and the socket needs none.
    ClientConfig config = *given;
    config.addresses[0] = (NetAddress){.port = server->port};
    config.address_count = 1;
    config.carrier = CARRIER_WEBSOCKET;
    config.sender = (Sender){.send = send_datagram};
    platform_random(config.seed, sizeof config.seed);
    if (server->has_key) {
        config.trust = KEY_PINNED;
        config.server_key = server->key;
    }
    client = client_create(&config, platform_now());
}

static RemoteStatus poll_remote(Services *services) {
    (void)services;
    return (RemoteStatus){.client = client,
                          .error = client ? NULL : "There is not enough memory.",
                          .carrier = CARRIER_WEBSOCKET,
                          .refused = page_socket_is_refused()};
}

static void disconnect(Services *services) {
    (void)services;
    if (client) {
        client_disconnect(client);
        client_destroy(client);
        client = NULL;
    }
    page_socket_close();
}

void browser_receive(const uint8_t *bytes, size_t size) {
    if (client) {
        client_receive(client, platform_now(), bytes, size);
    }
}

// Nobody else can reach a solo server, so it has no bans to keep.
static void store_score(void *context, const Write *write) {
    (void)context;
    solo.has_write = true;
    solo.write = *write;
    solo.write_saved =
        write->kind != WRITE_RECORD || solo_scores_add(score_store, &write->record, &solo.placing);
}

static int64_t utc_seconds(void *context) {
    (void)context;
    return time(NULL);
}

static void query_scores(void *context, uint64_t ticket, const ScoreQuery *query) {
    (void)context;
    solo.has_query = true;
    solo.ticket = ticket;
    solo.table.query = *query;
}

static Server *open_solo(Services *services, const char *folder, ServerConfig config,
                         const Micros *clock) {
    (void)services;
    (void)folder;
    assert(score_store && !solo.core);
    config.keys = key_pair_random(platform_random);
    platform_random(config.seed, sizeof config.seed);
    config.hooks = (ServerHooks){
        .store = store_score, .query_scores = query_scores, .utc_seconds = utc_seconds};
    solo = (SoloServer){.core = server_create(&config, *clock), .clock = clock};
    return solo.core;
}

static void poll_solo(Services *services) {
    (void)services;
    while (solo.has_write) {
        solo.has_write = false;
        if (solo.write_saved && solo.write.kind == WRITE_RECORD) {
            server_place_record(solo.core, &solo.write.record, &solo.placing);
        }
        server_confirm_write(solo.core, *solo.clock, solo.write_saved);
    }
    if (solo.has_query) {
        solo.has_query = false;
        solo_scores_read(score_store, &solo.table);
        server_answer_scores(solo.core, *solo.clock, solo.ticket, &solo.table);
    }
}

static void close_solo(Services *services) {
    server_end_rooms(solo.core, *solo.clock);
    server_shut_down(solo.core, *solo.clock);
    solo.has_query = false;
    poll_solo(services);
    server_destroy(solo.core);
    solo.core = NULL;
}

void browser_keep_scores_in(Store *store) {
    score_store = store;
}

Services *browser_services(void) {
    static Services services = {
        .connect = connect_remote,
        .poll_remote = poll_remote,
        .disconnect = disconnect,
        .open_solo = open_solo,
        .poll_solo = poll_solo,
        .close_solo = close_solo,
        .replays = &SAVED_REPLAYS,
        .download = page_file_download,
        .download_bytes = page_download,
        .pick_file = page_file_pick,
        .set_fullscreen = page_set_fullscreen,
    };
    return &services;
}
