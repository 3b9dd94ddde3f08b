// The people who share this client. The server is always sent the whole list, so a change that is
// lost with a connection needs no care.
#include "client/core/client_internal.h"

#include "protocol/messages/names.h"

#include <assert.h>

// A little under what the server allows.
static const Rate CHANGE_RATE = {MILLISECONDS(300), 12};

static LocalPlayer *player_at(Client *client, int player) {
    assert(player >= 0 && player < MAX_LOCAL_PLAYERS);
    return &client->state.players.list[player];
}

static void set_name(Client *client, int player, const char *name) {
    char *own = player_at(client, player)->name;
    char clean[NAME_SIZE]; // `name` may point into the state
    text_copy(clean, sizeof clean, name);
    text_copy(own, NAME_SIZE, clean);
    if (!own[0]) {
        name_generate(&client->config.keys.public_key, player, own);
    }
}

void local_players_start(Client *client, const ClientConfig *config) {
    assert(config->local_players >= 0 && config->local_players <= MAX_LOCAL_PLAYERS);
    for (int player = 0; player == 0 || player < config->local_players; player++) {
        player_at(client, player)->present = true;
        set_name(client, player, player == 0 ? config->name : NULL);
    }
}

static void drop_all_but_first(Client *client) {
    for (int player = 1; player < MAX_LOCAL_PLAYERS; player++) {
        if (player_at(client, player)->present) {
            *player_at(client, player) = (LocalPlayer){0};
            client_add_notice(client, CLIENT_EVENT_NOTICE,
                              &(Notice){NOTICE_NO_PLACE,
                                        "This server is too old for several players in one window.",
                                        player});
        }
    }
}

static bool server_knows_local_players(const Client *client) {
    return client->state.welcome.capabilities & CAPABILITY_LOCAL_PLAYERS;
}

void local_players_send_due(Client *client) {
    if (!client->players_unsent || client->state.stage != CLIENT_ONLINE ||
        !bucket_take(&client->players_bucket, CHANGE_RATE, client->now)) {
        return;
    }
    client->players_unsent = false;
    if (local_players_count(&client->state.players) > 1 && !server_knows_local_players(client)) {
        drop_all_but_first(client);
    } else if (client_require(client, CAPABILITY_LOCAL_PLAYERS)) {
        client_send(client, MESSAGE_LOCAL_PLAYERS, &client->state.players);
    }
}

void local_players_on_welcome(Client *client) {
    if (!server_knows_local_players(client)) {
        drop_all_but_first(client);
    }
    local_players_send_due(client);
}

static void note_change(Client *client) {
    client->changed = client->players_unsent = true;
    local_players_send_due(client);
}

int client_add_player(Client *client, const char *name) {
    for (int player = 1; player < MAX_LOCAL_PLAYERS; player++) {
        if (!player_at(client, player)->present) {
            player_at(client, player)->present = true;
            set_name(client, player, name);
            note_change(client);
            return player;
        }
    }
    return -1;
}

void client_remove_player(Client *client, int player) {
    if (player != 0 && player_at(client, player)->present) {
        *player_at(client, player) = (LocalPlayer){0};
        note_change(client);
    }
}

void client_rename_player(Client *client, int player, const char *name) {
    if (player_at(client, player)->present) {
        set_name(client, player, name);
        note_change(client);
    }
}

void client_set_bot_plays(Client *client, int player, bool bot_plays) {
    LocalPlayer *local = player_at(client, player);
    if (local->present && local->bot_plays != bot_plays) {
        local->bot_plays = bot_plays;
        note_change(client);
    }
}

const MemberInfo *client_local_member(const Client *client, int player) {
    assert(player >= 0 && player < MAX_LOCAL_PLAYERS);
    const ClientState *state = &client->state;
    return state->in_room && state->players.list[player].present
               ? room_state_local_player(&state->room, state->welcome.id, player)
               : NULL;
}

const MemberInfo *client_member(const Client *client) {
    return client_local_member(client, 0);
}

int client_local_seat(const Client *client, int player) {
    const MemberInfo *member = client_local_member(client, player);
    return member ? member->seat : NO_SEAT;
}

bool client_is_alone(const Client *client) {
    const ClientState *state = &client->state;
    for (int i = 0; i < state->room.member_count && state->in_room; i++) {
        const MemberInfo *member = &state->room.members[i];
        if (member->kind != MEMBER_BOT && member->id != state->welcome.id &&
            member->shares_with != state->welcome.id) {
            return false;
        }
    }
    return true;
}

const char *client_why_not_ready(const Client *client) {
    const ClientState *state = &client->state;
    if (state->stage != CLIENT_ONLINE || !state->in_room) {
        return "Waiting for the server.";
    }
    if (state->room.draining) {
        return "The server is about to stop, and starts no new matches.";
    }
    const char *reason = "You are watching. Take a seat, or queue for one.";
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        const MemberInfo *member = client_local_member(client, player);
        if (member && member->seat != NO_SEAT) {
            return NULL;
        }
        if (member && member->queue_place > 0) {
            reason = "The seats are taken. You are in the queue for one.";
        }
    }
    return reason;
}
