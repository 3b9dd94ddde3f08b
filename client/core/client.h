// A whole game client but for its I/O: it logs in, reconnects, and keeps what the server has said
// as plain state that a user interface can read in every frame.
//
// Feed it datagrams with client_receive, and call client_update once a frame. Commands return at
// once; their effect, or a notice that says why not, shows in the state later. Commands that make
// no sense at the moment are ignored. All text in the state is clean UTF-8, and every number is in
// range.
#pragma once

#include "client/netcode/match_stream.h"
#include "common/levels/own_set.h"
#include "protocol/messages/types.h"
#include "protocol/transport/connection.h"

enum {
    CHAT_LOG_LINES = 64,
    FAILURE_TEXT_SIZE = 320,
    MAX_CLIENT_EVENTS = 64,
    WEB_LINK_SIZE = 96,
};

typedef struct Client Client;

typedef enum RoomRequestKind {
    REQUEST_BROWSE, // stay outside any room
    REQUEST_QUICK_PLAY,
    REQUEST_JOIN,  // take a seat if one is free or a bot's, and otherwise watch
    REQUEST_WATCH, // with no code, any public match
    REQUEST_CREATE,
} RoomRequestKind;

// Where the player wants to be.
typedef struct RoomRequest {
    RoomRequestKind kind;
    Mode mode;                 // for quick play
    char code[ROOM_CODE_SIZE]; // to join or watch
    RoomSettings settings;     // to create, as are the next two
    bool start_at_once;
    Checkpoint checkpoint; // honoured only by a server whose host we are
    // To create: if the server has kept a seat for us, stay in that room instead. Should nobody
    // else be in it, it is given `settings`.
    bool prefers_kept_seat;
} RoomRequest;

typedef enum KeyTrust {
    KEY_UNKNOWN,
    KEY_REMEMBERED, // another key is accepted, but is sent no password without query_bucket
    KEY_PINNED,     // another key is refused
} KeyTrust;

// client_create copies all that it needs.
typedef struct ClientConfig {
    NetAddress addresses[MAX_SERVER_ADDRESSES];
    int address_count;
    Carrier carrier; // of every route that `sender` is given
    KeyPair keys;
    uint8_t seed[SEED_SIZE];
    KeyTrust trust;
    PublicKey server_key;
    const char *name, *password; // either may be NULL; with no name, one is generated
    int local_players;           // how many start on this connection; 0 is the same as 1
    RoomRequest room_request;
    OwnSet *own_set; // NULL, or as for client_bring_set
    Netcode netcode;
    int frames_per_view; // above 1, an interpolating client builds fewer views
    SceneListener listener;
    Sender sender;
} ClientConfig;

typedef enum ClientStage {
    CLIENT_CONNECTING,
    CLIENT_KEY_CHANGED, // waits for client_trust_key or client_disconnect
    CLIENT_ONLINE,
    CLIENT_RECONNECTING, // tries for a minute; `failure` says what happened
    CLIENT_FAILED,       // final: `failure` says why
    CLIENT_CLOSED,       // by client_disconnect
} ClientStage;

typedef enum Failure {
    FAILURE_NONE,
    FAILURE_NO_ANSWER,
    FAILURE_WRONG_KEY,
    FAILURE_VERSION,
    FAILURE_SERVER_FULL,
    FAILURE_ADDRESS_FULL,
    FAILURE_OVERLOADED,
    FAILURE_DRAINING,
    FAILURE_PASSWORD_NEEDED,
    FAILURE_PASSWORD_WRONG,
    FAILURE_TOO_FAST,
    FAILURE_KICKED,
    FAILURE_BANNED,
    FAILURE_REPLACED,
    FAILURE_SHUTDOWN,
    FAILURE_CONNECTION_LOST,
    FAILURE_PROTOCOL,
    FAILURE_OTHER,
    FAILURE_COUNT,
} Failure;

// A few words for a heading, and a sentence or two that name the likely cause and what to do.
const char *failure_title(Failure failure);
const char *failure_advice(Failure failure);

// In bytes of a level set. `total` is 0 while none is on its way.
typedef struct Transferred {
    int32_t done, total;
} Transferred;

// Each count of things received goes up when one arrives, even if it equals the last.
typedef struct ClientState {
    ClientStage stage;
    Failure failure;
    char failure_text[FAILURE_TEXT_SIZE]; // failure_advice, or the server's words if it knows more
    bool server_silent;                   // online, but nothing has come for over a second
    bool connection_is_poor; // just now or a moment ago: heavy loss, a stall or too long a round
                             // trip
    PublicKey server_key;    // remember it once online, unless it has changed
    bool key_changed;        // from the remembered one, and the player has not accepted that
    Micros round_trip;
    Welcome welcome;
    LocalPlayers players; // as asked for; client_local_member says where each is
    // Empty unless the server's rules differ from ours and it has a browser client to play with.
    char web_link[WEB_LINK_SIZE];

    bool entering; // a room request has not been answered yet
    bool denied;   // the last one was refused, and `denial` says why
    Notice denial;
    bool in_room; // stays true while reconnecting
    RoomState room;
    int seat;         // the first local player's in `room`, or NO_SEAT
    bool has_results; // from the end of a match to the start of the next
    Results results;
    uint32_t matches_entered; // goes up before the first scene of each match reaches the listener
    uint32_t matches_finished;

    Transferred upload, download; // see own_sets.h

    Notice notice; // denials come here too
    uint32_t notice_count;
    int chat_count;
    ChatLine chat[CHAT_LOG_LINES]; // oldest first; it starts afresh in each room
    uint32_t chat_received;

    // The answers to the client_ask functions.
    RoomList rooms;
    SetList sets;
    Preview preview;
    ScoreTable scores;
    IdentityList people;
    BanList bans;
    uint32_t rooms_received, sets_received, scores_received;
} ClientState;

