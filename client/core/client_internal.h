// The state that the files of the client core share. Programs use client.h instead.
#pragma once

#include "client/core/client.h"
#include "common/base/text.h"
#include "protocol/messages/messages.h"
#include "protocol/transport/rate.h"

#define TOO_OLD_TEXT "This server is too old to do that."

enum {
    MAX_MUTED = 64,
};

typedef enum QueryKind {
    QUERY_ROOMS,
    QUERY_SETS,
    QUERY_PREVIEW,
    QUERY_SCORES,
    QUERY_PEOPLE,
    QUERY_BANS,
    QUERY_KIND_COUNT,
} QueryKind;

typedef union QueryBody {
    ListQuery list;
    PreviewQuery preview;
    ScoreQuery scores;
} QueryBody;

// The latest query of one kind.
typedef struct PendingQuery {
    MessageType type;
    QueryBody body;
    bool unsent, unanswered;
    Micros sent_at;
} PendingQuery;

typedef enum RequestProgress {
    PROGRESS_SETTLED,
    PROGRESS_UNSENT,
    PROGRESS_SENT,
} RequestProgress;

// A second connection, tried while the first is silent.
typedef struct Standby {
    Connection *connection; // or NULL
    Micros probe_at, retry_at, trial_ends_at;
} Standby;

typedef struct EventQueue {
    int count;
    ClientEvent events[MAX_CLIENT_EVENTS]; // oldest first
} EventQueue;

typedef enum UploadPurpose {
    UPLOAD_FOR_NOTHING,
    UPLOAD_FOR_NEW_ROOM,
    UPLOAD_FOR_THIS_ROOM,
} UploadPurpose;

// Fits the parts of a set to the speed of the link.
typedef struct PartPace {
    int32_t size;
    Micros sent_at;
    Micros quickest; // answer so far
} PartPace;

typedef struct OwnSets {
    OwnSet *brought; // or NULL
    UploadPurpose purpose;
    bool is_accepted;
    RoomSettings settings; // for this room, as is the next
    bool starts;
    PartPace upload_pace;

    int32_t fetching; // the set's id, or 0
    OwnSet *fetched;  // NULL until its first part
    PartPace download_pace;
} OwnSets;

typedef struct ClientParty ClientParty;

// What every frame reads comes first, so that a thousand bots touch few pages.
struct Client {
    Micros now;             // of the latest call that gave one
    Connection *connection; // NULL between attempts
    Standby standby;
    bool changed; // a CLIENT_EVENT_CHANGED is due
    bool login_sent;
    bool players_unsent; // `state.players` has changed since the server was last told
    Micros login_sent_at;
    Micros retry_at, give_up_at;
    Micros poor_until; // ClientState.connection_is_poor
    MatchStream *stream;
    ClientParty *party; // NULL outside a party's room
    bool streaming;
    // Opened on this connection. Each one numbers its streams from 1, so an older stream's input
    // and snapshots would pass for a new one's.
    bool stream_is_current;
    int32_t match_id;
    Unpacker unpacker;
    PendingQuery queries[QUERY_KIND_COUNT];
    ClientState state;

    ClientConfig config; // its text has moved to `login`
    Login login;
    ClientStats stats; // leaves out what the present connections have sent
    Entropy entropy;

    RoomRequest room_request;
    RequestProgress progress;
    OwnSets own_sets;

    Bucket query_bucket, players_bucket;
    bool warned_of_rules;
    unsigned mute_count;
    int32_t muted[MAX_MUTED];
    EventQueue events;
    uint8_t outgoing[MAX_RELIABLE_SIZE]; // too large for a browser's stack
};

// client.c
// With a `pinned_key`, no other server is accepted. NULL if memory is short.
Connection *client_create_connection(Client *client, const PublicKey *pinned_key);
void client_destroy_connection(Client *client, Connection *connection);
// Sends reliably, if the connection is open. A message over MAX_RELIABLE_SIZE gives a notice
// instead.
void client_send(Client *client, MessageType type, const void *body);
// Whether the server has the capability. If not, the player is told that it is too old.
bool client_require(Client *client, Capability capability);

// local_players.c
void local_players_start(Client *client, const ClientConfig *config);
void local_players_send_due(Client *client);
void local_players_on_welcome(Client *client);

// other_rules.c
// Tells the player, once, that the server's rules are not ours.
void other_rules_warn(Client *client);

// events.c
void client_add_event(Client *client, ClientEvent event);
void client_add_notice(Client *client, ClientEventKind kind, const Notice *notice);

// standby.c
// Call while online. Hands over an open connection once it should replace the present one.
Connection *standby_update(Client *client);
void standby_drop(Client *client);

// failure.c
Failure failure_of_connection(const ConnectionStatus *status, bool sent_password);
bool failure_is_temporary(Failure failure);

// server_messages.c
void server_messages_receive(Client *client, Delivery message);
// Forgets the room, and stops its match.
void client_forget_room(Client *client);

// room_entry.c
// Whether a server without CAPABILITY_ROOM_OPTIONS would play something else, and not say so.
bool settings_use_options(const RoomSettings *settings);
// Sends the request for a new room, once the server has any set that it names.
void room_entry_send_create(Client *client);
// Each of these follows the server's message of that name.
void room_entry_on_welcome(Client *client);
void room_entry_on_room(Client *client, bool same_room);
void room_entry_on_left_room(Client *client);
void room_entry_on_denial(Client *client, const Notice *denial);

// own_sets.c
// Starts to send the set that the room request names, if there is one. Any other upload stops.
bool own_sets_precede_request(Client *client);
// Each of these follows the server's message of that name.
void own_sets_on_status(Client *client, const MessageBody *body);
void own_sets_on_part(Client *client, const MessageBody *body);
void own_sets_on_welcome(Client *client);
void own_sets_on_room(Client *client);
void own_sets_on_left_room(Client *client);
void own_sets_destroy(OwnSets *own);

// party.c
// Each of these follows the server's message of that name.
void party_on_room(Client *client, bool same_room);
void party_on_stream(Client *client, int board);
void party_on_round(Client *client, const MessageBody *body);
void party_on_places(Client *client, const MessageBody *body);
void party_on_standings(Client *client, const MessageBody *body);
// False if the message is malformed.
bool party_receive_miniatures(Client *client, Reader *fields);
void party_update(Client *client);
void party_forget(Client *client);

// queries.c
void queries_send_due(Client *client);
void queries_on_answer(Client *client, QueryKind kind);
// Asks again what a lost connection left unanswered.
void queries_on_welcome(Client *client);
