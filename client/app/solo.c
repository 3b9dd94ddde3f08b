#include "client/app/solo.h"

#include "common/platform/platform.h"
#include "protocol/transport/loopback.h"

#include <assert.h>
#include <stdlib.h>
#include <time.h>

struct Solo {
    Services *services;
    Micros now;
    Loopback *loopback;
    Server *server;
    Client *client;
};

static void to_server(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    Solo *solo = context;
    server_receive(solo->server, solo->now, route, bytes, size);
}

static void to_client(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    (void)route;
    Solo *solo = context;
    client_receive(solo->client, solo->now, bytes, size);
}

// Returns the server's next deadline.
static Micros exchange(Solo *solo) {
    loopback_drain(solo->loopback, LOOPBACK_SERVER, to_server, solo);
    Micros deadline = server_update(solo->server, solo->now);
    loopback_drain(solo->loopback, LOOPBACK_CLIENT, to_client, solo);
    return deadline;
}

static int64_t utc_seconds(void *context) {
    (void)context;
    return time(NULL);
}

Solo *solo_open(Services *services, const char *folder, ServerConfig server, ClientConfig client) {
    Solo *solo = calloc(1, sizeof *solo);
    Loopback *loopback = solo ? loopback_create() : NULL;
    if (!loopback) {
        free(solo);
        return NULL;
    }
    *solo = (Solo){.services = services, .now = platform_now(), .loopback = loopback};
    server.solo = true;
    server.hooks.utc_seconds = utc_seconds;
    server.sender = loopback_sender(loopback, LOOPBACK_SERVER);
    solo->server = services->open_solo(services, folder, server, &solo->now);

    client.addresses[0] = loopback_route().remote;
    client.address_count = 1;
    client.carrier = CARRIER_LOOPBACK;
    client.sender = loopback_sender(loopback, LOOPBACK_CLIENT);
    platform_random(client.seed, sizeof client.seed);
    solo->client = solo->server ? client_create(&client, solo->now) : NULL;
    if (!solo->client) {
        solo_close(solo);
        return NULL;
    }
    return solo;
}

void solo_close(Solo *solo) {
    if (!solo) {
        return;
    }
    if (solo->client) {
        client_disconnect(solo->client);
        loopback_drain(solo->loopback, LOOPBACK_SERVER, to_server, solo);
        client_destroy(solo->client);
    }
    if (solo->server) {
        solo->services->close_solo(solo->services);
    }
    loopback_destroy(solo->loopback);
    free(solo);
}

void solo_update(Solo *solo, Micros elapsed, const Input intents[MAX_LOCAL_PLAYERS]) {
    assert(elapsed >= 0);
    Micros end = solo->now + earlier_of(elapsed, MAX_SOLO_STEP);
    solo->services->poll_solo(solo->services);
    // Each tick runs at its own time, since the client sets its clock by when snapshots arrive.
    while (solo->now < end) {
        Micros deadline = exchange(solo);
        solo->now = earlier_of(later_of(deadline, solo->now + 1), end);
    }
    exchange(solo);
    client_update(solo->client, solo->now, intents);
}

Client *solo_client(const Solo *solo) {
    return solo->client;
}
