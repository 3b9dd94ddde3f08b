#include "client/app/visit.h"
#include "client/profile/servers.h"
#include "common/base/address.h"
#include "common/os/interfaces.h"
#include "common/platform/platform.h"

#include <stdio.h>
#include <stdlib.h>

#define SERVER_FOLDER "server"

static void record_scene(void *context, const Scene *scene) {
    Visit *visit = context;
    recorder_add(visit->recorder, remote_client(visit->remote), scene);
}

static bool start_server(Visit *visit, const App *app) {
    char folder[MAX_PATH_BYTES + sizeof SERVER_FOLDER];
    char name[SERVER_NAME_SIZE];
    snprintf(folder, sizeof folder, "%s" SERVER_FOLDER, app->folder);
    snprintf(name, sizeof name, "%s's game", app_player_name(app));
    EmbeddedConfig config = {
        .data_folder = folder,
        .name = name,
        .host_key = &app->keys.public_key,
        .paddle_rule = &app->launch.rule,
        .open_to_others = visit->trip.venue == VENUE_HOSTED,
    };
    visit->server = embedded_start(&config, visit->error, sizeof visit->error);
    if (visit->server) {
        visit->trip.server = (Invite){.host = "127.0.0.1",
                                      .port = embedded_port(visit->server),
                                      .has_key = true,
                                      .key = embedded_key(visit->server)};
    }
    return visit->server != NULL;
}

static void recall_key(App *app, const Invite *server, ClientConfig *config) {
    char address[INVITE_TEXT_SIZE];
    invite_format_server(server, address);
    KnownServers servers;
    servers_load(&app->store, &servers);
    const KnownServer *known = servers_find(&servers, address);
    if (known) {
        config->trust = KEY_REMEMBERED;
        config->server_key = known->key;
    }
}

void visit_retry(Visit *visit, App *app) {
    remote_close(visit->remote);
    visit->remote = NULL;
    visit->client = NULL;
    visit->state = NULL;
    visit->error[0] = '\0';
    if (visit->trip.venue != VENUE_REMOTE && !visit->server && !start_server(visit, app)) {
        return;
    }
    visit->outside = visit->trip.server;
    NetAddress address;
    if (visit->trip.venue == VENUE_HOSTED &&
        interfaces_addresses(visit->outside.port, &address, 1) == 1) {
        address_format_ip(&address, visit->outside.host);
    }
    ClientConfig config = {
        .keys = app->keys,
        .name = app_player_name(app),
        .password = visit->trip.password,
        .room_request = visit->trip.room_request,
        .netcode = app->launch.netcode,
        .listener = {record_scene, visit},
    };
    if (!visit->trip.server.has_key) {
        recall_key(app, &visit->trip.server, &config);
    }
    visit->remote = remote_open(visit->loop, &visit->trip.server, &config);
    if (!visit->remote) {
        SDL_strlcpy(visit->error, "There is not enough memory.", sizeof visit->error);
    }
}

Visit *visit_open(App *app, const Trip *trip) {
    Visit *visit = calloc(1, sizeof *visit);
    if (!visit) {
        return NULL;
    }
    visit->trip = *trip;
    visit->loop = &app->loop;
    visit->recorder = recorder_open(app->folder);
    visit_retry(visit, app);
    return visit;
}

void visit_close(Visit *visit) {
    if (visit) {
        recorder_close(visit->recorder);
        visit->recorder = NULL;
        remote_close(visit->remote);
        remote_pump(visit->loop, 0);
        embedded_stop(visit->server);
        free(visit);
    }
}

void visit_update(Visit *visit) {
    if (!visit->remote) {
        return;
    }
    remote_pump(visit->loop, 0);
    if (remote_error(visit->remote)) {
        SDL_strlcpy(visit->error, remote_error(visit->remote), sizeof visit->error);
    }
    visit->client = remote_client(visit->remote);
    visit->state = visit->client ? client_state(visit->client) : NULL;
    if (visit->client) {
        client_update(visit->client, platform_now(), visit->intent);
    }
}

void visit_wait(Visit *visit, Micros patience) {
    remote_pump(visit->loop, SDL_max(patience, MILLISECONDS(1)));
}

void visit_invite(const Visit *visit, char text[INVITE_TEXT_SIZE]) {
    Invite invite = visit->outside;
    invite.has_key = true;
    invite.key = visit->state->server_key;
    SDL_strlcpy(invite.room, visit->state->in_room ? visit->state->room.code : "", ROOM_CODE_SIZE);
    invite_format(&invite, text);
}
