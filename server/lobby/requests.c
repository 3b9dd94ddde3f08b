#include "server/lobby/requests.h"

#include "server/lobby/match.h"

#include <stdlib.h>
#include <string.h>

typedef enum Permission {
    PERMISSION_STRANGER,
    PERMISSION_PLAYER,
    STANDING_OCCUPANT,
    PERMISSION_OWNER,
    PERMISSION_ADMIN,
} Permission;

typedef struct RequestKind {
    Handler *handle;
    Permission needs;
    Limit limit;
} RequestKind;

static const RequestKind REQUESTS[MESSAGE_TYPE_COUNT] = {
    [MESSAGE_LOGIN] = {request_login, PERMISSION_STRANGER, LIMIT_ACTIONS},
    [MESSAGE_QUICK_PLAY] = {request_quick_play, PERMISSION_PLAYER, LIMIT_ENTRIES},
    [MESSAGE_CREATE_ROOM] = {request_create_room, PERMISSION_PLAYER, LIMIT_ENTRIES},
    [MESSAGE_JOIN_ROOM] = {request_join_room, PERMISSION_PLAYER, LIMIT_ENTRIES},
    [MESSAGE_RETURN] = {request_join_room, PERMISSION_PLAYER, LIMIT_ENTRIES},
    [MESSAGE_LEAVE_ROOM] = {request_leave_room, PERMISSION_PLAYER, LIMIT_ACTIONS},
    [MESSAGE_READY] = {request_ready, STANDING_OCCUPANT, LIMIT_ACTIONS},
    [MESSAGE_TAKE_SEAT] = {request_take_seat, STANDING_OCCUPANT, LIMIT_SEAT_CHANGES},
    [MESSAGE_PAUSE] = {request_pause, STANDING_OCCUPANT, LIMIT_ACTIONS},
    [MESSAGE_SAY] = {request_say, STANDING_OCCUPANT, LIMIT_CHAT},
    [MESSAGE_CONFIGURE] = {request_configure, PERMISSION_OWNER, LIMIT_ACTIONS},
    [MESSAGE_START] = {request_start, PERMISSION_OWNER, LIMIT_ACTIONS},
    [MESSAGE_REMOVE] = {request_remove, PERMISSION_OWNER, LIMIT_ACTIONS},
    [MESSAGE_ASK_ROOMS] = {request_rooms, PERMISSION_PLAYER, LIMIT_QUERIES},
    [MESSAGE_ASK_SETS] = {request_sets, PERMISSION_PLAYER, LIMIT_QUERIES},
    [MESSAGE_ASK_PREVIEW] = {request_preview, PERMISSION_PLAYER, LIMIT_QUERIES},
    [MESSAGE_ASK_SCORES] = {request_scores, PERMISSION_PLAYER, LIMIT_QUERIES},
    [MESSAGE_ASK_PEOPLE] = {request_people, PERMISSION_ADMIN, LIMIT_QUERIES},
    [MESSAGE_ASK_BANS] = {request_bans, PERMISSION_ADMIN, LIMIT_QUERIES},
    [MESSAGE_KICK] = {request_kick, PERMISSION_ADMIN, LIMIT_ACTIONS},
    [MESSAGE_BAN] = {request_ban, PERMISSION_ADMIN, LIMIT_ACTIONS},
    [MESSAGE_UNBAN] = {request_unban, PERMISSION_ADMIN, LIMIT_ACTIONS},
    [MESSAGE_ANNOUNCE] = {request_announce, PERMISSION_ADMIN, LIMIT_CHAT},
};

static bool has_permission(const Session *session, Permission permission) {
    bool online = session->stage == SESSION_ONLINE;
    switch (permission) {
    case PERMISSION_STRANGER:
        return session->stage == SESSION_NEW;
    case PERMISSION_PLAYER:
        return online;
    case STANDING_OCCUPANT:
        return session->room != NULL;
    case PERMISSION_OWNER:
        return session->room && session->room->state.owner == session->identity.id;
    case PERMISSION_ADMIN:
        return online && session->is_admin;
    }
    return false;
}