typedef enum ClientEventKind {
    // Something in the state other than `round_trip` may differ. It comes once, after the others.
    CLIENT_EVENT_CHANGED,
    CLIENT_EVENT_LOGGED_IN,   // for the first time
    CLIENT_EVENT_RECONNECTED, // logged in again
    CLIENT_EVENT_NOTICE,
    CLIENT_EVENT_DENIED, // a room request was refused, and `notice` says why
    CLIENT_EVENT_CHAT,   // a line was added to the log
    CLIENT_EVENT_ENTERED_ROOM,
    CLIENT_EVENT_LEFT_ROOM,
    CLIENT_EVENT_MEMBER_JOINED, // another person came into our room
    CLIENT_EVENT_RESULTS,
    CLIENT_EVENT_SET_FETCHED, // client_fetched_set has it
} ClientEventKind;

typedef struct ClientEvent {
    ClientEventKind kind;
    union {
        Notice notice; // for CLIENT_EVENT_NOTICE and CLIENT_EVENT_DENIED
        ChatLine chat;
        MemberInfo member;
    };
} ClientEvent;

typedef struct ClientStats {
    Traffic traffic;      // over all attempts
    uint64_t logins;      // 1 or more once it has been online
    uint64_t disconnects; // not asked for
    uint64_t malformed_messages;
    StreamStats stream;
} ClientStats;

// Starts to connect. NULL if memory is short.
Client *client_create(const ClientConfig *config, Micros now);
// Tells nobody, as in a crash: call client_disconnect first.
void client_destroy(Client *client);
// Gives up the seat and says goodbye.
void client_disconnect(Client *client);

void client_receive(Client *client, Micros now, const uint8_t *bytes, size_t size);
// Runs one frame with each local player's present intent, in field coordinates.
void client_update(Client *client, Micros now, const Input intents[MAX_LOCAL_PLAYERS]);
// Takes the oldest event, or returns false if there is none. Nobody has to call it: past
// MAX_CLIENT_EVENTS the oldest are dropped, notices last.
bool client_next_event(Client *client, ClientEvent *event);

// These pointers last as long as the client.
const ClientState *client_state(const Client *client);
const NetHistory *client_history(const Client *client);
// The frame built by the last update. NULL unless a match is running and its first scene has come.
const View *client_view(const Client *client);
ClientStats client_stats(const Client *client);
// The first local player's row in the room, or NULL.
const MemberInfo *client_member(const Client *client);
// Whether every human in the room is on this connection.
bool client_is_alone(const Client *client);
// NULL if client_set_ready can lead to a match, and otherwise a sentence that says why not.
const char *client_why_not_ready(const Client *client);
// If we are alone in a co-op run through a server's set, gives the request that resumes it at the
// start of this level.
bool client_checkpoint(const Client *client, RoomRequest *room_request);

// Accepts a changed server key, and sends the password.
void client_trust_key(Client *client);
// Moves to another room, or out of this one with REQUEST_BROWSE. It may be called before login.
void client_enter_room(Client *client, const RoomRequest *room_request);

// Local players are numbered from 0, and keep their numbers. Player 0 is always present. They go
// from room to room together. These four may be called at any time, even before login.
//
// Returns the newcomer's number, or -1 if there are MAX_LOCAL_PLAYERS. With no name, one is
// generated. If the server has no place for them, NOTICE_NO_PLACE comes and they are gone again.
int client_add_player(Client *client, const char *name);
// Any but player 0, who can watch instead.
void client_remove_player(Client *client, int player);
void client_rename_player(Client *client, int player, const char *name);
// Hands a player's seat to a bot, as when their gamepad is unplugged, or takes it back.
void client_set_bot_plays(Client *client, int player, bool bot_plays);
// A local player's row in the room, or NULL.
const MemberInfo *client_local_member(const Client *client, int player);
// NO_SEAT unless they are in a room and have one.
int client_local_seat(const Client *client, int player);

// A match starts once every seated human is ready. After a match this asks for a rematch. It
// speaks for every local player.
void client_set_ready(Client *client, bool ready);
// A free seat or a bot's, or NO_SEAT to watch.
void client_seat_player(Client *client, int player, int seat);
// The same for player 0.
void client_take_seat(Client *client, int seat);
// Joins the back of the queue for a seat, or leaves it.
void client_set_queued(Client *client, int player, bool queued);
// Works only while client_is_alone.
void client_set_paused(Client *client, bool paused);
void client_chat(Client *client, const char *text);
// Hides what a member has said and will say. The server is not told.
void client_set_muted(Client *client, int32_t id, bool muted);
bool client_is_muted(const Client *client, int32_t id);

// For the room's owner. Someone removed cannot come back to that room.
void client_configure_room(Client *client, const RoomSettings *settings);
void client_start_match(Client *client);
// Returns everyone to the room, with no results. A co-op run keeps its score.
void client_end_match(Client *client);
void client_remove_member(Client *client, int32_t id);

// Ask as often as you like, even before login: only the latest query of each kind is sent, at a
// pace that the server allows. `search` may be empty.
void client_ask_rooms(Client *client, int first);
void client_ask_sets(Client *client, Mode mode, const char *search, int first);
void client_ask_preview(Client *client, const char *set, int level);
void client_ask_scores(Client *client, const ScoreQuery *query);

// For admins. Each command is answered by a notice.
void client_ask_people(Client *client, const char *search, int first);
void client_ask_bans(Client *client, int first);
void client_kick(Client *client, int32_t id);
void client_ban(Client *client, int32_t id, bool address_too);
void client_unban(Client *client, const PublicKey *key);
void client_announce(Client *client, const char *text);
