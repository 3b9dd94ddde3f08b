#include "client/app/session.h"
#include "client/profile/servers.h"
#include "common/base/address.h"
#include "common/os/interfaces.h"
#include "common/platform/platform.h"

#include <stdio.h>
#include <stdlib.h>

#define SERVER_FOLDER "server"

static void record_scene(void *context, const Scene *scene) {
    Session *session = context;
    recorder_add(session->recorder, remote_client(session->remote), scene);
}

static bool start_server(Session *session, const App *app) {
    char folder[MAX_PATH_BYTES + sizeof SERVER_FOLDER];
    char name[SERVER_NAME_SIZE];
    snprintf(folder, sizeof folder, "%s" SERVER_FOLDER, app->folder);
    snprintf(name, sizeof name, "%s's game", app_player_name(app));
    EmbeddedConfig config = {
        .data_folder = folder,
        .name = name,
        .host_key = &app->keys.public_key,
        .paddle_rule = &app->launch.rule,
        .open_to_others = session->request.server_kind == SERVER_HOSTED,
    };
    session->server = embedded_start(&config, session->error, sizeof session->error);
    if (session->server) {
        session->request.server = (Invite){.host = "127.0.0.1",
                                           .port = embedded_port(session->server),
                                           .has_key = true,
                                           .key = embedded_key(session->server)};
    }
    return session->server != NULL;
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

void session_retry(Session *session, App *app) {
    remote_close(session->remote);
    session->remote = NULL;
    session->client = NULL;
    session->state = NULL;
    session->error[0] = '\0';
    if (session->request.server_kind != SERVER_REMOTE && !session->server &&
        !start_server(session, app)) {
        return;
    }
    session->outside = session->request.server;
    NetAddress address;
    if (session->request.server_kind == SERVER_HOSTED &&
        interfaces_addresses(session->outside.port, &address, 1) == 1) {
        address_format_ip(&address, session->outside.host);
    }
    ClientConfig config = {
        .keys = app->keys,
        .name = app_player_name(app),
        .password = session->request.password,
        .room_request = session->request.room_request,
        .netcode = app->launch.netcode,
        .listener = {record_scene, session},
    };
    if (!session->request.server.has_key) {
        recall_key(app, &session->request.server, &config);
    }
    session->remote = remote_open(session->loop, &session->request.server, &config);
    if (!session->remote) {
        SDL_strlcpy(session->error, "There is not enough memory.", sizeof session->error);
    }
}

Session *session_open(App *app, const SessionRequest *request) {
    Session *session = calloc(1, sizeof *session);
    if (!session) {
        return NULL;
    }
    session->request = *request;
    session->loop = &app->loop;
    session->recorder = recorder_open(app->folder);
    session_retry(session, app);
    return session;
}

void session_close(Session *session) {
    if (session) {
        recorder_close(session->recorder);
        session->recorder = NULL;
        remote_close(session->remote);
        remote_pump(session->loop, 0);
        embedded_stop(session->server);
        free(session);
    }
}

void session_update(Session *session) {
    if (!session->remote) {
        return;
    }
    remote_pump(session->loop, 0);
    if (remote_error(session->remote)) {
        SDL_strlcpy(session->error, remote_error(session->remote), sizeof session->error);
    }
    session->client = remote_client(session->remote);
    session->state = session->client ? client_state(session->client) : NULL;
    if (session->client) {
        client_update(session->client, platform_now(), session->intent);
    }
}

void session_wait(Session *session, Micros timeout) {
    remote_pump(session->loop, SDL_max(timeout, MILLISECONDS(1)));
}

void session_invite(const Session *session, char text[INVITE_TEXT_SIZE]) {
    Invite invite = session->outside;
    invite.has_key = true;
    invite.key = session->state->server_key;
    SDL_strlcpy(invite.room, session->state->in_room ? session->state->room.code : "",
                ROOM_CODE_SIZE);
    invite_format(&invite, text);
}
