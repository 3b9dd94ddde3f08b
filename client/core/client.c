// Connecting, logging in, running frames, reconnecting, and sending the player's commands.
#include "client/core/client_internal.h"

#include <assert.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RECONNECT_TIME SECONDS(60)
#define RETRY_DELAY MILLISECONDS(500)
#define WELCOME_TIMEOUT SECONDS(15)
#define NOTICEABLE_SILENCE MILLISECONDS(1200)
// A connection is poor past any of these, and for a while afterwards so that the sign does not
// flicker.
#define POOR_LOSS 0.16F
#define POOR_ROUND_TRIP MILLISECONDS(400)
#define POOR_SILENCE MILLISECONDS(700) // in play; the server's wait for another player is shorter
#define POOR_LINGERS SECONDS(2)

static void on_message(void *context, Micros now, Delivery message) {
    (void)now;
    server_messages_receive(context, message);
}

Connection *client_create_connection(Client *client, const PublicKey *pinned_key) {
    const ClientConfig *config = &client->config;
    ConnectionConfig attempt = {
        .address_count = config->address_count,
        .carrier = config->carrier,
        .keys = config->keys,
        .pinned = pinned_key != NULL,
        .server_key = pinned_key ? *pinned_key : config->server_key,
        .sender = config->sender,
        .message = on_message,
        .context = client,
    };
    memcpy(attempt.addresses, config->addresses, sizeof attempt.addresses);
    entropy_fill(&client->entropy, attempt.seed, sizeof attempt.seed);
    return connection_create(&attempt, client->now);
}

// What comes in is counted in client_receive, since two connections may be shown one datagram.
static void add_sent(Traffic *total, const Connection *connection) {
    if (connection) {
        total->packets_out += connection_status(connection)->traffic.packets_out;
        total->bytes_out += connection_status(connection)->traffic.bytes_out;
    }
}

void client_destroy_connection(Client *client, Connection *connection) {
    add_sent(&client->stats.traffic, connection);
    connection_destroy(connection);
}

static bool open_connection(Client *client) {
    const ClientConfig *config = &client->config;
    client->login_sent = false;
    client->connection =
        client_create_connection(client, config->trust == KEY_PINNED ? &config->server_key : NULL);
    client->retry_at = client->connection ? NEVER : client->now + RETRY_DELAY;
    return client->connection != NULL;
}

static void drop_connection(Client *client) {
    client_destroy_connection(client, client->connection);
    client_destroy_connection(client, client->standby.connection);
    client->connection = client->standby.connection = NULL;
    client->retry_at = NEVER;
    client->state.server_silent = false;
    client->changed = true;
}

Client *client_create(const ClientConfig *config, Micros now) {
    Client *client = calloc(1, sizeof *client);
    if (!client || !unpacker_init(&client->unpacker)) {
        free(client);
        return NULL;
    }
    client->config = *config;
    client->config.name = client->config.password = NULL;
    local_players_start(client, config);
    text_copy(client->login.password, PASSWORD_SIZE, config->password);
    client->login.rules_version = RULES_VERSION;
    client->login.capabilities =
        OWN_CAPABILITIES | (config->netcode == NETCODE_PREDICT ? CAPABILITY_PREDICTS : 0);
    client->now = now;
    client->entropy = entropy_make(config->seed);
    client->state.seat = NO_SEAT;
    client->own_sets.brought = own_set_retain(config->own_set);
    client_enter_room(client, &config->room_request);
    client->stream = match_stream_create(config->netcode, config->listener);
    if (!client->stream || !open_connection(client)) {
        client_destroy(client);
        return NULL;
    }
    match_stream_set_frames_per_view(client->stream, config->frames_per_view);
    return client;
}

void client_destroy(Client *client) {
    if (!client) {
        return;
    }
    drop_connection(client);
    if (client->stream) {
        match_stream_destroy(client->stream);
    }
    own_sets_destroy(&client->own_sets);
    party_forget(client);
    unpacker_destroy(&client->unpacker);
    sodium_memzero(client, sizeof *client);
    free(client);
}

static void stop(Client *client, ClientStage stage) {
    standby_drop(client);
    if (client->connection) {
        connection_close(client->connection, CLOSE_LEFT);
    }
    drop_connection(client);
    client->state.stage = stage;
    if (stage != CLIENT_KEY_CHANGED) {
        client_forget_room(client);
        client->state.entering = false;
    }
}

void client_disconnect(Client *client) {
    stop(client, CLIENT_CLOSED);
}

void client_trust_key(Client *client) {
    if (client->state.stage == CLIENT_KEY_CHANGED) {
        client->config.server_key = client->state.server_key;
        client->state.stage = client->stats.logins > 0 ? CLIENT_RECONNECTING : CLIENT_CONNECTING;
        client->give_up_at = client->now + RECONNECT_TIME;
        client->retry_at = client->now;
        client->changed = true;
    }
}

