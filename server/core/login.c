// Who gets in, and whether a seat is waiting for them.
#include "server/core/requests.h"

#include "protocol/address.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

static void refuse(Server *server, Session *session, CloseReason reason) {
    NetAddress address = session_link(server, session).address;
    char ip[ADDRESS_TEXT_SIZE];
    address_format_ip(&address, ip);
    server_log(server, SERVER_LOG_DEBUG, "refusal", "refused %s from %s: %s", session->person.name,
               ip, close_reason_name(reason));
    server->stats.refusals[reason]++;
    session_close(server, session, reason);
}

static bool is_admin_key(const ServerConfig *config, const PublicKey *key) {
    for (int i = 0; i < config->admin_count; i++) {
        if (key_equal(&config->admins[i], key)) {
            return true;
        }
    }
    return false;
}

// Past the limit even the right password is refused, or guessing could go on regardless.
static bool passes_password(Server *server, const Session *session, const Login *login,
                            CloseReason *reason) {
    if (!server->password[0] || session->is_host) {
        return true;
    }
    *reason = CLOSE_PASSWORD;
    if (!login->password[0]) {
        return false;
    }
    if (!session_address_may(server, session, ADDRESS_LIMIT_WRONG_PASSWORDS)) {
        *reason = CLOSE_TOO_FAST;
        return false;
    }
    char padded[PASSWORD_SIZE] = "";
    snprintf(padded, sizeof padded, "%s", login->password);
    if (sodium_memcmp(padded, server->password, sizeof padded) != 0) {
        session_address_spend(server, session, ADDRESS_LIMIT_WRONG_PASSWORDS);
        return false;
    }
    return true;
}

void request_login(const Request *request) {
    Server *server = request->server;
    Session *session = request->session;
    const Login *login = &request->body->login;
    const PublicKey *key = &session->person.key;
    snprintf(session->person.name, NAME_SIZE, "%s", login->name[0] ? login->name : "Player");
    session->rules_version = login->rules_version;
    session->previous_id = login->previous_id;
    session->is_host = server->config.has_host && key_equal(&server->config.host_key, key);
    session->is_admin = session->is_host || is_admin_key(&server->config, key);

    NetAddress address = session_link(server, session).address;
    CloseReason reason = CLOSE_BANNED;
    bool banned = !session->is_admin && bans_cover(&server->bans, key, &address);
    if (banned || !passes_password(server, session, login, &reason)) {
        refuse(server, session, reason);
        return;
    }
    session->stage = SESSION_LOGGING_IN;
    session->since = server->now;
    login_try_to_finish(server, session);
}

typedef struct Claim {
    Room *room;
    Guest *guest;   // the seat to take back, if any
    bool undecided; // a holder has not been heard since the login, but is not yet silent
} Claim;

static void weigh_claim(const Server *server, const Session *session, Room *room, Guest *guest,
                        Claim *claim) {
    if (guest->seat == NO_SEAT || !key_equal(&guest->person.key, &session->person.key) ||
        (session->previous_id && session->previous_id != guest->person.id)) {
        return;
    }
    Micros silence = guest->session ? session_link(server, guest->session).silence : NEVER;
    if (silence < SILENCE_LIMIT) {
        claim->undecided |= silence >= server->now - session->since;
    } else if (!claim->guest || strcmp(guest->person.name, session->person.name) == 0) {
        claim->room = room;
        claim->guest = guest;
    }
}

static Claim find_claim(const Server *server, const Session *session) {
    Claim claim = {0};
    for (int r = 0; r < server->stats.rooms; r++) {
        Room *room = server->rooms[r];
        for (int i = 0; i < room->guest_count; i++) {
            weigh_claim(server, session, room, &room->guests[i], &claim);
        }
    }
    return claim;
}

static void reclaim(Server *server, Session *session, const Claim *claim) {
    Session *holder = claim->guest->session;
    if (holder) {
        room_hold_seat(server, holder);
        session_close(server, holder, CLOSE_REPLACED);
    }
    room_return_seat(server, claim->room, claim->guest, session);
    server->stats.seats_reclaimed++;
}

// An admin can always get in to deal with whoever has filled the server.
static bool has_space_for(const Server *server, const Session *session, CloseReason *reason) {
    if (server->stats.draining) {
        *reason = CLOSE_DRAINING;
        return false;
    }
    *reason = server_is_full(server) ? CLOSE_SERVER_FULL : CLOSE_OVERLOADED;
    return session->is_admin || !(server_is_full(server) || server_is_overloaded(server));
}

static void welcome(Server *server, Session *session) {
    session->stage = SESSION_ONLINE;
    session->since = server->now;
    server->stats.players++;
    server->stats.logins++;
    session_check_link(server, session);
    departures_note_return(&server->departures, &session->person.key);

    Welcome message = {
        .id = session->person.id,
        .version = BREAKOUT_VERSION,
        .is_admin = session->is_admin,
        .seat_kept = session->room != NULL,
    };
    memcpy(message.server_name, server->name, sizeof message.server_name);
    memcpy(message.message, server->welcome, sizeof message.message);
    session_send(server, session, MESSAGE_WELCOME, &message);

    char key[KEY_TEXT_SIZE];
    key_format(&session->person.key, key);
    server_log(server, SERVER_LOG_DEBUG, "login", "%s %s, with key %s", session->person.name,
               session->room ? "came back" : "logged in", key);
}

// If a seat's holder has the same key, this may be the same player after a crash, or a second
// window on the same machine. Waiting tells which: a live holder is soon heard again.
void login_try_to_finish(Server *server, Session *session) {
    Claim claim = find_claim(server, session);
    CloseReason reason;
    if (claim.undecided) {
        return;
    }
    if (claim.guest) {
        reclaim(server, session, &claim);
    } else if (has_space_for(server, session, &reason)) {
        session->person.id = server_next_id(server);
    } else {
        refuse(server, session, reason);
        return;
    }
    welcome(server, session);
}
