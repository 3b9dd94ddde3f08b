#include "server/lobby/requests.h"

#include "server/lobby/lockstep.h"

typedef enum Permission {
    PERMISSION_STRANGER,
    PERMISSION_PLAYER,
    PERMISSION_OCCUPANT,
    PERMISSION_OWNER,
    PERMISSION_ADMIN,
} Permission;

typedef struct RequestKind {
    RequestHandler *handle;
    Permission needs;
    UserLimit limit;
} RequestKind;

static const RequestKind REQUESTS[MESSAGE_TYPE_COUNT] = {
    [MESSAGE_LOGIN] = {request_login, PERMISSION_STRANGER, LIMIT_ACTIONS},
    [MESSAGE_QUICK_PLAY] = {request_quick_play, PERMISSION_PLAYER, LIMIT_ENTRIES},
    [MESSAGE_CREATE_ROOM] = {request_create_room, PERMISSION_PLAYER, LIMIT_ENTRIES},
    [MESSAGE_JOIN_ROOM] = {request_join_room, PERMISSION_PLAYER, LIMIT_ENTRIES},
    [MESSAGE_RETURN] = {request_join_room, PERMISSION_PLAYER, LIMIT_ENTRIES},
    [MESSAGE_LEAVE_ROOM] = {request_leave_room, PERMISSION_PLAYER, LIMIT_ACTIONS},
    [MESSAGE_READY] = {request_ready, PERMISSION_OCCUPANT, LIMIT_ACTIONS},
    [MESSAGE_TAKE_SEAT] = {request_take_seat, PERMISSION_OCCUPANT, LIMIT_SEAT_CHANGES},
    [MESSAGE_QUEUE] = {request_queue, PERMISSION_OCCUPANT, LIMIT_SEAT_CHANGES},
    [MESSAGE_LOCAL_PLAYERS] = {request_local_players, PERMISSION_PLAYER, LIMIT_PLAYER_CHANGES},
    [MESSAGE_PAUSE] = {request_pause, PERMISSION_OCCUPANT, LIMIT_ACTIONS},
    [MESSAGE_SAY] = {request_say, PERMISSION_OCCUPANT, LIMIT_CHAT},
    [MESSAGE_TARGETING] = {request_targeting, PERMISSION_OCCUPANT, LIMIT_ACTIONS},
    [MESSAGE_WATCH_BOARD] = {request_watch_board, PERMISSION_OCCUPANT, LIMIT_ACTIONS},
    [MESSAGE_CONFIGURE] = {request_configure, PERMISSION_OWNER, LIMIT_ACTIONS},
    [MESSAGE_START] = {request_start, PERMISSION_OWNER, LIMIT_ACTIONS},
    [MESSAGE_END_MATCH] = {request_end_match, PERMISSION_OWNER, LIMIT_ACTIONS},
    [MESSAGE_REMOVE] = {request_remove, PERMISSION_OWNER, LIMIT_ACTIONS},
    [MESSAGE_ASK_ROOMS] = {request_rooms, PERMISSION_PLAYER, LIMIT_QUERIES},
    [MESSAGE_ASK_SETS] = {request_sets, PERMISSION_PLAYER, LIMIT_QUERIES},
    [MESSAGE_ASK_PREVIEW] = {request_preview, PERMISSION_PLAYER, LIMIT_QUERIES},
    [MESSAGE_ASK_SCORES] = {request_scores, PERMISSION_PLAYER, LIMIT_QUERIES},
    [MESSAGE_OFFER_SET] = {request_offer_set, PERMISSION_PLAYER, LIMIT_ACTIONS},
    [MESSAGE_UPLOAD_PART] = {request_upload_part, PERMISSION_PLAYER, LIMIT_SET_PARTS},
    [MESSAGE_ASK_SET_PART] = {request_set_part, PERMISSION_PLAYER, LIMIT_SET_PARTS},
    [MESSAGE_ASK_PEOPLE] = {request_people, PERMISSION_ADMIN, LIMIT_QUERIES},
    [MESSAGE_ASK_BANS] = {request_bans, PERMISSION_ADMIN, LIMIT_QUERIES},
    [MESSAGE_KICK] = {request_kick, PERMISSION_ADMIN, LIMIT_ACTIONS},
    [MESSAGE_BAN] = {request_ban, PERMISSION_ADMIN, LIMIT_ACTIONS},
    [MESSAGE_UNBAN] = {request_unban, PERMISSION_ADMIN, LIMIT_ACTIONS},
    [MESSAGE_ANNOUNCE] = {request_announce, PERMISSION_ADMIN, LIMIT_CHAT},
};

