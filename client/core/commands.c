// What a player does in a room, or as an admin. The server decides whether each is allowed.
#include "client/core/client_internal.h"

static void command(Client *client, MessageType type, const void *body) {
    if (client->state.stage == CLIENT_ONLINE) {
        client_send(client, type, body);
    }
}

static void command_with_text(Client *client, MessageType type, const char *text) {
    char clean[CHAT_SIZE];
    text_copy(clean, sizeof clean, text);
    if (clean[0]) {
        command(client, type, clean);
    }
}

void client_set_ready(Client *client, bool ready) {
    command(client, MESSAGE_READY, &ready);
}

void client_take_seat(Client *client, int seat) {
    command(client, MESSAGE_TAKE_SEAT, &(int32_t){seat});
}

void client_set_paused(Client *client, bool paused) {
    command(client, MESSAGE_PAUSE, &paused);
}

void client_chat(Client *client, const char *text) {
    command_with_text(client, MESSAGE_SAY, text);
}

void client_configure_room(Client *client, const RoomSettings *settings) {
    command(client, MESSAGE_CONFIGURE, settings);
}

void client_start_match(Client *client) {
    command(client, MESSAGE_START, NULL);
}

void client_remove_member(Client *client, int32_t id) {
    command(client, MESSAGE_REMOVE, &id);
}

void client_kick(Client *client, int32_t id) {
    command(client, MESSAGE_KICK, &id);
}

void client_ban(Client *client, int32_t id, bool address_too) {
    command(client, MESSAGE_BAN, &(BanRequest){id, address_too});
}

void client_unban(Client *client, const PublicKey *key) {
    command(client, MESSAGE_UNBAN, key);
}

void client_announce(Client *client, const char *text) {
    command_with_text(client, MESSAGE_ANNOUNCE, text);
}

static void forget_lines_from(ClientState *state, int32_t id) {
    int kept = 0;
    for (int i = 0; i < state->chat_count; i++) {
        if (state->chat[i].from != id) {
            state->chat[kept++] = state->chat[i];
        }
    }
    state->chat_count = kept;
}

void client_set_muted(Client *client, int32_t id, bool muted) {
    for (int i = 0; i < MAX_MUTED; i++) {
        client->muted[i] = client->muted[i] == id ? 0 : client->muted[i];
    }
    if (muted && id != 0) {
        client->muted[client->mute_count++ % MAX_MUTED] = id;
        forget_lines_from(&client->state, id);
        client->changed = true;
    }
}

bool client_is_muted(const Client *client, int32_t id) {
    for (int i = 0; i < MAX_MUTED && id != 0; i++) {
        if (client->muted[i] == id) {
            return true;
        }
    }
    return false;
}
