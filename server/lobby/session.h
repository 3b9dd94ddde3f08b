// One connection as the game sees it: who it is, where it is, and how much it may still ask for.
#pragma once

#include "server/lobby/guesses.h"
#include "server/lobby/server_internal.h"
#include "server/match/simulation.h"

// After this long without a packet a bot stands in, and the player's key can claim the seat.
#define SILENCE_LIMIT SECONDS(2)

typedef enum SessionStage {
    SESSION_NEW,
    SESSION_AWAITING_BANS, // to be read again: see ban_loading.h
    SESSION_AWAITING_TURN, // to have its password answered: see guesses.h
    SESSION_LOGGING_IN,    // it may be about to take back a seat
    SESSION_ONLINE,
} SessionStage;

typedef enum Limit {
    LIMIT_ENTRIES,
    LIMIT_ACTIONS,
    LIMIT_SEAT_CHANGES,
    LIMIT_CHAT,
    LIMIT_QUERIES,
    LIMIT_WRONG_CODES,
    LIMIT_WARNINGS,
    LIMIT_OFFENCES,
    LIMIT_COUNT,
} Limit;

enum {
    MAX_EARLY_REQUESTS = 8,
    MAX_EARLY_REQUEST_SIZE = 512,
};

// What a client sent right behind its login, while that waited for the bans.
typedef struct EarlyRequests {
    int count;
    size_t sizes[MAX_EARLY_REQUESTS];
    uint8_t bytes[MAX_EARLY_REQUESTS][MAX_EARLY_REQUEST_SIZE];
} EarlyRequests;

struct Session {
    PeerId peer;
    SessionStage stage;
    Micros since; // when the stage began
    Identity identity;
    NetAddress address; // as of the last session_check_link
    int32_t rules_version, previous_id;
    bool is_admin, is_host;
    bool silent;
    int32_t ping_ms; // as last shown to the room
    Room *room;
    PlayerStream viewer;
    Bucket buckets[LIMIT_COUNT];
    Guess guess;
    bool sent_password, knows_password; // these two are what the guess is about
    JoinRoom wanted_room;
    EarlyRequests *early; // or NULL
};

// NULL if memory is short.
Session *session_create(Server *server, PeerId peer);
// For a peer that has gone. Unless it left on purpose, its seat is held for it.
void session_destroy(Server *server, Session *session, bool hold_seat);
// Tells the client why, gives up its seat and destroys the session.
void session_close(Server *server, Session *session, CloseReason reason);
// NULL if the peer has gone.
Session *session_of_peer(const Server *server, PeerId peer);
// Walks the sessions that are logged in: start with `*cursor` at 0. NULL at the end. Sessions may
// be closed on the way.
Session *session_next_online(const Server *server, int *cursor);

PeerInfo session_link(const Server *server, const Session *session);
// Notices silence, and changes of ping and address.
void session_check_link(Server *server, Session *session);

void session_send(Server *server, const Session *session, MessageType type, const void *body);
// With no `text`, these use the usual sentence for the kind.
void session_notify(Server *server, const Session *session, NoticeKind kind, const char *text);
void session_deny(Server *server, const Session *session, NoticeKind kind, const char *text);

// `may` only looks; `spend` also counts the action if it is allowed.
bool session_may(const Server *server, const Session *session, Limit limit);
bool session_spend(const Server *server, Session *session, Limit limit);
bool session_address_may(Server *server, const Session *session, AddressLimit limit, int times);
bool session_address_spend(Server *server, const Session *session, AddressLimit limit);
