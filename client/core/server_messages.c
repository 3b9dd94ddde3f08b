// What each message from the server does to the client's state.
#include "client/core/client_internal.h"

#include "common/game/bricks.h"
#include "protocol/snapshot/miniatures.h"

#include <string.h>

_Static_assert((int)MAX_SNAPSHOT_SIZE <= MAX_UNRELIABLE_SIZE, "a snapshot must fit its channel");

static void stop_stream(Client *client) {
    if (client->streaming) {
        match_stream_stop(client->stream);
    }
    client->streaming = false;
}

void client_forget_room(Client *client) {
    ClientState *state = &client->state;
    stop_stream(client);
    if (state->in_room) {
        client_add_event(client, (ClientEvent){.kind = CLIENT_EVENT_LEFT_ROOM});
    }
    own_sets_on_left_room(client);
    party_forget(client);
    state->in_room = false;
    state->has_results = false;
    state->seat = NO_SEAT;
}

static void on_welcome(Client *client, const MessageBody *body) {
    ClientState *state = &client->state;
    state->welcome = body->welcome;
    state->stage = CLIENT_ONLINE;
    state->failure = FAILURE_NONE;
    state->failure_text[0] = '\0';
    ClientEventKind kind =
        client->stats.logins++ ? CLIENT_EVENT_RECONNECTED : CLIENT_EVENT_LOGGED_IN;
    client_add_event(client, (ClientEvent){.kind = kind});
    client->stream_is_current = false;
    local_players_on_welcome(client);
    own_sets_on_welcome(client);
    room_entry_on_welcome(client);
    queries_on_welcome(client);
}

static void report_new_members(Client *client, const RoomState *room) {
    for (int i = 0; i < room->member_count; i++) {
        const MemberInfo *member = &room->members[i];
        if (member->id != 0 && member->id != client->state.welcome.id &&
            member->shares_with != client->state.welcome.id &&
            !room_state_member(&client->state.room, member->id)) {
            client_add_event(client, (ClientEvent){CLIENT_EVENT_MEMBER_JOINED, .member = *member});
        }
    }
}

// Only our own, since in a party the others have the same seat on other boards.
static SeatMask away_seats(const Client *client) {
    SeatMask seats = 0;
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        const MemberInfo *member = client_local_member(client, player);
        seats |= member && member->kind == MEMBER_AWAY ? seat_mask(member->seat) : 0;
    }
    return seats;
}

static void take_room(Client *client, const RoomState *room) {
    ClientState *state = &client->state;
    bool same_room = state->in_room && strcmp(state->room.code, room->code) == 0;
    if (same_room) {
        state->matches_finished += state->room.stage == ROOM_PLAYING && room->stage == ROOM_RESULTS;
        report_new_members(client, room);
    } else {
        state->chat_count = 0;
        client_add_event(client, (ClientEvent){.kind = CLIENT_EVENT_ENTERED_ROOM});
    }
    if (!same_room || room->stage != ROOM_PLAYING) {
        stop_stream(client);
    } else if (client->streaming && room->paused != state->room.paused) {
        match_stream_set_paused(client->stream, room->paused);
    }
    state->has_results &= room->stage == ROOM_RESULTS;
    state->in_room = true;
    state->room = *room;
    const MemberInfo *self = client_member(client);
    state->seat = self ? self->seat : NO_SEAT;
    match_stream_set_stand_ins(client->stream, away_seats(client));
    own_sets_on_room(client);
    party_on_room(client, same_room);
    room_entry_on_room(client, same_room);
}

static void on_room(Client *client, const MessageBody *body) {
    const RoomSettings *settings = &body->room.settings;
    if (settings->mode != MODE_PARTY &&
        (settings->seats > WIRE_SEATS || settings->bots > WIRE_SEATS)) {
        client->stats.malformed_messages++;
    } else {
        take_room(client, &body->room);
    }
}

static void on_members(Client *client, const MessageBody *body) {
    RoomState room = client->state.room;
    if (client->state.in_room && member_changes_apply(&body->members, &room)) {
        take_room(client, &room);
    } else {
        client->stats.malformed_messages++;
    }
}

