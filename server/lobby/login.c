// Who gets in, and whether a seat is waiting for them. A login goes through the states of
// LoginState in order, and most pass through them all at once.
#include "server/lobby/requests.h"

#include "common/base/address.h"
#include "common/base/text.h"
#include "protocol/messages/names.h"

#include <assert.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LOGIN_TIMEOUT SECONDS(3)
// How long a newcomer waits for a server that has never been able to read its bans.
#define FIRST_BANS_WAIT SECONDS(5)

enum {
    MAX_EARLY_REQUESTS = 8,
    MAX_EARLY_REQUEST_SIZE = 512,
};

struct EarlyRequests {
    int count;
    size_t sizes[MAX_EARLY_REQUESTS];
    uint8_t bytes[MAX_EARLY_REQUESTS][MAX_EARLY_REQUEST_SIZE];
};

bool login_defer_request(User *user, Delivery message) {
    if (user->login == LOGIN_EXPECTED || user->login == LOGIN_DONE || !message.reliable) {
        return false;
    }
    EarlyRequests *early = user->early = user->early ? user->early : calloc(1, sizeof *early);
    if (!early || early->count == MAX_EARLY_REQUESTS || message.size > MAX_EARLY_REQUEST_SIZE) {
        return false;
    }
    memcpy(early->bytes[early->count], message.bytes, message.size);
    early->sizes[early->count++] = message.size;
    return true;
}

// Any of them may close the user.
static void serve_early_requests(Server *server, User *user) {
    PeerId peer = user->peer;
    EarlyRequests *early = user->early;
    user->early = NULL;
    for (int i = 0; early && i < early->count && user_of_peer(server, peer); i++) {
        requests_receive(server, user, (Delivery){early->bytes[i], early->sizes[i], true});
    }
    free(early);
}

static void refuse_saying(Server *server, User *user, CloseReason reason, const char *text) {
    NetAddress address = user_link(server, user).address;
    char ip[ADDRESS_TEXT_SIZE];
    address_format_ip(&address, ip);
    server_log(server, SERVER_LOG_DEBUG, "refusal", "refused %s from %s: %s", user->identity.name,
               ip, close_reason_name(reason));
    server->stats.refusals[reason]++;
    user_close_saying(server, user, reason, text);
}