static void record_failure(ClientState *state, Failure failure, const char *server_words) {
    state->failure = failure;
    text_copy(state->failure_text, FAILURE_TEXT_SIZE, server_words);
    if (!state->failure_text[0]) {
        snprintf(state->failure_text, FAILURE_TEXT_SIZE, "%s", failure_advice(failure));
    }
}

static void on_closed(Client *client, const ConnectionStatus *status) {
    ClientState *state = &client->state;
    Failure failure = failure_of_connection(status, client->login.password[0] != '\0');
    // A failed attempt to reconnect must not hide why the connection ended.
    if (state->stage != CLIENT_RECONNECTING || failure != FAILURE_NO_ANSWER) {
        record_failure(state, failure, status->text);
    }
    if (state->stage == CLIENT_ONLINE) {
        client->stats.disconnects++;
        client->give_up_at = client->now + RECONNECT_TIME;
    }
    drop_connection(client);
    if (client->stats.logins == 0 || !failure_is_temporary(failure) ||
        client->now >= client->give_up_at) {
        stop(client, CLIENT_FAILED);
        return;
    }
    // The random part keeps a restarted server's players from all reconnecting at once.
    state->stage = CLIENT_RECONNECTING;
    client->retry_at = client->now + RETRY_DELAY + entropy_u32(&client->entropy) % SECONDS(1);
}

static void log_in(Client *client, const ConnectionStatus *status) {
    ClientConfig *config = &client->config;
    ClientState *state = &client->state;
    state->server_key = status->server_key;
    if (config->trust == KEY_UNKNOWN) {
        config->trust = KEY_REMEMBERED;
        config->server_key = status->server_key;
    }
    state->key_changed = !key_equal(&config->server_key, &status->server_key);
    if (state->key_changed && client->login.password[0]) {
        stop(client, CLIENT_KEY_CHANGED);
        return;
    }
    client->login.previous_id = state->welcome.id;
    client->login.players = state->players;
    memcpy(client->login.name, state->players.list[0].name, NAME_SIZE);
    client->login.players.list[0].name[0] = '\0';
    client->players_unsent = false;
    client->changed = client->login_sent = true;
    client->login_sent_at = client->now;
    client_send(client, MESSAGE_LOGIN, &client->login);
}

static void replace_connection(Client *client, Connection *successor) {
    // If the server does still know the old one, this makes it hold the seat for the login.
    connection_close(client->connection, CLOSE_TIMED_OUT);
    drop_connection(client);
    client->connection = successor;
    client->stats.disconnects++;
    client->give_up_at = client->now + RECONNECT_TIME;
    client->state.stage = CLIENT_RECONNECTING;
    record_failure(&client->state, FAILURE_CONNECTION_LOST, NULL);
    log_in(client, connection_status(successor));
}

static void judge_connection(Client *client, const ConnectionStatus *status) {
    bool in_play = client->streaming && !client->state.room.paused;
    if (status->loss > POOR_LOSS || status->round_trip > POOR_ROUND_TRIP ||
        (in_play && client->now > status->heard_at + POOR_SILENCE) ||
        match_stream_is_stalling(client->stream)) {
        client->poor_until = client->now + POOR_LINGERS;
    }
    bool poor = client->now < client->poor_until;
    client->changed |= poor != client->state.connection_is_poor;
    client->state.connection_is_poor = poor;
    match_stream_set_loss(client->stream, status->loss);
}

static void follow_connection(Client *client) {
    const ConnectionStatus *status = connection_status(client->connection);
    ClientState *state = &client->state;
    bool awaits_welcome = client->login_sent && state->stage != CLIENT_ONLINE;
    if (awaits_welcome && client->now >= client->login_sent_at + WELCOME_TIMEOUT) {
        connection_close(client->connection, CLOSE_TIMED_OUT);
    }
    if (status->state == CONNECTION_CLOSED) {
        on_closed(client, status);
    } else if (status->state == CONNECTION_OPEN && !client->login_sent) {
        log_in(client, status);
    } else if (state->stage == CLIENT_ONLINE) {
        state->round_trip = status->round_trip;
        bool silent = client->now >= status->heard_at + NOTICEABLE_SILENCE;
        client->changed |= silent != state->server_silent;
        state->server_silent = silent;
        judge_connection(client, status);
    }
}

void client_receive(Client *client, Micros now, const uint8_t *bytes, size_t size) {
    client->now = now;
    client->stats.traffic.packets_in++;
    client->stats.traffic.bytes_in += size;
    if (client->connection) {
        connection_receive(client->connection, now, bytes, size);
        follow_connection(client);
    }
    if (client->standby.connection && client->state.server_silent) {
        connection_receive(client->standby.connection, now, bytes, size);
    }
}

