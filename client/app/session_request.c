#include "client/app/session_request.h"
#include "client/profile/saved_run.h"
#include "client/screens/screens.h"

SessionRequest session_request_solo(const RoomRequest *room_request) {
    return (SessionRequest){.server_kind = SERVER_SOLO, .room_request = *room_request};
}

SessionRequest session_request_to_screen(const Screen *screen) {
    return (SessionRequest){
        .server_kind = SERVER_SOLO, .room_request.kind = REQUEST_BROWSE, .lobby = screen};
}

static RoomRequest new_room(const Launch *launch) {
    RoomRequest room_request = {.kind = REQUEST_CREATE,
                                .settings = room_settings_default(launch->mode)};
    SDL_strlcpy(room_request.settings.paddle_rule, launch->paddle_rule, RULE_TEXT_SIZE);
    return room_request;
}

// The room is public, so that a search of the local network leads to it.
SessionRequest session_request_hosted(const Launch *launch) {
    return (SessionRequest){.server_kind = SERVER_HOSTED, .room_request = new_room(launch)};
}

SessionRequest session_request_remote(const Invite *server) {
    SessionRequest request = {
        .server_kind = SERVER_REMOTE, .server = *server, .lobby = &ROOMS_SCREEN};
    request.room_request.kind = server->room[0] ? REQUEST_JOIN : REQUEST_BROWSE;
    SDL_strlcpy(request.room_request.code, server->room, sizeof request.room_request.code);
    return request;
}

SessionRequest session_request_from_launch(const Launch *launch) {
    if (!launch->has_server && !launch->create_room) {
        RoomRequest room_request = solo_room_request(launch->mode);
        return session_request_solo(&room_request);
    }
    SessionRequest request = launch->has_server ? session_request_remote(&launch->server)
                                                : session_request_hosted(launch);
    SDL_strlcpy(request.password, launch->password, sizeof request.password);
    if (launch->create_room) {
        request.room_request = new_room(launch);
        request.room_request.settings.is_private = request.prints_invite = true;
    } else if (launch->spectate) {
        request.room_request.kind = REQUEST_WATCH;
    } else if (request.room_request.kind == REQUEST_BROWSE) {
        request.room_request = (RoomRequest){.kind = REQUEST_QUICK_PLAY, .mode = launch->mode};
    }
    return request;
}

void app_play_solo(App *app, const PaddleRule *rule) {
    RoomRequest room_request = solo_room_request(MODE_COOP);
    paddle_rule_format(rule, room_request.settings.paddle_rule,
                       sizeof room_request.settings.paddle_rule);
    SessionRequest request = session_request_solo(&room_request);
    request.is_trial = true;
    app_push(app, &SESSION_SCREEN, &request);
}