static void refuse(Server *server, User *user, CloseReason reason) {
    refuse_saying(server, user, reason, NULL);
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

static void weigh_claim(const Server *server, const User *user, Room *room, Occupant *occupant,
                        Claim *claim) {
    if (!key_equal(&occupant->identity.key, &user->identity.key) ||
        occupant->identity.local_player > 0 || !user_knows_mode(user, room->state.settings.mode) ||
        (occupant->user && !room_keeps_place(room, occupant->first_id)) ||
        (user->previous_id && user->previous_id != occupant->identity.id)) {
        return;
    }
    Micros silence = occupant->user ? user_link(server, occupant->user).silence : NEVER;
    if (silence < SILENCE_LIMIT) {
        claim->undecided |= silence >= server->now - user->since;
    } else if (!claim->occupant || strcmp(occupant->identity.name, user->identity.name) == 0) {
        claim->room = room;
        claim->occupant = occupant;
    }
}

static Claim find_claim(const Server *server, const User *user) {
    Claim claim = {0};
    for (int r = 0; r < server->room_count; r++) {
        Room *room = server->rooms[r];
        for (int i = 0; i < room->occupant_count; i++) {
            weigh_claim(server, user, room, &room->occupants[i], &claim);
        }
    }
    return claim;
}

static void reclaim(Server *server, User *user, const Claim *claim) {
    User *holder = claim->occupant->user;
    if (holder) {
        room_hold_seat(server, holder);
        user_close(server, holder, CLOSE_REPLACED);
    }
    room_return_seat(server, claim->room, claim->occupant, user);
    server->stats.seats_reclaimed++;
}

// An admin can always get in to deal with whoever has filled the server.
static bool has_space_for(const Server *server, const User *user, CloseReason *reason) {
    if (server->draining) {
        *reason = CLOSE_DRAINING;
        return false;
    }
    if (!user->is_admin && server->extra_players > 0 && local_players_fill_address(server, user)) {
        *reason = CLOSE_ADDRESS_FULL;
        return false;
    }
    *reason = server_is_full(server) ? CLOSE_SERVER_FULL : CLOSE_OVERLOADED;
    return user->is_admin || !(server_is_full(server) || server_is_overloaded(server));
}

// A client that knows the kind of notice puts the link into words of its own.
static void warn_of_other_rules(Server *server, const User *user) {
    char text[CHAT_SIZE];
    snprintf(text, sizeof text, "This server has %s rules, so a hit on your screen may miss. %s%s.",
             user->rules_version < RULES_VERSION ? "newer" : "older",
             user->rules_version < RULES_VERSION ? "Update the game" : "Ask its host to update",
             server->config.serves_web ? ", or open the server's address in a browser" : "");
    user_notify(server, user, NOTICE_OTHER_RULES, text);
}

static void welcome(Server *server, User *user) {
    gateway_set_displaceable(server->gateway, user->peer, false);
    if (user->capabilities & CAPABILITY_SHORT_FRAGMENTS) {
        gateway_use_short_fragments(server->gateway, user->peer);
    }
    user->login = LOGIN_DONE;
    user->players.list[0].present = true;
    server->player_count++;
    server->stats.logins++;
    user_check_link(server, user);
    departures_note_return(&server->departures, &user->identity.key);

    Welcome message = {
        .id = user->identity.id,
        .version = BREAKOUT_VERSION,
        .is_admin = user->is_admin,
        .seat_kept = user->room != NULL,
        .capabilities = OWN_CAPABILITIES | (server->config.serves_web ? CAPABILITY_WEB : 0) |
                        (server->config.test.lockstep ? CAPABILITY_LOCKSTEP : 0),
    };
    memcpy(message.server_name, server->name, sizeof message.server_name);
    memcpy(message.message, server->welcome, sizeof message.message);
    user_send(server, user, MESSAGE_WELCOME, &message);
    local_players_set(server, user, &user->wanted_players);
    if (user->rules_version != 0 && user->rules_version != RULES_VERSION) {
        warn_of_other_rules(server, user);
    }

    char key[KEY_TEXT_SIZE];
    key_format(&user->identity.key, key);
    server_log(server, SERVER_LOG_DEBUG, "login", "%s %s, with key %s", user->identity.name,
               user->room ? "came back" : "logged in", key);
}

// If a seat's holder has the same key, this may be the same player after a crash, or a second
// window on the same machine. Waiting tells which: a live holder is soon heard again.
static void finish_unless_undecided(Server *server, User *user) {
    Claim claim = find_claim(server, user);
    CloseReason reason;
    if (claim.undecided) {
        return;
    }
    if (claim.occupant) {
        reclaim(server, user, &claim);
    } else if (!user->is_admin && !bans_are_known(server)) {
        if (server->now - user->since >= FIRST_BANS_WAIT) {
            refuse_saying(server, user, CLOSE_OVERLOADED,
                          "The server cannot read its database yet. Try again in a minute.");
        }
        return;
    } else if (has_space_for(server, user, &reason)) {
        user->identity.id = server_next_id(server);
    } else {
        refuse(server, user, reason);
        return;
    }
    welcome(server, user);
    serve_early_requests(server, user);
}

static bool refuse_if_banned(Server *server, User *user) {
    NetAddress address = user_link(server, user).address;
    bool banned = !user->is_admin && bans_cover(&server->bans, &user->identity.key, &address);
    if (banned) {
        refuse(server, user, CLOSE_BANNED);
    }
    return banned;
}

static void claim_seat(Server *server, User *user) {
    user->login = LOGIN_CLAIMING_SEAT;
    user->since = server->now;
    finish_unless_undecided(server, user);
}

static void answer_password(Server *server, User *user) {
    if (refuse_if_banned(server, user)) {
        return; // banned while it waited
    }
    if (user->knows_password) {
        claim_seat(server, user);
    } else {
        user_address_spend(server, user, ADDRESS_LIMIT_WRONG_PASSWORDS);
        refuse(server, user, CLOSE_PASSWORD);
    }
}

static void turn_password_away(Server *server, User *user) {
    refuse(server, user, CLOSE_TOO_FAST);
}

static const GuessKind PASSWORD_GUESS = {ADDRESS_LIMIT_WRONG_PASSWORDS, answer_password,
                                         turn_password_away};

void login_set_password(Server *server, const char *password) {
    size_t length = text_normalize(server->password, PASSWORD_SIZE, password ? password : "");
    assert(length > 0 || !password || !*password);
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

static void check_credentials(Server *server, User *user) {
    if (!bans_are_fresh(server, user->since) || refuse_if_banned(server, user)) {
        return;
    }
    if (!server->password[0] || user->is_host) {
        claim_seat(server, user);
    } else if (!user->sent_password) {
        refuse(server, user, CLOSE_PASSWORD);
    } else {
        user->login = LOGIN_AWAITING_TURN;
        guess_submit(server, user, &PASSWORD_GUESS);
    }
}

void request_login(const Request *request) {
    Server *server = request->server;
    User *user = request->user;
    const Login *login = &request->body->login;
    const PublicKey *key = &user->identity.key;
    memcpy(user->identity.name, login->name, NAME_SIZE);
    if (!login->name[0]) {
        name_generate(key, 0, user->identity.name);
    }
    user->wanted_players = login->players;
    memcpy(user->wanted_players.list[0].name, user->identity.name, NAME_SIZE);
    user->rules_version = login->rules_version;
    user->previous_id = login->previous_id;
    user->capabilities = login->capabilities;
    user->is_host = server->config.has_host && key_equal(&server->config.host_key, key);
    user->is_admin = user->is_host || is_admin_key(&server->config, key);
    user->sent_password = login->password[0] != '\0';
    user->knows_password = is_password(server, login->password);
    user->login = LOGIN_AWAITING_BANS;
    user->since = server->now;
    check_credentials(server, user);
}

void login_check(Server *server, User *user) {
    if (user->login == LOGIN_AWAITING_BANS) {
        check_credentials(server, user);
    } else if (user->login == LOGIN_CLAIMING_SEAT) {
        finish_unless_undecided(server, user);
    } else if (user->login == LOGIN_EXPECTED && server->now - user->since > LOGIN_TIMEOUT) {
        user_close(server, user, CLOSE_TIMED_OUT);
    }
}