static bool has_permission(const User *user, Permission permission) {
    bool online = user->login == LOGIN_DONE;
    switch (permission) {
    case PERMISSION_STRANGER:
        return user->login == LOGIN_EXPECTED;
    case PERMISSION_PLAYER:
        return online;
    case PERMISSION_OCCUPANT:
        return user->room != NULL;
    case PERMISSION_OWNER:
        return user->room && user->room->state.owner == user->identity.id;
    case PERMISSION_ADMIN:
        return online && user->is_admin;
    }
    return false;
}

void request_refuse(const Request *request, NoticeKind kind, const char *text) {
    user_notify(request->server, request->user, kind, text);
}

// A user who offends too often is closed.
static void note_offence(Server *server, User *user, CloseReason reason) {
    if (!user_spend(server, user, LIMIT_OFFENCES)) {
        server_log(server, SERVER_LOG_WARNING, "flood", "disconnected %s: %s", user->identity.name,
                   close_reason_name(reason));
        user_close(server, user, reason);
    }
}

static void refuse_malformed(Server *server, User *user) {
    server->stats.malformed_messages++;
    note_offence(server, user, CLOSE_PROTOCOL_ERROR);
}

static void refuse_too_fast(Server *server, User *user, UserLimit limit) {
    server->stats.limited_messages++;
    if (limit == LIMIT_ENTRIES) {
        user_deny(server, user, NOTICE_TOO_FAST, NULL); // the client waits for an answer
    } else if (user_spend(server, user, LIMIT_WARNINGS)) {
        user_notify(server, user, NOTICE_TOO_FAST, NULL);
    }
    note_offence(server, user, CLOSE_TOO_FAST);
}

static void refuse_unknown(Server *server, User *user, int32_t type) {
    if (user_spend(server, user, LIMIT_QUERIES)) {
        user_send(server, user, MESSAGE_NOT_SUPPORTED, &type);
    } else {
        refuse_too_fast(server, user, LIMIT_QUERIES);
    }
}

static void serve(Server *server, User *user, int type, Reader *fields) {
    const RequestKind *kind = &REQUESTS[type];
    MessageBody body;
    if (!user_spend(server, user, kind->limit)) {
        refuse_too_fast(server, user, kind->limit);
    } else if (!message_read_body(fields, type, &body)) {
        refuse_malformed(server, user);
    } else if (has_permission(user, kind->needs)) {
        if (kind->limit == LIMIT_ENTRIES || type == MESSAGE_LEAVE_ROOM) {
            guess_cancel(server, user); // the player no longer wants that room
        }
        Room *room = user->room;
        Occupant *occupant = room ? room_occupant(room, user->identity.id) : NULL;
        kind->handle(&(Request){server, user, room, occupant, &body});
    } else if (kind->needs >= PERMISSION_OWNER) {
        user_notify(server, user, NOTICE_NOT_ALLOWED, NULL);
    }
}

void requests_receive(Server *server, User *user, Delivery message) {
    if (login_defer_request(user, message)) {
        return;
    }
    if (user->silent) {
        user_check_link(server, user);
    }
    Reader fields;
    if (!unpack_array(&server->unpacker, message.bytes, message.size, &(size_t){0}, &fields)) {
        refuse_malformed(server, user);
        return;
    }
    int type = message_read_type(&fields);
    if (!reader_ok(&fields)) {
        refuse_malformed(server, user);
    } else if (type == MESSAGE_INPUT) {
        server->stats.malformed_messages += !player_stream_receive_input(&user->stream, &fields);
        lockstep_repeat_snapshot(server, user);
    } else if (type == MESSAGE_INPUTS) {
        server->stats.malformed_messages += !player_stream_receive_inputs(&user->stream, &fields);
        lockstep_repeat_snapshot(server, user);
    } else if (type < MESSAGE_TYPE_COUNT && REQUESTS[type].handle) {
        serve(server, user, type, &fields);
    } else if (message.reliable && user->login == LOGIN_DONE) {
        refuse_unknown(server, user, type);
    }
}
