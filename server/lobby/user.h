// The server's record of one connected client: who it is, which room it is in, and how much it may
// still ask for.
#pragma once

#include "server/lobby/guesses.h"
#include "server/lobby/server_internal.h"
#include "server/match/simulation.h"

// After this long without a packet a bot stands in, and the player's key can claim the seat.
#define SILENCE_LIMIT SECONDS(2)

typedef enum LoginState {
    LOGIN_EXPECTED,
    LOGIN_AWAITING_BANS, // until the stored bans have been read again: see ban_loading.h
    LOGIN_AWAITING_TURN, // until its password may be answered: see guesses.h
    LOGIN_CLAIMING_SEAT, // until a seat's holder with its key is heard or gone, and bans are known
    LOGIN_DONE,
} LoginState;

// What one user may do only so often.
typedef enum UserLimit {
    LIMIT_ENTRIES, // into rooms
    LIMIT_ACTIONS,
    LIMIT_SEAT_CHANGES,
    LIMIT_PLAYER_CHANGES,
    LIMIT_CHAT,
    LIMIT_QUERIES,
    LIMIT_SET_PARTS,
    LIMIT_WRONG_CODES,
    LIMIT_WARNINGS, // "too fast" notices sent to it
    LIMIT_OFFENCES, // malformed or too fast messages, before it is closed
    LIMIT_COUNT,
} UserLimit;

typedef struct EarlyRequests EarlyRequests;

struct User {
    PeerId peer;
    LoginState login;
    Micros since; // when the present wait of its login began
    Identity identity;
    NetAddress address;                               // as of the last user_check_link
    int32_t rules_version, previous_id, capabilities; // as in its Login
    bool is_admin, is_host;
    bool silent;
    int32_t ping_ms; // as last shown to the room
    Room *room;
    PlayerStream stream;
    LocalPlayers players;        // those who have been let in; none before the welcome
    LocalPlayers wanted_players; // as in its Login
    Bucket buckets[LIMIT_COUNT];
    Guess guess;
    bool sent_password, knows_password; // for a guess of the password
    JoinRoom wanted_room;               // for a guess of a room's code
    EarlyRequests *early;               // what login_defer_request has kept, or NULL
    Transfer *transfer;                 // or NULL
};

// NULL if memory is short.
User *user_create(Server *server, PeerId peer);
// For a peer that has gone. Unless it left on purpose, its seat is held for it.
void user_destroy(Server *server, User *user, bool hold_seat);
// Tells the client why, gives up its seat and destroys the user.
void user_close(Server *server, User *user, CloseReason reason);
// The same, with words of the server's own.
void user_close_saying(Server *server, User *user, CloseReason reason, const char *text);
// NULL if the peer has gone.
User *user_of_peer(const Server *server, PeerId peer);
// Walks the users that are logged in: start with `*cursor` at 0. NULL at the end. Users may
// be closed on the way.
User *user_next_online(const Server *server, int *cursor);

PeerInfo user_link(const Server *server, const User *user);
// Notices silence, and changes of ping and address.
void user_check_link(Server *server, User *user);

void user_send(Server *server, const User *user, MessageType type, const void *body);
// With no `text`, these use the usual sentence for the kind.
void user_notify(Server *server, const User *user, NoticeKind kind, const char *text);
void user_notify_player(Server *server, const User *user, int local_player, NoticeKind kind,
                        const char *text);
void user_deny(Server *server, const User *user, NoticeKind kind, const char *text);

// `may` only looks; `spend` also counts the action if it is allowed.
bool user_may(const Server *server, const User *user, UserLimit limit);
bool user_spend(const Server *server, User *user, UserLimit limit);
bool user_address_may(Server *server, const User *user, AddressLimit limit, int times);
bool user_address_spend(Server *server, const User *user, AddressLimit limit);
