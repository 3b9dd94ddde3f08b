// Getting the player to the room that they asked for, and back to it after a lost connection.
#include "client/core/client_internal.h"
#include "client/core/own_sets.h"

#include <string.h>

static void set_progress(Client *client, RequestProgress progress) {
    client->progress = progress;
    client->changed = true;
    client->state.entering =
        progress != PROGRESS_SETTLED && client->room_request.kind != REQUEST_BROWSE;
}

bool settings_use_options(const RoomSettings *settings) {
    return settings->first_level || settings->run_kind != RUN_SET || settings->goals_to_win ||
           settings->duel_seconds || settings->handicap;
}

void room_entry_send_create(Client *client) {
    const RoomRequest *request = &client->room_request;
    client_send(client, MESSAGE_CREATE_ROOM,
                &(CreateRoom){request->settings, request->start_at_once, request->checkpoint});
}

// An older server would play something else, and not say so.
static bool needs_newer_server(const Client *client, const RoomRequest *request) {
    bool creates = request->kind == REQUEST_CREATE;
    bool is_party = creates ? request->settings.mode == MODE_PARTY
                            : request->kind == REQUEST_QUICK_PLAY && request->mode == MODE_PARTY;
    int32_t needed =
        (is_party ? CAPABILITY_PARTY : 0) |
        (creates && settings_use_options(&request->settings) ? CAPABILITY_ROOM_OPTIONS : 0);
    return (needed & ~client->state.welcome.capabilities) != 0;
}

static void send_room_request(Client *client) {
    const RoomRequest *room_request = &client->room_request;
    set_progress(client, PROGRESS_SENT);
    if (own_sets_precede_request(client)) {
        return;
    }
    if (needs_newer_server(client, room_request)) {
        Notice denial = {.text = TOO_OLD_TEXT};
        client_add_notice(client, CLIENT_EVENT_DENIED, &denial);
        room_entry_on_denial(client, &denial);
    } else if (room_request->kind == REQUEST_QUICK_PLAY) {
        client_send(client, MESSAGE_QUICK_PLAY, &(int32_t){room_request->mode});
    } else if (room_request->kind == REQUEST_CREATE) {
        room_entry_send_create(client);
    } else if (room_request->kind == REQUEST_BROWSE) {
        client_send(client, MESSAGE_LEAVE_ROOM, NULL);
    } else {
        JoinRoom join = {.watch = room_request->kind == REQUEST_WATCH};
        text_copy(join.code, sizeof join.code, room_request->code);
        client_send(client, MESSAGE_JOIN_ROOM, &join);
    }
}

void client_enter_room(Client *client, const RoomRequest *room_request) {
    ClientState *state = &client->state;
    if (state->stage == CLIENT_FAILED || state->stage == CLIENT_CLOSED) {
        return;
    }
    client->room_request = *room_request;
    state->denied = false;
    if (state->stage == CLIENT_ONLINE) {
        send_room_request(client);
    } else {
        // A client that starts out browsing takes any seat that was kept for it.
        bool wants_change = room_request->kind != REQUEST_BROWSE || state->in_room;
        set_progress(client, wants_change ? PROGRESS_UNSENT : PROGRESS_SETTLED);
    }
}

static bool wants_to_play(const Client *client) {
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        const MemberInfo *member =
            room_state_local_player(&client->state.room, client->login.previous_id, player);
        if (member && (member->seat != NO_SEAT || member->queue_place > 0)) {
            return true;
        }
    }
    return false;
}

// The server has no seat for us: we were watching, or away too long, or the room has gone.
static void plan_rejoin(Client *client) {
    const RoomState *room = &client->state.room;
    bool watch = !wants_to_play(client);
    // One quick room is as good as another to play in.
    bool is_quick = room->owner == 0;
    RoomRequestKind to_play = is_quick ? REQUEST_QUICK_PLAY : REQUEST_JOIN;
    client->room_request =
        (RoomRequest){.kind = watch ? REQUEST_WATCH : to_play, .mode = room->settings.mode};
    memcpy(client->room_request.code, room->code, sizeof room->code);
    set_progress(client, PROGRESS_UNSENT);
}

