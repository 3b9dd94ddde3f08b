#include "server/lobby/session.h"

#include "server/lobby/room.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    PING_STEP_MS = 8,
};

static const Rate RATES[LIMIT_COUNT] = {
    [LIMIT_ENTRIES] = {MILLISECONDS(500), 10}, [LIMIT_ACTIONS] = {MILLISECONDS(100), 30},
    [LIMIT_SEAT_CHANGES] = {SECONDS(1), 8},    [LIMIT_CHAT] = {SECONDS(1), 5},
    [LIMIT_QUERIES] = {MILLISECONDS(100), 30}, [LIMIT_WRONG_CODES] = {SECONDS(5), 5},
    [LIMIT_WARNINGS] = {SECONDS(1), 1},        [LIMIT_OFFENCES] = {MILLISECONDS(50), 200},
};

// Each of a class of 100 can do these twice at once.
static const Rate ADDRESS_RATES[ADDRESS_LIMIT_COUNT] = {
    [ADDRESS_LIMIT_WRONG_PASSWORDS] = {SECONDS(2), 200},
    [ADDRESS_LIMIT_WRONG_CODES] = {SECONDS(2), 200},
    [ADDRESS_LIMIT_NEW_ROOMS] = {MILLISECONDS(100), 256},
};

static const char *const NOTICE_TEXTS[NOTICE_KIND_COUNT] = {
    [NOTICE_UNKNOWN_ROOM] = "There is no room with that code. It may have closed, or be mistyped.",
    [NOTICE_ROOM_FULL] = "That room is full.",
    [NOTICE_NOTHING_TO_WATCH] = "No public match is being played right now.",
    [NOTICE_TOO_FAST] = "That was too much at once. Wait a moment and try again.",
    [NOTICE_NOT_ALLOWED] = "You are not allowed to do that.",
    [NOTICE_SEAT_TAKEN] = "That seat is not free.",
    [NOTICE_REMOVED] = "The room's owner has removed you from it.",
    [NOTICE_DRAINING] = "The server is about to stop, and starts no new matches.",
    [NOTICE_BUSY] = "The server is too busy for another match. Try again in a minute.",
    [NOTICE_SAT_OUT] = "The match began without you. Take a seat to join in.",
};

Session *session_create(Server *server, PeerId peer) {
    Session *session = calloc(1, sizeof *session);
    if (!session) {
        return NULL;
    }
    session->peer = peer;
    session->since = server->now;
    session->identity.key = session_link(server, session).key;
    gateway_set_displaceable(server->gateway, peer, true);
    server->sessions[peer.index] = session;
    if ((int)peer.index >= server->sessions_end) {
        server->sessions_end = (int)peer.index + 1;
    }
    return session;
}

void session_destroy(Server *server, Session *session, bool hold_seat) {
    guess_cancel(server, session);
    if (hold_seat && room_may_hold_seat(server, &session->address)) {
        room_hold_seat(server, session);
    }
    room_leave(server, session);
    server->stats.players -= session->stage == SESSION_ONLINE;
    if (session->stage == SESSION_ONLINE && !session->is_admin) {
        departures_add(&server->departures, &session->identity, &session->address);
    }
    server->sessions[session->peer.index] = NULL;
    while (server->sessions_end > 0 && !server->sessions[server->sessions_end - 1]) {
        server->sessions_end--;
    }
    free(session->early);
    free(session);
}

void session_close(Server *server, Session *session, CloseReason reason) {
    gateway_close(server->gateway, server->now, session->peer, reason, NULL);
    session_destroy(server, session, false);
}

Session *session_of_peer(const Server *server, PeerId peer) {
    Session *session =
        peer.index < (uint32_t)server->sessions_end ? server->sessions[peer.index] : NULL;
    return session && session->peer.generation == peer.generation ? session : NULL;
}

Session *session_next_online(const Server *server, int *cursor) {
    while (*cursor < server->sessions_end) {
        Session *session = server->sessions[(*cursor)++];
        if (session && session->stage == SESSION_ONLINE) {
            return session;
        }
    }
    return NULL;
}

PeerInfo session_link(const Server *server, const Session *session) {
    PeerInfo info = {0};
    gateway_peer_info(server->gateway, server->now, session->peer, &info);
    return info;
}

void session_check_link(Server *server, Session *session) {
    PeerInfo link = session_link(server, session);
    session->address = link.address;
    bool silent = link.silence >= SILENCE_LIMIT;
    Micros round_trip_ms = link.round_trip / MILLISECONDS(1);
    int32_t ping_ms = round_trip_ms < MAX_PING_MS ? (int32_t)round_trip_ms : MAX_PING_MS;
    // Each change is sent to the whole room, so a ping that only wavers is left as it was.
    bool ping_moved = abs(ping_ms - session->ping_ms) > PING_STEP_MS + session->ping_ms / 4;
    if (silent == session->silent && !ping_moved) {
        return;
    }
    session->silent = silent;
    session->ping_ms = ping_ms;
    if (session->room) {
        room_touch(server, session->room, UPDATE_ROOM);
    }
}

void session_send(Server *server, const Session *session, MessageType type, const void *body) {
    Writer writer = writer_make(server->outgoing, sizeof server->outgoing);
    message_write(&writer, type, body);
    if (!writer.overflowed) {
        gateway_send_reliable(server->gateway, server->now, session->peer, writer.bytes,
                              writer.size);
    }
}

static void send_notice(Server *server, const Session *session, MessageType type, NoticeKind kind,
                        const char *text) {
    Notice notice = {.kind = kind};
    snprintf(notice.text, sizeof notice.text, "%s", text ? text : NOTICE_TEXTS[kind]);
    session_send(server, session, type, &notice);
}

void session_notify(Server *server, const Session *session, NoticeKind kind, const char *text) {
    send_notice(server, session, MESSAGE_NOTICE, kind, text);
}

void session_deny(Server *server, const Session *session, NoticeKind kind, const char *text) {
    send_notice(server, session, MESSAGE_DENIED, kind, text);
}

bool session_may(const Server *server, const Session *session, Limit limit) {
    return bucket_has_token(&session->buckets[limit], RATES[limit], server->now);
}

bool session_spend(const Server *server, Session *session, Limit limit) {
    return bucket_take(&session->buckets[limit], RATES[limit], server->now);
}

static Bucket *bucket_of_address(Server *server, const Session *session, AddressLimit limit) {
    NetAddress address = session_link(server, session).address;
    return address_bucket(&server->address_limits[limit], &address);
}

bool session_address_may(Server *server, const Session *session, AddressLimit limit, int times) {
    Rate rate = ADDRESS_RATES[limit];
    rate.burst -= times - 1;
    return server->config.max_per_address == 0 ||
           bucket_has_token(bucket_of_address(server, session, limit), rate, server->now);
}

bool session_address_spend(Server *server, const Session *session, AddressLimit limit) {
    return server->config.max_per_address == 0 ||
           bucket_take(bucket_of_address(server, session, limit), ADDRESS_RATES[limit],
                       server->now);
}
