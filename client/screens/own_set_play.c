#include "client/screens/own_set_play.h"

#include "client/core/own_sets.h"
#include "client/profile/level_folder.h"
#include "client/profile/saved_run.h"
#include "client/screens/navigation.h"
#include "client/screens/screens.h"

bool can_play_own_set(const App *app, OwnSetPlace place) {
    if (!app->session) {
        return place == PLAY_ALONE || (place == PLAY_IN_NEW_ROOM && (app->services->home_server ||
                                                                     app->services->start_hosting));
    }
    const ClientState *state = session_state(app->session);
    if (state && (place == PLAY_ALONE || place == PLAY_IN_NEW_ROOM)) {
        return (session_kind(app->session) == SERVER_SOLO) == (place == PLAY_ALONE);
    }
    return state && state->in_room && state->room.owner == state->welcome.id;
}

void adapt_settings_to_set(RoomSettings *settings, const OwnSet *set) {
    if (settings->mode != (int32_t)set->mode) {
        RoomSettings usual = room_settings_default(set->mode);
        settings->mode = usual.mode;
        settings->seats = usual.seats;
        settings->bots = usual.bots;
    }
    room_settings_use_own_set(settings, set);
}

void session_request_use_own_set(SessionRequest *request, OwnSet *set) {
    request->own_set = set;
    adapt_settings_to_set(&request->room_request.settings, set);
}

OwnSet *load_own_set(App *app, const char *path) {
    char error[LEVEL_ERROR_SIZE];
    OwnSet *set = level_file_load(path, error);
    if (!set) {
        char name[SET_NAME_SIZE];
        level_file_set_name(path, name);
        ui_toast(app->ui, TONE_BAD, "%s cannot be played: %s.", name, error);
    }
    return set;
}

void play_own_set(App *app, OwnSet *set, OwnSetPlace place, int first_level) {
    assert(can_play_own_set(app, place));
    SessionRequest request = new_room_request(app);
    RoomSettings *settings = &request.room_request.settings;
    bool stays = place == PLAY_IN_THIS_ROOM || place == PLAY_NEXT_IN_THIS_ROOM;
    if (place == PLAY_ALONE) {
        request = (SessionRequest){SERVER_SOLO, .room_request = solo_room_request(set->mode)};
    } else if (stays) {
        *settings = session_state(app->session)->room.settings;
    } else {
        settings->is_private = true;
    }
    set = own_set_for_room(set, stays ? (Mode)settings->mode : set->mode);
    session_request_use_own_set(&request, set);
    settings->first_level = first_level;
    if (!app->session) {
        app_push(app, &SESSION_SCREEN, &request);
    } else if (stays) {
        client_change_set(session_client(app->session), set, settings, place == PLAY_IN_THIS_ROOM);
    } else {
        client_bring_set(session_client(app->session), set);
        client_enter_room(session_client(app->session), &request.room_request);
    }
    own_set_release(set);
}

bool play_set_text(App *app, const char *name, Mode mode, const void *text, size_t size,
                   OwnSetPlace place, int level) {
    char error[LEVEL_ERROR_SIZE];
    OwnSet *set = own_set_parse(name, mode, text, size, error);
    int first_level = set && level >= 0 ? own_set_place(set, level) + 1 : 0;
    bool is_playable = set && (level < 0 || first_level > 0);
    if (is_playable) {
        play_own_set(app, set, place, first_level);
    } else if (set) {
        ui_toast(app->ui, TONE_BAD, "This level has no brick that can be broken.");
    } else {
        ui_toast(app->ui, TONE_BAD, "This set cannot be played: %s.", error);
    }
    own_set_release(set);
    return is_playable;
}