static int seat_count(SeatMask seats) {
    int count = 0;
    for (; seats; seats >>= 1) {
        count += (int)(seats & 1);
    }
    return count;
}

static void on_stream(Client *client, const MessageBody *body) {
    const StreamStart *start = &body->stream;
    const Field *field = &start->info.field;
    if (!client->state.in_room || field->cols * field->rows > SCENE_CELLS ||
        seat_count(stream_seats(&start->info)) > MAX_LOCAL_PLAYERS) {
        client->stats.malformed_messages++;
        return;
    }
    client->state.matches_entered += start->match != client->match_id;
    client->match_id = start->match;
    if (start->info.rules_version != RULES_VERSION && start->info.seat != NO_SEAT) {
        other_rules_warn(client); // a server of release 1.0.0 has not said so
    }
    client->streaming = client->stream_is_current = true;
    party_on_stream(client, start->board);
    match_stream_start(client->stream, &start->info);
    match_stream_set_paused(client->stream, client->state.room.paused);
}

static void on_results(Client *client, const MessageBody *body) {
    client->state.results = body->results;
    if (body->results.settings.seats == 0) { // release 1.0.0 sends none
        client->state.results.settings = client->state.room.settings;
    }
    client->state.has_results = true;
    client_add_event(client, (ClientEvent){.kind = CLIENT_EVENT_RESULTS});
}

static void on_left_room(Client *client, const MessageBody *body) {
    (void)body;
    client_forget_room(client);
    room_entry_on_left_room(client);
}

static void add_chat_line(Client *client, const ChatLine *line) {
    ClientState *state = &client->state;
    if (state->chat_count == CHAT_LOG_LINES) {
        state->chat_count--;
        memmove(state->chat, state->chat + 1, state->chat_count * sizeof *line);
    }
    state->chat[state->chat_count++] = *line;
    state->chat_received++;
    client_add_event(client, (ClientEvent){CLIENT_EVENT_CHAT, .chat = *line});
}

static void on_chat(Client *client, const MessageBody *body) {
    if (!client_is_muted(client, body->chat.from)) {
        add_chat_line(client, &body->chat);
    }
}

static void on_notice(Client *client, const MessageBody *body) {
    if (body->notice.kind == NOTICE_OTHER_RULES) {
        other_rules_warn(client); // which can add a link
        return;
    }
    if (body->notice.kind == NOTICE_NO_PLACE) {
        client_remove_player(client, body->notice.local_player);
    }
    client_add_notice(client, CLIENT_EVENT_NOTICE, &body->notice);
    if (body->notice.kind == NOTICE_ANNOUNCEMENT) {
        ChatLine line = {.name = "Server"};
        memcpy(line.text, body->notice.text, sizeof line.text);
        add_chat_line(client, &line);
    }
}

static void on_denied(Client *client, const MessageBody *body) {
    client_add_notice(client, CLIENT_EVENT_DENIED, &body->notice);
    room_entry_on_denial(client, &body->notice);
}

// The server is older than this client. A request for a room must not be left waiting.
static void on_not_supported(Client *client, const MessageBody *body) {
    int type = body->number;
    MessageBody answer = {.notice.text = TOO_OLD_TEXT};
    if (type == MESSAGE_QUICK_PLAY || type == MESSAGE_CREATE_ROOM || type == MESSAGE_JOIN_ROOM) {
        on_denied(client, &answer);
    } else {
        on_notice(client, &answer);
    }
}

static void on_rooms(Client *client, const MessageBody *body) {
    client->state.rooms = body->rooms;
    client->state.rooms_received++;
    queries_on_answer(client, QUERY_ROOMS);
}

static void on_sets(Client *client, const MessageBody *body) {
    client->state.sets = body->sets;
    client->state.sets_received++;
    queries_on_answer(client, QUERY_SETS);
}