void room_entry_on_welcome(Client *client) {
    ClientState *state = &client->state;
    if (client->progress == PROGRESS_SENT) {
        set_progress(client, PROGRESS_UNSENT); // it may have been lost with the connection
    }
    if (state->welcome.seat_kept) {
        state->entering = true; // room_entry_on_room decides whether that room will do
        return;
    }
    if (state->in_room && client->progress == PROGRESS_SETTLED) {
        plan_rejoin(client);
    }
    client_forget_room(client);
    if (client->progress == PROGRESS_UNSENT) {
        send_room_request(client);
    }
}

static bool names_room(const RoomRequest *room_request, const RoomState *room) {
    char code[ROOM_CODE_SIZE];
    return (room_request->kind == REQUEST_JOIN || room_request->kind == REQUEST_WATCH) &&
           room_code_parse(room_request->code, code) == NULL && strcmp(code, room->code) == 0;
}

static void adopt_kept_room(Client *client) {
    const RoomState *room = &client->state.room;
    RoomSettings settings = client->room_request.settings;
    settings.is_private |= room->settings.is_private;
    OwnSet *set = client->own_sets.brought;
    if (set && settings.own_set == set->id) {
        if (room->settings.own_set != set->id || room->level_count == 0) {
            client_change_set(client, set, &settings, client->room_request.start_at_once);
        }
        return;
    }
    if (!client_is_alone(client) || room->stage == ROOM_PLAYING ||
        room->owner != client->state.welcome.id) {
        return;
    }
    client_configure_room(client, &settings);
    if (client->room_request.start_at_once) {
        client_set_ready(client, true);
    }
}

void room_entry_on_room(Client *client, bool same_room) {
    const RoomRequest *room_request = &client->room_request;
    const RoomState *room = &client->state.room;
    bool is_suitable = room_request->kind == REQUEST_QUICK_PLAY &&
                       (int32_t)room_request->mode == room->settings.mode;
    // An update of the room that we are leaving may cross our request, and does not answer it.
    bool is_answer =
        room_request->kind != REQUEST_BROWSE && (!same_room || names_room(room_request, room));
    // Only its owner can bring a set to a room.
    bool can_adopt = room_request->prefers_kept_seat &&
                     (!room_request->settings.own_set || room->owner == client->state.welcome.id);
    if (client->progress == PROGRESS_UNSENT && can_adopt) {
        adopt_kept_room(client);
        set_progress(client, PROGRESS_SETTLED);
    } else if (client->progress == PROGRESS_UNSENT && !is_suitable) {
        send_room_request(client);
    } else if (client->progress != PROGRESS_SENT || is_answer) {
        set_progress(client, PROGRESS_SETTLED);
    }
}

void room_entry_on_left_room(Client *client) {
    if (client->room_request.kind == REQUEST_BROWSE) {
        set_progress(client, PROGRESS_SETTLED);
    }
}

void room_entry_on_denial(Client *client, const Notice *denial) {
    set_progress(client, PROGRESS_SETTLED);
    client->state.denied = true;
    client->state.denial = *denial;
}

bool client_checkpoint(const Client *client, RoomRequest *room_request) {
    const ClientState *state = &client->state;
    const RoomState *room = &state->room;
    if (!state->in_room || room->stage != ROOM_PLAYING || room->settings.mode != MODE_COOP ||
        room->settings.run_kind != RUN_SET || room->settings.own_set || state->seat == NO_SEAT ||
        !client_is_alone(client)) {
        return false;
    }
    *room_request = (RoomRequest){
        .kind = REQUEST_CREATE,
        .mode = MODE_COOP,
        .settings = room->settings,
        .start_at_once = true,
        .checkpoint = room->checkpoint,
    };
    return true;
}
