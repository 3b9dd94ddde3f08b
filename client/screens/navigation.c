#include "client/screens/navigation.h"
#include "client/app/session.h"
#include "client/profile/level_folder.h"
#include "client/profile/saved_run.h"
#include "client/screens/open_file.h"
#include "client/screens/own_set_play.h"
#include "client/screens/screens.h"

static void open_session(App *app, SessionRequest request) {
    app_push(app, &SESSION_SCREEN, &request);
}

void open_solo_game(App *app, RoomRequest room_request) {
    open_session(app, (SessionRequest){SERVER_SOLO, .room_request = room_request});
}

void open_paddle_trial(App *app, const PaddleRule *rule) {
    SessionRequest request = {SERVER_SOLO, .room_request = solo_room_request(MODE_COOP),
                              .is_trial = true};
    paddle_rule_format(rule, request.room_request.settings.paddle_rule, RULE_TEXT_SIZE);
    open_session(app, request);
}

void open_solo_screen(App *app, const Screen *screen) {
    open_session(app, (SessionRequest){SERVER_SOLO, .lobby = screen});
}

// The room is public, so that a search of the local network leads to it.
static SessionRequest hosted_request(const Launch *launch) {
    SessionRequest request = {
        SERVER_HOSTED,
        .room_request = {REQUEST_CREATE, .settings = room_settings_default(launch->mode)}};
    request.room_request.prefers_kept_seat = true;
    SDL_strlcpy(request.room_request.settings.paddle_rule, launch->paddle_rule, RULE_TEXT_SIZE);
    return request;
}

SessionRequest new_room_request(const App *app) {
    SessionRequest request = hosted_request(&app->launch);
    if (app->services->home_server) {
        request.server_kind = SERVER_REMOTE;
        request.server = *app->services->home_server;
        request.room_request.settings.is_private = true; // strangers use that server too
    }
    return request;
}

void open_hosted_room(App *app) {
    open_session(app, new_room_request(app));
}

void open_hosted_party(App *app) {
    SessionRequest request = new_room_request(app);
    request.room_request.settings.mode = MODE_PARTY;
    request.room_request.settings.seats = room_settings_default(MODE_PARTY).seats;
    open_session(app, request);
}

static SessionRequest remote_request(const Invite *server) {
    SessionRequest request = {SERVER_REMOTE, .server = *server, .lobby = &ROOMS_SCREEN};
    request.room_request.kind = server->room[0] ? REQUEST_JOIN : REQUEST_BROWSE;
    SDL_strlcpy(request.room_request.code, server->room, ROOM_CODE_SIZE);
    return request;
}

void open_remote_server(App *app, const Invite *server) {
    open_session(app, remote_request(server));
}

void open_quick_play(App *app, Mode mode) {
    if (app->services->home_server) {
        SessionRequest request = remote_request(app->services->home_server);
        request.room_request = (RoomRequest){.kind = REQUEST_QUICK_PLAY, .mode = mode};
        open_session(app, request);
    } else {
        app_push(app, &JOIN_SCREEN, NULL);
    }
}

void open_join(App *app) {
    if (app->services->home_server) {
        open_remote_server(app, app->services->home_server);
    } else {
        app_push(app, &JOIN_SCREEN, NULL);
    }
}

static SessionRequest launch_request(const Launch *launch) {
    SessionRequest hosted = hosted_request(launch);
    SessionRequest request = launch->has_server ? remote_request(&launch->server) : hosted;
    SDL_strlcpy(request.password, launch->password, sizeof request.password);
    if (launch->create_room) {
        request.room_request = hosted.room_request;
        request.room_request.settings.is_private = request.prints_invite = true;
    } else if (launch->spectate) {
        request.room_request.kind = REQUEST_WATCH;
    } else if (request.room_request.kind == REQUEST_BROWSE) {
        request.room_request = (RoomRequest){.kind = REQUEST_QUICK_PLAY, .mode = launch->mode};
    }
    return request;
}

static void launch_own_set(App *app) {
    const Launch *launch = &app->launch;
    char error[LEVEL_ERROR_SIZE];
    OwnSet *set = level_file_load_as(launch->set_file, launch->mode, error);
    if (!set) {
        ui_toast(app->ui, TONE_BAD, "The level set cannot be played: %s.", error);
    }
    if (set && launch->create_room) {
        SessionRequest request = launch_request(launch);
        session_request_use_own_set(&request, set);
        open_session(app, request);
    } else if (set) {
        play_own_set(app, set, PLAY_ALONE, 0);
    }
    own_set_release(set);
}

void open_first_screens(App *app) {
    const Launch *launch = &app->launch;
    app->open_file = open_file;
    app_push(app, &HOME_SCREEN, NULL);
    if (launch->lab) {
        app_push(app, &LAB_SCREEN, NULL);
    } else if (launch->edit) {
        app_push(app, &EDITOR_SCREEN, launch->edit);
    } else if (launch->replay) {
        app_push(app, &REPLAY_SCREEN, launch->replay);
    } else if (launch->set_file) {
        launch_own_set(app);
    } else if (launch->has_server || launch->create_room) {
        open_session(app, launch_request(launch));
    } else if (launch->has_mode) {
        open_solo_game(app, solo_room_request(launch->mode));
    }
}