// Rows come out at their full length, and a brick from a later release becomes a plain one.
static void tidy_level(Level *level) {
    Level sent = *level;
    level_clear(level);
    memcpy(level->title, sent.title, sizeof sent.title);
    memcpy(level->author, sent.author, sizeof sent.author);
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; sent.bricks[row][col]; col++) {
            char code = sent.bricks[row][col];
            bool known = code == '.' || brick_kind((uint8_t)code)->traits & BRICK_IN_FILES;
            level->bricks[row][col] = known ? code : (char)BRICK_PLAIN_FIRST;
        }
    }
}

static void on_preview(Client *client, const MessageBody *body) {
    client->state.preview = body->preview;
    tidy_level(&client->state.preview.level);
    queries_on_answer(client, QUERY_PREVIEW);
}

static void on_scores(Client *client, const MessageBody *body) {
    ScoreTable *scores = &client->state.scores;
    *scores = body->scores;
    if (scores->query.rules_version == 0) { // release 1.0.0 has only the boards of its own rules
        const ScoreQuery *asked = &client->queries[QUERY_SCORES].body.scores;
        scores->query.rules_version = 1;
        if (asked->run_kind != RUN_SET || asked->rules_version > 1) {
            *scores = (ScoreTable){.query = *asked};
        }
    }
    client->state.scores_received++;
    queries_on_answer(client, QUERY_SCORES);
}

static void on_people(Client *client, const MessageBody *body) {
    client->state.people = body->people;
    queries_on_answer(client, QUERY_PEOPLE);
}

static void on_bans(Client *client, const MessageBody *body) {
    client->state.bans = body->bans;
    queries_on_answer(client, QUERY_BANS);
}

typedef void Handler(Client *client, const MessageBody *body);

static Handler *const HANDLERS[MESSAGE_TYPE_COUNT] = {
    [MESSAGE_WELCOME] = on_welcome,
    [MESSAGE_ROOM] = on_room,
    [MESSAGE_STREAM] = on_stream,
    [MESSAGE_RESULTS] = on_results,
    [MESSAGE_DENIED] = on_denied,
    [MESSAGE_LEFT_ROOM] = on_left_room,
    [MESSAGE_NOTICE] = on_notice,
    [MESSAGE_CHAT] = on_chat,
    [MESSAGE_ROOMS] = on_rooms,
    [MESSAGE_SETS] = on_sets,
    [MESSAGE_PREVIEW] = on_preview,
    [MESSAGE_SCORES] = on_scores,
    [MESSAGE_PEOPLE] = on_people,
    [MESSAGE_BANS] = on_bans,
    [MESSAGE_NOT_SUPPORTED] = on_not_supported,
    [MESSAGE_MEMBERS] = on_members,
    [MESSAGE_ROUND] = party_on_round,
    [MESSAGE_PLACES] = party_on_places,
    [MESSAGE_STANDINGS] = party_on_standings,
    [MESSAGE_UPLOAD_STATUS] = own_sets_on_status,
    [MESSAGE_SET_PART] = own_sets_on_part,
};

// False if the message is malformed.
static bool dispatch(Client *client, int type, Reader *fields) {
    bool online = client->state.stage == CLIENT_ONLINE;
    bool expected = type == MESSAGE_WELCOME ? client->login_sent && !online : online;
    if (type == MESSAGE_SNAPSHOT && expected && client->stream_is_current) {
        return match_stream_receive(client->stream, client->now, fields);
    }
    if (type == MESSAGE_MINIATURES && expected) {
        return party_receive_miniatures(client, fields);
    }
    if (!expected || type >= MESSAGE_TYPE_COUNT || !HANDLERS[type]) {
        return true;
    }
    MessageBody body;
    if (!message_read_body(fields, type, &body)) {
        return false;
    }
    HANDLERS[type](client, &body);
    client->changed = true;
    return true;
}

void server_messages_receive(Client *client, Delivery message) {
    Reader fields;
    bool valid =
        unpack_array(&client->unpacker, message.bytes, message.size, &(size_t){0}, &fields);
    int type = valid ? message_read_type(&fields) : 0;
    if (!valid || !reader_ok(&fields) || !dispatch(client, type, &fields)) {
        client->stats.malformed_messages++;
    }
}