static void note_offence(Server *server, Session *session, CloseReason reason) {
    if (!session_spend(server, session, LIMIT_OFFENCES)) {
        server_log(server, SERVER_LOG_WARNING, "flood", "disconnected %s: %s",
                   session->identity.name, close_reason_name(reason));
        session_close(server, session, reason);
    }
}

static void refuse_malformed(Server *server, Session *session) {
    server->stats.malformed_messages++;
    note_offence(server, session, CLOSE_PROTOCOL_ERROR);
}

static void refuse_too_fast(Server *server, Session *session, Limit limit) {
    server->stats.limited_messages++;
    if (limit == LIMIT_ENTRIES) {
        session_deny(server, session, NOTICE_TOO_FAST, NULL); // the client waits for an answer
    } else if (session_spend(server, session, LIMIT_WARNINGS)) {
        session_notify(server, session, NOTICE_TOO_FAST, NULL);
    }
    note_offence(server, session, CLOSE_TOO_FAST);
}

static void serve(Server *server, Session *session, int type, Reader *fields) {
    const RequestKind *kind = &REQUESTS[type];
    MessageBody body;
    if (!session_spend(server, session, kind->limit)) {
        refuse_too_fast(server, session, kind->limit);
    } else if (!message_read_body(fields, type, &body)) {
        refuse_malformed(server, session);
    } else if (has_permission(session, kind->needs)) {
        if (kind->limit == LIMIT_ENTRIES || type == MESSAGE_LEAVE_ROOM) {
            guess_cancel(server, session); // the player no longer wants that room
        }
        Room *room = session->room;
        Occupant *occupant = room ? room_occupant(room, session->identity.id) : NULL;
        kind->handle(&(Request){server, session, room, occupant, &body});
    } else if (kind->needs >= PERMISSION_OWNER) {
        session_notify(server, session, NOTICE_NOT_ALLOWED, NULL);
    }
}

static bool keep_for_later(Session *session, Delivery message) {
    if (!session->early) {
        session->early = calloc(1, sizeof *session->early);
    }
    EarlyRequests *early = session->early;
    if (!early || early->count == MAX_EARLY_REQUESTS || message.size > MAX_EARLY_REQUEST_SIZE) {
        return false;
    }
    memcpy(early->bytes[early->count], message.bytes, message.size);
    early->sizes[early->count++] = message.size;
    return true;
}

void requests_serve_early(Server *server, PeerId peer) {
    Session *session = session_of_peer(server, peer);
    if (!session || !session->early || session->stage == SESSION_AWAITING_BANS) {
        return;
    }
    EarlyRequests *early = session->early;
    session->early = NULL;
    for (int i = 0; i < early->count && session_of_peer(server, peer); i++) {
        requests_receive(server, session, (Delivery){early->bytes[i], early->sizes[i], true});
    }
    free(early);
}

void requests_receive(Server *server, Session *session, Delivery message) {
    if (session->stage == SESSION_AWAITING_BANS && message.reliable &&
        keep_for_later(session, message)) {
        return;
    }
    if (session->silent) {
        session_check_link(server, session);
    }
    Reader fields;
    if (!unpack_array(&server->unpacker, message.bytes, message.size, &(size_t){0}, &fields)) {
        refuse_malformed(server, session);
        return;
    }
    int type = message_read_type(&fields);
    if (!reader_ok(&fields)) {
        refuse_malformed(server, session);
    } else if (type == MESSAGE_INPUT) {
        server->stats.malformed_messages += !player_stream_receive_input(&session->viewer, &fields);
    } else if (type < MESSAGE_TYPE_COUNT && REQUESTS[type].handle) {
        serve(server, session, type, &fields);
    }
}
