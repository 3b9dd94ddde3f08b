// The whole game server but for its I/O: logins, rooms, matches and moderation.
//
// Feed it datagrams with server_receive, then call server_update, and again at the deadline that it
// returns. Use it from one thread. Hooks run inside these calls, must be quick, and must not call
// back into the server. Any hook may be NULL.
#pragma once

#include "common/game/world.h"
#include "common/levels/catalog.h"
#include "protocol/messages/types.h"
#include "protocol/transport/gateway.h"
#include "server/match/ranking.h"

struct Party;
struct Round;

enum {
    MAX_ADMINS = 32,
    MAX_BANS = 10000,
    MAX_PLAYERS = 60000,
    MAX_UNSAVED_WRITES = 10000,
    MAX_STATE_SIZE = 256 << 20,
    USUAL_OWN_SET_MEMORY = 32 << 20,
    // In place of a count, for server_answer_bans.
    BANS_UNCHANGED = -1,
    BANS_UNREADABLE = -2,
};

typedef struct Server Server;

typedef struct Ban {
    PublicKey key;
    char name[NAME_SIZE];
    bool has_address;
    NetAddress address; // as address_group gives it
} Ban;

// These numbers are stored: add to the end.
typedef enum WriteKind {
    WRITE_RECORD,
    WRITE_BAN,   // replaces any earlier ban of the same key
    WRITE_UNBAN, // only `ban.key` matters
} WriteKind;

typedef struct Write {
    WriteKind kind;
    union {
        MatchRecord record;
        Ban ban;
    };
} Write;

typedef enum ServerLogLevel {
    SERVER_LOG_DEBUG, // comings and goings
    SERVER_LOG_INFO,  // what admins do
    SERVER_LOG_WARNING,
} ServerLogLevel;

// Random. It names the stored text of a room's own level set.
typedef struct SetKey {
    uint8_t bytes[8];
} SetKey;

// What makes a server fit for tests. With either of these it ranks nothing.
typedef struct TestOptions {
    bool has_seed; // all that is left to chance in a match follows from `seed`
    int seed;
    bool lockstep; // see lockstep.h
} TestOptions;

typedef struct ServerHooks {
    // `event` is a constant word such as "login", to limit repeats by. `text` is one clean line.
    void (*log)(void *context, ServerLogLevel level, const char *event, const char *text);
    // For every tick of every match: how long after its time it ran.
    void (*tick_ran)(void *context, Micros lateness);

    // Each of these three is called again only after its answer, and is retried if that is a
    // failure: server_confirm_write, server_answer_bans and server_confirm_state. What they are
    // given lasts only for the call.
    void (*store)(void *context, const Write *write);
    void (*load_bans)(void *context);
    // The rooms and the unsaved writes, for server_restore_state. With size 0 there are none.
    void (*save_state)(void *context, const uint8_t *bytes, size_t size);
    // Comes before each state, once for each room's own set, to be saved with it. The text of a key
    // never changes, and one that a state comes without can go once that state is saved.
    void (*keep_set)(void *context, const SetKey *key, const uint8_t *text, size_t size);
    // Only inside server_restore_state, and may block. False unless it found `size` bytes.
    bool (*load_set)(void *context, const SetKey *key, uint8_t *text, size_t size);
    // Answer later with server_answer_scores.
    void (*query_scores)(void *context, uint64_t ticket, const ScoreQuery *query);

    // Seconds since 1970 in UTC. Without it there is no daily run.
    int64_t (*utc_seconds)(void *context);

    // What match_began returns is handed to the others, unless it is NULL. `room` has the names
    // and the level's title as they stand, and also the room's code, which may be private.
    void *(*match_began)(void *context, const RoomState *room);
    void (*match_scene)(void *context, void *recording, const RoomState *room, const Scene *scene);
    // A party calls this in place of match_scene. A board that was out before a restart has no
    // scene.
    void (*party_scenes)(void *context, void *recording, const struct Round *round,
                         const struct Party *party, const Scene *const scenes[]);
    void (*match_ended)(void *context, void *recording);
    void *context;
} ServerHooks;

