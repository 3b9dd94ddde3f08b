// Who gets in, and whether a seat is waiting for them.
#include "server/lobby/requests.h"

#include "common/base/address.h"
#include "common/base/text.h"

#include <assert.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#define LOGIN_TIMEOUT SECONDS(3)

static void refuse(Server *server, Session *session, CloseReason reason) {
    NetAddress address = session_link(server, session).address;
    char ip[ADDRESS_TEXT_SIZE];
    address_format_ip(&address, ip);
    server_log(server, SERVER_LOG_DEBUG, "refusal", "refused %s from %s: %s",
               session->identity.name, ip, close_reason_name(reason));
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

typedef struct Claim {
    Room *room;
    Occupant *occupant; // the seat to take back, if any
    bool undecided;     // a holder has not been heard since the login, but is not yet silent
} Claim;

static void weigh_claim(const Server *server, const Session *session, Room *room,
                        Occupant *occupant, Claim *claim) {
    bool has_place = occupant->seat != NO_SEAT || !occupant->session;
    if (!has_place || !key_equal(&occupant->identity.key, &session->identity.key) ||
        (session->previous_id && session->previous_id != occupant->identity.id)) {
        return;
    }
    Micros silence = occupant->session ? session_link(server, occupant->session).silence : NEVER;
    if (silence < SILENCE_LIMIT) {
        claim->undecided |= silence >= server->now - session->since;
    } else if (!claim->occupant || strcmp(occupant->identity.name, session->identity.name) == 0) {
        claim->room = room;
        claim->occupant = occupant;
    }
}

static Claim find_claim(const Server *server, const Session *session) {
    Claim claim = {0};
    for (int r = 0; r < server->stats.rooms; r++) {
        Room *room = server->rooms[r];
        for (int i = 0; i < room->occupant_count; i++) {
            weigh_claim(server, session, room, &room->occupants[i], &claim);
        }
    }
    return claim;
}

static void reclaim(Server *server, Session *session, const Claim *claim) {
    Session *holder = claim->occupant->session;
    if (holder) {
        room_hold_seat(server, holder);
        session_close(server, holder, CLOSE_REPLACED);
    }
    room_return_seat(server, claim->room, claim->occupant, session);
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
    gateway_set_displaceable(server->gateway, session->peer, false);
    session->stage = SESSION_ONLINE;
    session->since = server->now;
    server->stats.players++;
    server->stats.logins++;
    session_check_link(server, session);
    departures_note_return(&server->departures, &session->identity.key);

    Welcome message = {
        .id = session->identity.id,
        .version = BREAKOUT_VERSION,
        .is_admin = session->is_admin,
        .seat_kept = session->room != NULL,
    };
    memcpy(message.server_name, server->name, sizeof message.server_name);
    memcpy(message.message, server->welcome, sizeof message.message);
    session_send(server, session, MESSAGE_WELCOME, &message);

    char key[KEY_TEXT_SIZE];
    key_format(&session->identity.key, key);
    server_log(server, SERVER_LOG_DEBUG, "login", "%s %s, with key %s", session->identity.name,
               session->room ? "came back" : "logged in", key);
}

// If a seat's holder has the same key, this may be the same player after a crash, or a second
// window on the same machine. Waiting tells which: a live holder is soon heard again.
static void try_to_finish(Server *server, Session *session) {
    Claim claim = find_claim(server, session);
    CloseReason reason;
    if (claim.undecided) {
        return;
    }
    if (claim.occupant) {
        reclaim(server, session, &claim);
    } else if (has_space_for(server, session, &reason)) {
        session->identity.id = server_next_id(server);
    } else {
        refuse(server, session, reason);
        return;
    }
    welcome(server, session);
}

static bool refuse_if_banned(Server *server, Session *session) {
    NetAddress address = session_link(server, session).address;
    bool banned = !session->is_admin && bans_cover(&server->bans, &session->identity.key, &address);
    if (banned) {
        refuse(server, session, CLOSE_BANNED);
    }
    return banned;
}

static void let_in(Server *server, Session *session) {
    session->stage = SESSION_LOGGING_IN;
    session->since = server->now;
    try_to_finish(server, session);
}

static void answer_password(Server *server, Session *session) {
    if (refuse_if_banned(server, session)) {
        return; // banned while it waited
    }
    if (session->knows_password) {
        let_in(server, session);
    } else {
        session_address_spend(server, session, ADDRESS_LIMIT_WRONG_PASSWORDS);
        refuse(server, session, CLOSE_PASSWORD);
    }
}

static void turn_password_away(Server *server, Session *session) {
    refuse(server, session, CLOSE_TOO_FAST);
}

static const GuessKind PASSWORD_GUESS = {ADDRESS_LIMIT_WRONG_PASSWORDS, answer_password,
                                         turn_password_away};

void login_set_password(Server *server, const char *password) {
    size_t length = text_normalize(server->password, PASSWORD_SIZE, password ? password : "");
    assert(length > 0 || !password || !*password);
    server->config.password = server->password;
    char first = server->password[0];
    if (length >= 2 && (first == '"' || first == '\'') && server->password[length - 1] == first) {
        server_log(server, SERVER_LOG_WARNING, "password",
                   "the password begins and ends with a quote mark, which players must type too; "
                   "if an env file left the marks there, remove them");
    }
}

static bool is_password(const Server *server, const char *typed) {
    char normal[PASSWORD_SIZE];
    text_normalize(normal, sizeof normal, typed);
    return sodium_memcmp(normal, server->password, sizeof normal) == 0;
}

static void check_credentials(Server *server, Session *session) {
    if (!bans_are_fresh(server, session->since) || refuse_if_banned(server, session)) {
        return;
    }
    if (!server->password[0] || session->is_host) {
        let_in(server, session);
    } else if (!session->sent_password) {
        refuse(server, session, CLOSE_PASSWORD);
    } else {
        session->stage = SESSION_AWAITING_TURN;
        guess_submit(server, session, &PASSWORD_GUESS);
    }
}

void request_login(const Request *request) {
    Server *server = request->server;
    Session *session = request->session;
    const Login *login = &request->body->login;
    const PublicKey *key = &session->identity.key;
    snprintf(session->identity.name, NAME_SIZE, "%s", login->name[0] ? login->name : "Player");
    session->rules_version = login->rules_version;
    session->previous_id = login->previous_id;
    session->is_host = server->config.has_host && key_equal(&server->config.host_key, key);
    session->is_admin = session->is_host || is_admin_key(&server->config, key);
    session->sent_password = login->password[0] != '\0';
    session->knows_password = is_password(server, login->password);
    session->stage = SESSION_AWAITING_BANS;
    session->since = server->now;
    check_credentials(server, session);
}

void login_check(Server *server, Session *session) {
    if (session->stage == SESSION_AWAITING_BANS) {
        PeerId peer = session->peer;
        check_credentials(server, session);
        requests_serve_early(server, peer);
    } else if (session->stage == SESSION_LOGGING_IN) {
        try_to_finish(server, session);
    } else if (session->stage == SESSION_NEW && server->now - session->since > LOGIN_TIMEOUT) {
        session_close(server, session, CLOSE_TIMED_OUT);
    }
}
