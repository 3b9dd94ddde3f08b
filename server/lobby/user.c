#include "server/lobby/user.h"

#include "server/lobby/room.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PING_STEP_MS = 8,
};

static const Rate RATES[LIMIT_COUNT] = {
    [LIMIT_ENTRIES] = {MILLISECONDS(500), 10},        [LIMIT_ACTIONS] = {MILLISECONDS(100), 30},
    [LIMIT_SEAT_CHANGES] = {SECONDS(1), 8},           [LIMIT_CHAT] = {SECONDS(1), 5},
    [LIMIT_QUERIES] = {MILLISECONDS(100), 30},        [LIMIT_WRONG_CODES] = {SECONDS(5), 5},
    [LIMIT_PLAYER_CHANGES] = {MILLISECONDS(250), 20}, [LIMIT_WARNINGS] = {SECONDS(1), 1},
    [LIMIT_OFFENCES] = {MILLISECONDS(50), 200},       [LIMIT_SET_PARTS] = {MILLISECONDS(5), 500},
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

User *user_create(Server *server, PeerId peer) {
    User *user = calloc(1, sizeof *user);
    if (!user) {
        return NULL;
    }
    user->peer = peer;
    user->since = server->now;
    user->identity.key = user_link(server, user).key;
    gateway_set_displaceable(server->gateway, peer, true);
    server->users[peer.index] = user;
    if ((int)peer.index >= server->users_end) {
        server->users_end = (int)peer.index + 1;
    }
    return user;
}

void user_destroy(Server *server, User *user, bool hold_seat) {
    guess_cancel(server, user);
    transfers_forget_user(server, user);
    if (hold_seat && room_may_hold_seat(server, &user->address)) {
        room_hold_seat(server, user);
    }
    room_leave(server, user);
    if (user->login == LOGIN_DONE) {
        server->player_count -= local_players_count(&user->players);
        server->extra_players -= local_players_count(&user->players) - 1;
    }
    if (user->login == LOGIN_DONE && !user->is_admin) {
        departures_add(&server->departures, &user->identity, &user->address);
    }
    server->users[user->peer.index] = NULL;
    while (server->users_end > 0 && !server->users[server->users_end - 1]) {
        server->users_end--;
    }
    free(user->early);
    free(user);
}

void user_close(Server *server, User *user, CloseReason reason) {
    user_close_saying(server, user, reason, NULL);
}

void user_close_saying(Server *server, User *user, CloseReason reason, const char *text) {
    gateway_close(server->gateway, server->now, user->peer, reason, text);
    user_destroy(server, user, false);
}

User *user_of_peer(const Server *server, PeerId peer) {
    User *user = peer.index < (uint32_t)server->users_end ? server->users[peer.index] : NULL;
    return user && user->peer.generation == peer.generation ? user : NULL;
}

User *user_next_online(const Server *server, int *cursor) {
    while (*cursor < server->users_end) {
        User *user = server->users[(*cursor)++];
        if (user && user->login == LOGIN_DONE) {
            return user;
        }
    }
    return NULL;
}

PeerInfo user_link(const Server *server, const User *user) {
    PeerInfo info = {0};
    gateway_peer_info(server->gateway, server->now, user->peer, &info);
    return info;
}

void user_check_link(Server *server, User *user) {
    PeerInfo link = user_link(server, user);
    user->address = link.address;
    bool silent = link.silence >= SILENCE_LIMIT;
    Micros round_trip_ms = link.round_trip / MILLISECONDS(1);
    int32_t ping_ms = round_trip_ms < MAX_PING_MS ? (int32_t)round_trip_ms : MAX_PING_MS;
    // Each change is sent to the whole room, so a ping that only wavers is left as it was.
    bool ping_moved = abs(ping_ms - user->ping_ms) > PING_STEP_MS + user->ping_ms / 4;
    if (silent == user->silent && !ping_moved) {
        return;
    }
    user->silent = silent;
    user->ping_ms = ping_ms;
    if (user->room) {
        room_touch(server, user->room, UPDATE_ROOM);
    }
}

void user_send(Server *server, const User *user, MessageType type, const void *body) {
    Writer writer = writer_make(server->outgoing, sizeof server->outgoing);
    message_write(&writer, type, body);
    if (server_can_send(server, &writer, type)) {
        gateway_send_reliable(server->gateway, server->now, user->peer, writer.bytes, writer.size);
    }
}

static void send_notice(Server *server, const User *user, MessageType type, int local_player,
                        NoticeKind kind, const char *text) {
    assert(text || NOTICE_TEXTS[kind]);
    Notice notice = {.kind = kind, .local_player = local_player};
    snprintf(notice.text, sizeof notice.text, "%s", text ? text : NOTICE_TEXTS[kind]);
    user_send(server, user, type, &notice);
}

void user_notify(Server *server, const User *user, NoticeKind kind, const char *text) {
    send_notice(server, user, MESSAGE_NOTICE, 0, kind, text);
}

void user_notify_player(Server *server, const User *user, int local_player, NoticeKind kind,
                        const char *text) {
    send_notice(server, user, MESSAGE_NOTICE, local_player, kind, text);
}

void user_deny(Server *server, const User *user, NoticeKind kind, const char *text) {
    send_notice(server, user, MESSAGE_DENIED, 0, kind, text);
}

bool user_may(const Server *server, const User *user, UserLimit limit) {
    return bucket_has_token(&user->buckets[limit], RATES[limit], server->now);
}

bool user_spend(const Server *server, User *user, UserLimit limit) {
    return bucket_take(&user->buckets[limit], RATES[limit], server->now);
}

static Bucket *bucket_of_address(Server *server, const User *user, AddressLimit limit) {
    NetAddress address = user_link(server, user).address;
    return address_bucket(&server->address_limits[limit], &address);
}

bool user_address_may(Server *server, const User *user, AddressLimit limit, int times) {
    Rate rate = ADDRESS_RATES[limit];
    rate.burst -= times - 1;
    return server->config.max_per_address == 0 ||
           bucket_has_token(bucket_of_address(server, user, limit), rate, server->now);
}

bool user_address_spend(Server *server, const User *user, AddressLimit limit) {
    return server->config.max_per_address == 0 ||
           bucket_take(bucket_of_address(server, user, limit), ADDRESS_RATES[limit], server->now);
}
