#include "client/app/trip.h"
#include "client/profile/saved_run.h"
#include "client/screens/screens.h"

Trip trip_solo(const RoomRequest *room_request) {
    return (Trip){.venue = VENUE_SOLO, .room_request = *room_request};
}

Trip trip_to_screen(const Screen *screen) {
    return (Trip){.venue = VENUE_SOLO, .room_request.kind = REQUEST_BROWSE, .lobby = screen};
}

static RoomRequest new_room(const Launch *launch) {
    RoomRequest room_request = {.kind = REQUEST_CREATE,
                                .settings = room_settings_default(launch->mode)};
    SDL_strlcpy(room_request.settings.paddle_rule, launch->paddle_rule, RULE_TEXT_SIZE);
    return room_request;
}

// The room is public, so that a search of the local network leads to it.
Trip trip_hosted(const Launch *launch) {
    return (Trip){.venue = VENUE_HOSTED, .room_request = new_room(launch)};
}

Trip trip_remote(const Invite *server) {
    Trip trip = {.venue = VENUE_REMOTE, .server = *server, .lobby = &ROOMS_SCREEN};
    trip.room_request.kind = server->room[0] ? REQUEST_JOIN : REQUEST_BROWSE;
    SDL_strlcpy(trip.room_request.code, server->room, sizeof trip.room_request.code);
    return trip;
}

Trip trip_from_launch(const Launch *launch) {
    if (!launch->has_server && !launch->create_room) {
        RoomRequest room_request = solo_room_request(launch->mode);
        return trip_solo(&room_request);
    }
    Trip trip = launch->has_server ? trip_remote(&launch->server) : trip_hosted(launch);
    SDL_strlcpy(trip.password, launch->password, sizeof trip.password);
    if (launch->create_room) {
        trip.room_request = new_room(launch);
        trip.room_request.settings.is_private = trip.prints_invite = true;
    } else if (launch->spectate) {
        trip.room_request.kind = REQUEST_WATCH;
    } else if (trip.room_request.kind == REQUEST_BROWSE) {
        trip.room_request = (RoomRequest){.kind = REQUEST_QUICK_PLAY, .mode = launch->mode};
    }
    return trip;
}

void app_play_solo(App *app, const PaddleRule *rule) {
    RoomRequest room_request = solo_room_request(MODE_COOP);
    paddle_rule_format(rule, room_request.settings.paddle_rule,
                       sizeof room_request.settings.paddle_rule);
    Trip trip = trip_solo(&room_request);
    trip.is_trial = true;
    app_push(app, &SESSION_SCREEN, &trip);
}