// server_create copies all that it needs.
typedef struct ServerConfig {
    KeyPair keys;
    uint8_t seed[SEED_SIZE];
    const char *name, *welcome;
    const char *password; // NULL or empty for none; else text_normalize must leave some of it
    int max_players;      // 1 to MAX_PLAYERS
    int max_per_address;  // 0 lifts every per-address limit, rates included
    // With fewer players than this the server never counts as overloaded, however late its ticks.
    int sure_capacity;
    PaddleRule paddle_rule;
    Catalog *catalog;      // the server takes a reference of its own; NULL gives the built-in sets
    size_t own_set_memory; // in bytes, for all the sets that players upload; 0 takes none
    int admin_count;
    PublicKey admins[MAX_ADMINS];
    // For a server inside a player's own program: that player is an admin, and may resume a run.
    bool has_host;
    PublicKey host_key;
    bool solo;       // nobody else can reach it, so quick play waits for nobody
    bool serves_web; // the browser client is at the server's own address
    TestOptions test;
    Sender sender;
    ServerHooks hooks;
} ServerConfig;

typedef struct ServerStats {
    // How things stand now.
    int players, rooms, matches;
    int matches_by_mode[MODE_COUNT], party_bots;
    bool draining, overloaded;
    TestOptions test;
    bool storage_broken; // the last write, read of the bans or save of the state failed
    int unsaved_writes;
    // Totals since the start.
    uint64_t storage_failures;
    uint64_t logins, seats_reclaimed, matches_started, matches_finished;
    uint64_t ticks;         // summed over matches, as are the next two
    uint64_t late_ticks;    // run more than one tick after their time
    uint64_t skipped_ticks; // given up after a stall
    uint64_t snapshots;
    uint64_t malformed_messages, limited_messages; // dropped after decryption
    uint64_t refusals[CLOSE_REASON_COUNT];         // logins, by close_reason_name
    GatewayStats gateway;
} ServerStats;

// All but the keys, the seed and the sender.
ServerConfig server_config_default(void);

// NULL if memory is short.
Server *server_create(const ServerConfig *config, Micros now);
// Brings back what save_state was given. Call it before the first datagram. Returns NULL, or a
// phrase that names the fault, and then has changed nothing.
const char *server_restore_state(Server *server, Micros now, const uint8_t *bytes, size_t size);
// Closes every room for good. Co-op runs keep their scores.
void server_end_rooms(Server *server, Micros now);
// Like server_end_rooms, but a room that the host shares with others stays in the state, with the
// host's seat alone. If the host is back within ten minutes, the others find it by its code.
void server_stop_hosting(Server *server, Micros now);
// Tells every player that the server is going away, and ranks each co-op run as it stands. Only
// server_confirm_write, server_state, server_stats and server_destroy may follow.
void server_shut_down(Server *server, Micros now);
// What save_state would be given now, good until the next call. NULL if memory is short.
const uint8_t *server_state(Server *server, size_t *size);
// Tells nobody. Running matches end, with their match_ended hook.
void server_destroy(Server *server);

void server_receive(Server *server, Micros now, const Route *route, const uint8_t *bytes,
                    size_t size);
// The route's socket has closed. Its players go offline at once, and their seats are held.
void server_close_route(Server *server, Micros now, const Route *route);
// Does what is due, and is cheap when nothing is. Returns when it is next needed: NEVER on an idle
// server. Call it after any other call that takes a Server that is not const.
Micros server_update(Server *server, Micros now);

// Takes no more players or matches, and tells everyone that the server stops within `limit`. It has
// drained once ServerStats.matches is 0.
void server_drain(Server *server, Micros now, Micros limit);
// Running matches keep the levels that they began with.
void server_set_catalog(Server *server, Catalog *catalog);

// Optional, before a record is confirmed as saved.
void server_place_record(Server *server, const MatchRecord *record, const Placing *placing);
// If the write was saved, this calls `store` for the next one.
void server_confirm_write(Server *server, Micros now, bool saved);
void server_confirm_state(Server *server, Micros now, bool saved);
// Takes all the stored bans, oldest first. It may also be called unasked, at the start.
void server_answer_bans(Server *server, Micros now, const Ban *bans, int count);
// A ticket whose player has gone is ignored.
// `table->query` is the query that was asked.
void server_answer_scores(Server *server, Micros now, uint64_t ticket, const ScoreTable *table);

// Whether no tick is overdue, by a quarter of a second or more.
bool server_is_healthy(const Server *server, Micros now);
// None of these holds a private room's code or a player's address.
ServerStatus server_status(const Server *server, Micros now);
ServerStats server_stats(const Server *server);
void server_list_rooms(const Server *server, int first, RoomList *list);
