#include "client/app/session.h"
#include "client/app/recorder.h"
#include "client/app/solo.h"
#include "client/profile/servers.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#define SERVER_FOLDER "server"

enum {
    MAX_HOSTED_PLAYERS = 64,
};

struct Session {
    App *app;
    SessionRequest request;
    Recorder *recorder;
    Solo *solo;
    bool is_hosting;
    bool has_remote; // Services.connect has been called, for a hosted server too
    HostAddresses addresses;
    Carrier carrier;
    Client *client;
    bool refused;
    char error[FAILURE_TEXT_SIZE];
    Micros pumped_at;
};

static void record_scene(void *context, const Scene *scene) {
    Session *session = context;
    if (!session->request.is_from_editor) { // its tries would push real matches out of the replays
        recorder_add(session->recorder, session->client, scene);
    }
}

static void start_own_server(Session *session, const ClientConfig *client) {
    const App *app = session->app;
    char folder[MAX_PATH_BYTES + sizeof SERVER_FOLDER];
    char name[SERVER_NAME_SIZE];
    snprintf(folder, sizeof folder, "%s%s", app->store.folder,
             store_has_folder(&app->store) ? SERVER_FOLDER : "");
    snprintf(name, sizeof name, "%s's game", app_player_name(app));
    ServerConfig config = server_config_default();
    config.name = name;
    config.max_players = MAX_HOSTED_PLAYERS;
    config.paddle_rule = app->launch.rule;
    config.has_host = true;
    config.host_key = app->keys.public_key;

    const char *fault = "this platform cannot host";
    if (session_kind(session) == SERVER_SOLO) {
        session->solo = solo_open(app->services, folder, config, *client);
        fault = session->solo ? NULL : platform_error_text(PLATFORM_NO_MEMORY);
    } else if (app->services->start_hosting) {
        fault = app->services->start_hosting(app->services, folder, config, &session->addresses);
        session->is_hosting = !fault;
    }
    if (fault) {
        snprintf(session->error, sizeof session->error, "The built-in server could not start: %s.",
                 fault);
    }
}

static void connect_remote(Session *session, ClientConfig config) {
    App *app = session->app;
    const Invite *server = &session->addresses.local;
    char address[INVITE_TEXT_SIZE];
    invite_format_server(server, address);
    if (!server->has_key && servers_recall_key(&app->store, address, &config.server_key)) {
        config.trust = KEY_REMEMBERED;
    }
    app->services->connect(app->services, server, &config);
    session->has_remote = true;
}

static void disconnect(Session *session) {
    recorder_stop(session->recorder);
    if (session->has_remote) {
        session->app->services->disconnect(session->app->services);
    }
    solo_close(session->solo);
    session->solo = NULL;
    session->client = NULL;
    session->has_remote = session->refused = false;
    session->error[0] = '\0';
}

void session_retry(Session *session, const char *password) {
    App *app = session->app;
    disconnect(session);
    couch_close_gaps(&app->couch);
    couch_keep_last_device(&app->couch);
    if (password) {
        SDL_strlcpy(session->request.password, password, PASSWORD_SIZE);
    }
    ClientConfig config = {
        .keys = app->keys,
        .name = app_player_name(app),
        .local_players = couch_count(&app->couch),
        .password = session->request.password,
        .room_request = session->request.room_request,
        .own_set = session->request.own_set,
        .netcode = app->launch.netcode,
        .listener = {record_scene, session},
    };
    if (session_kind(session) != SERVER_REMOTE && !session->is_hosting) {
        start_own_server(session, &config);
    }
    if (session_kind(session) == SERVER_REMOTE || session->is_hosting) {
        connect_remote(session, config);
    }
}

Session *session_open(App *app, const SessionRequest *request) {
    assert(!app->session);
    Session *session = calloc(1, sizeof *session);
    if (session) {
        session->app = app;
        session->request = *request;
        own_set_retain(request->own_set);
        session->addresses = (HostAddresses){.local = request->server, .outside = request->server};
        session->pumped_at = app->now;
        session->recorder = recorder_open(app);
        session_retry(session, NULL);
    }
    return session;
}

void session_end(Session *session) {
    if (session) {
        disconnect(session);
        recorder_close(session->recorder);
        if (session->is_hosting) {
            session->app->services->stop_hosting(session->app->services);
        }
        own_set_release(session->request.own_set);
        free(session);
    }
}

void session_pump(Session *session) {
    const App *app = session->app;
    if (session->solo) {
        session->client = solo_client(session->solo);
        solo_update(session->solo, app->now - session->pumped_at, app->intents);
    } else if (session->has_remote) {
        RemoteStatus status = app->services->poll_remote(app->services);
        session->client = status.client;
        session->refused = status.refused;
        session->carrier = status.carrier;
        SDL_strlcpy(session->error, status.error ? status.error : "", sizeof session->error);
        if (session->client) {
            client_update(session->client, platform_now(), app->intents);
        }
    }
    session->pumped_at = app->now;
}

void session_leave_room(Session *session) {
    assert(session->client);
    client_enter_room(session->client, &(RoomRequest){.kind = REQUEST_BROWSE});
    recorder_stop(session->recorder);
}

Client *session_client(const Session *session) {
    return session->client;
}

const ClientState *session_state(const Session *session) {
    return session->client ? client_state(session->client) : NULL;
}

const char *session_error(const Session *session) {
    return session->error[0] ? session->error : NULL;
}

Carrier session_carrier(const Session *session) {
    return session->solo ? CARRIER_LOOPBACK : session->carrier;
}

bool session_is_refused(const Session *session) {
    return session->refused;
}

const SessionRequest *session_request(const Session *session) {
    return &session->request;
}

ServerKind session_kind(const Session *session) {
    return session->request.server_kind;
}

Invite session_invite(const Session *session) {
    assert(session->client);
    const ClientState *state = client_state(session->client);
    Invite invite = session->addresses.outside;
    invite.has_key = true;
    invite.key = state->server_key;
    SDL_strlcpy(invite.room, state->in_room ? state->room.code : "", ROOM_CODE_SIZE);
    return invite;
}

const HostAddresses *session_host_addresses(const Session *session) {
    return &session->addresses;
}

void session_choose_address(Session *session, int choice) {
    HostAddresses *addresses = &session->addresses;
    assert(choice >= 0 && choice < addresses->count);
    SDL_strlcpy(addresses->outside.host, addresses->choices[choice], HOST_SIZE);
}
