// The state that the parts of the server core share. Programs use server.h instead.
#pragma once

#include "common/base/macros.h"
#include "protocol/messages/messages.h"
#include "protocol/transport/rate.h"
#include "server/lobby/ban_loading.h"
#include "server/lobby/bans.h"
#include "server/lobby/departures.h"
#include "server/lobby/server.h"
#include "server/lobby/state.h"
#include "server/lobby/transfers.h"
#include "server/lobby/write_queue.h"
#include "server/match/schedule.h"

typedef struct User User;
typedef struct Room Room;

// What one address may do only so often, however many connections it opens.
typedef enum AddressLimit {
    ADDRESS_LIMIT_WRONG_PASSWORDS,
    ADDRESS_LIMIT_WRONG_CODES,
    ADDRESS_LIMIT_NEW_ROOMS,
    ADDRESS_LIMIT_COUNT,
} AddressLimit;

// The users that wait in guesses.c, oldest first.
typedef struct GuessQueue {
    User *first, *last;
    User *cursor; // the next to be served, kept here because serving one may close another
} GuessQueue;

struct Server {
    ServerConfig config; // without its text, which is copied below
    char name[SERVER_NAME_SIZE];
    char welcome[CHAT_SIZE];
    char password[PASSWORD_SIZE]; // as text_normalize gives it

    Micros now; // of the call in progress
    Micros upkeep_at;
    Entropy entropy;
    Gateway *gateway;
    Schedule schedule;
    Bans bans;
    BanLoading ban_loading;
    WriteQueue writes;
    StateSaver saver;
    Transfers transfers;
    bool draining, stopped;
    bool overload_logged;
    Departures departures;
    ServerStats stats; // only what it counts as it goes: server_stats fills in the rest
    int32_t last_id;

    int capacity;  // of each of the two arrays
    User **users;  // by PeerId.index, with gaps
    int users_end; // none lies at or past this
    Room **rooms;  // oldest first
    int room_count, match_count;
    int matches_by_mode[MODE_COUNT];
    int party_bots;    // in the rounds under way
    int player_count;  // every local player of the users that are logged in
    int extra_players; // those of them who are not the first on their connection
    Room *changed_rooms;
    int held_seats; // for players whose connection is lost

    AddressBuckets address_limits[ADDRESS_LIMIT_COUNT];
    GuessQueue guesses;
    Bucket score_queries;

    Unpacker unpacker;
    uint8_t outgoing[MAX_RELIABLE_SIZE];
};

// Names a player or a match. Never 0.
int32_t server_next_id(Server *server);
// Both count from 1970 in UTC, and are 0 if the host does not say.
int64_t server_utc_seconds(const Server *server);
int32_t server_day(const Server *server);
bool server_is_full(const Server *server);
bool server_is_overloaded(const Server *server);
// Whether a message fitted its writer. One that did not is a bug in the server, and is logged.
bool server_can_send(const Server *server, const Writer *writer, int type);
void server_notify_all(Server *server, NoticeKind kind, const char *text);

void server_log(const Server *server, ServerLogLevel level, const char *event, const char *format,
                ...) PRINTF_LIKE(4, 5);
