// The reliable messages. Each is a msgpack array: its type, then the fields of its body.
// docs/messages.md describes them all.
#pragma once

#include "protocol/codec/schema.h"
#include "protocol/messages/member_changes.h"
#include "protocol/messages/party_types.h"
#include "protocol/messages/set_transfer.h"
#include "protocol/messages/types.h"
#include "protocol/snapshot/stream.h"

// These numbers are on the wire. A new message takes any free one; 0, 1 and 25 are a stream's,
// and 56 is the miniatures'.
typedef enum MessageType {
    // From a client.
    MESSAGE_LOGIN = 2,
    MESSAGE_QUICK_PLAY = 3,
    MESSAGE_CREATE_ROOM = 4,
    MESSAGE_JOIN_ROOM = 5,
    MESSAGE_LEAVE_ROOM = 6,
    MESSAGE_READY = 7,
    MESSAGE_TAKE_SEAT = 8,
    MESSAGE_PAUSE = 9,
    MESSAGE_SAY = 10,
    MESSAGE_CONFIGURE = 11,
    MESSAGE_START = 12,
    MESSAGE_REMOVE = 13,
    MESSAGE_ASK_ROOMS = 14,
    MESSAGE_ASK_SETS = 15,
    MESSAGE_ASK_PREVIEW = 16,
    MESSAGE_ASK_SCORES = 17,
    MESSAGE_ASK_PEOPLE = 18,
    MESSAGE_ASK_BANS = 19,
    MESSAGE_KICK = 20,
    MESSAGE_BAN = 21,
    MESSAGE_UNBAN = 22,
    MESSAGE_ANNOUNCE = 23,
    MESSAGE_RETURN = 24, // the same as MESSAGE_JOIN_ROOM
    MESSAGE_LOCAL_PLAYERS = 26,
    MESSAGE_QUEUE = 27,
    MESSAGE_END_MATCH = 28,
    // From the server.
    MESSAGE_WELCOME = 32,
    MESSAGE_ROOM = 33,
    MESSAGE_STREAM = 34,
    MESSAGE_RESULTS = 35,
    MESSAGE_DENIED = 36,
    MESSAGE_LEFT_ROOM = 37,
    MESSAGE_NOTICE = 38,
    MESSAGE_CHAT = 39,
    MESSAGE_ROOMS = 40,
    MESSAGE_SETS = 41,
    MESSAGE_PREVIEW = 42,
    MESSAGE_SCORES = 43,
    MESSAGE_PEOPLE = 44,
    MESSAGE_BANS = 45,
    MESSAGE_STATUS = 46,        // travels in a status reply, outside any connection
    MESSAGE_NOT_SUPPORTED = 47, // answers a request of an unknown type
    // With CAPABILITY_PARTY. The first two come from a client.
    MESSAGE_TARGETING = 48,
    MESSAGE_WATCH_BOARD = 49,
    MESSAGE_MEMBERS = 52,
    MESSAGE_ROUND = 53,
    MESSAGE_PLACES = 54,
    MESSAGE_STANDINGS = 55,
    // A player's own level set. The first three come from a client.
    MESSAGE_OFFER_SET = 64,
    MESSAGE_UPLOAD_PART = 65,
    MESSAGE_ASK_SET_PART = 66,
    MESSAGE_UPLOAD_STATUS = 72,
    MESSAGE_SET_PART = 73,
    MESSAGE_TYPE_COUNT, // one past the highest
} MessageType;

typedef struct Login {
    char name[NAME_SIZE];
    int32_t rules_version;
    char password[PASSWORD_SIZE];
    int32_t previous_id;  // when reconnecting: tells apart two seats that are held for one key
    int32_t capabilities; // Capability
    LocalPlayers players; // the first one's name is `name`
} Login;

typedef struct TakeSeat {
    int32_t seat, local_player;
} TakeSeat;

typedef struct QueueRequest {
    bool queued;
    int32_t local_player;
} QueueRequest;

typedef struct CreateRoom {
    RoomSettings settings;
    bool start_at_once;
    Checkpoint checkpoint;
} CreateRoom;

typedef struct JoinRoom {
    char code[ROOM_CODE_SIZE];
    bool watch;
} JoinRoom;

// Each kind of list uses the members that it needs.
typedef struct ListQuery {
    int32_t first;
    char search[SET_NAME_SIZE];
    int32_t mode;
} ListQuery;

typedef struct PreviewQuery {
    char set[SET_NAME_SIZE];
    int32_t index;
} PreviewQuery;

typedef struct BanRequest {
    int32_t id;
    bool address_too;
} BanRequest;

typedef struct StreamStart {
    StreamInfo info;
    int32_t match; // the same for every stream of one match
    int32_t board; // in a party
} StreamStart;

// The table in messages.c says which member each type uses.
typedef union MessageBody {
    bool flag;
    int32_t number;
    char text[CHAT_SIZE];
    PublicKey key;
    Login login;
    LocalPlayers players;
    TakeSeat take_seat;
    QueueRequest queue;
    CreateRoom create;
    JoinRoom join;
    RoomSettings settings;
    ListQuery list_query;
    PreviewQuery preview_query;
    ScoreQuery score_query;
    BanRequest ban;
    Welcome welcome;
    RoomState room;
    StreamStart stream;
    Results results;
    Notice notice;
    ChatLine chat;
    RoomList rooms;
    SetList sets;
    Preview preview;
    ScoreTable scores;
    IdentityList people;
    BanList bans;
    ServerStatus status;
    MemberChanges members;
    Round round;
    Places places;
    Standings standings;
    SetOffer set_offer;
    UploadStatus upload_status;
    SetPartQuery set_part_query;
    SetPart set_part;
} MessageBody;

// Records that the server also stores.
extern const Schema ROOM_SETTINGS_FIELDS[], CHECKPOINT_FIELDS[], RESULTS_FIELDS[],
    IDENTITY_FIELDS[];

// `body` points to what that type carries, and is NULL for a type that carries nothing.
void message_write(Writer *writer, MessageType type, const void *body);

// Takes the first field of any message, reliable or not. It may be a type from a later release.
int message_read_type(Reader *fields);
// Takes the fields that follow the type. Text comes out clean, and numbers in range. False if the
// message is malformed or its type is unknown.
bool message_read_body(Reader *fields, int type, MessageBody *body);