static void play_frame(Client *client, const Input intents[MAX_LOCAL_PLAYERS]) {
    Input by_seat[SCENE_PLAYERS] = {0};
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        const MemberInfo *member = client_local_member(client, player);
        if (member && member->seat != NO_SEAT) {
            by_seat[member->seat] = intents[player];
        }
    }
    uint8_t bytes[MAX_DATAGRAM];
    Writer writer = writer_make(bytes, sizeof bytes);
    int copies = match_stream_update(client->stream, client->now, client->state.round_trip, by_seat,
                                     &writer);
    assert(!writer.overflowed);
    bool may_send = client->state.stage == CLIENT_ONLINE && client->stream_is_current;
    for (int sent = 0; may_send && sent < copies; sent++) {
        connection_send(client->connection, bytes, writer.size);
    }
}

void client_update(Client *client, Micros now, const Input intents[MAX_LOCAL_PLAYERS]) {
    client->now = now;
    if (now >= client->retry_at) {
        open_connection(client);
    }
    if (client->streaming) {
        play_frame(client, intents);
    }
    if (client->connection) {
        connection_update(client->connection, now);
        follow_connection(client);
    }
    Connection *successor = client->state.stage == CLIENT_ONLINE ? standby_update(client) : NULL;
    if (successor) {
        replace_connection(client, successor);
    }
    local_players_send_due(client);
    queries_send_due(client);
    party_update(client);
}

void client_send(Client *client, MessageType type, const void *body) {
    Writer writer = writer_make(client->outgoing, sizeof client->outgoing);
    message_write(&writer, type, body);
    if (writer.overflowed) {
        Notice notice = {.kind = NOTICE_OTHER};
        snprintf(notice.text, sizeof notice.text, "That is too large to send: the limit is %d KiB.",
                 MAX_RELIABLE_SIZE / 1024);
        client_add_notice(client, CLIENT_EVENT_NOTICE, &notice);
    } else if (client->connection) {
        connection_send_reliable(client->connection, client->now, writer.bytes, writer.size);
    }
}

const ClientState *client_state(const Client *client) {
    return &client->state;
}

const NetHistory *client_history(const Client *client) {
    return match_stream_history(client->stream);
}

const View *client_view(const Client *client) {
    return client->streaming ? match_stream_view(client->stream) : NULL;
}

ClientStats client_stats(const Client *client) {
    ClientStats stats = client->stats;
    add_sent(&stats.traffic, client->connection);
    add_sent(&stats.traffic, client->standby.connection);
    stats.stream = *match_stream_stats(client->stream);
    return stats;
}

// The server decides whether a command is allowed.
static void command(Client *client, MessageType type, const void *body) {
    if (client->state.stage == CLIENT_ONLINE) {
        client_send(client, type, body);
    }
}

bool client_require(Client *client, Capability capability) {
    bool has_it = client->state.welcome.capabilities & capability;
    if (!has_it && client->state.stage == CLIENT_ONLINE) {
        client_add_notice(client, CLIENT_EVENT_NOTICE, &(Notice){.text = TOO_OLD_TEXT});
    }
    return has_it;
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

void client_seat_player(Client *client, int player, int seat) {
    if (client_local_member(client, player)) {
        command(client, MESSAGE_TAKE_SEAT, &(TakeSeat){seat, player});
    }
}

void client_take_seat(Client *client, int seat) {
    client_seat_player(client, 0, seat);
}

void client_set_queued(Client *client, int player, bool queued) {
    if (client_local_member(client, player) && client_require(client, CAPABILITY_ROOM_OPTIONS)) {
        command(client, MESSAGE_QUEUE, &(QueueRequest){queued, player});
    }
}

void client_set_paused(Client *client, bool paused) {
    command(client, MESSAGE_PAUSE, &paused);
}

void client_chat(Client *client, const char *text) {
    command_with_text(client, MESSAGE_SAY, text);
}

void client_configure_room(Client *client, const RoomSettings *settings) {
    if ((!settings_use_options(settings) || client_require(client, CAPABILITY_ROOM_OPTIONS)) &&
        (settings->mode != MODE_PARTY || client_require(client, CAPABILITY_PARTY))) {
        command(client, MESSAGE_CONFIGURE, settings);
    }
}

void client_start_match(Client *client) {
    command(client, MESSAGE_START, NULL);
}

void client_end_match(Client *client) {
    if (client_require(client, CAPABILITY_ROOM_OPTIONS)) {
        command(client, MESSAGE_END_MATCH, NULL);
    }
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
