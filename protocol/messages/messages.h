// The reliable messages. Each is a msgpack array: its type, then the fields of its body.
// docs/messages.md describes them all.
#pragma once

#include "protocol/codec/schema.h"
#include "protocol/messages/types.h"
#include "protocol/snapshot/stream.h"

// These numbers are on the wire: add to the end.
typedef enum MessageType {
    // From a client.
    MESSAGE_LOGIN = 2,
    MESSAGE_QUICK_PLAY,
    MESSAGE_CREATE_ROOM,
    MESSAGE_JOIN_ROOM,
    MESSAGE_LEAVE_ROOM,
    MESSAGE_READY,
    MESSAGE_TAKE_SEAT,
    MESSAGE_PAUSE,
    MESSAGE_SAY,
    MESSAGE_CONFIGURE,
    MESSAGE_START,
    MESSAGE_REMOVE,
    MESSAGE_ASK_ROOMS,
    MESSAGE_ASK_SETS,
    MESSAGE_ASK_PREVIEW,
    MESSAGE_ASK_SCORES,
    MESSAGE_ASK_PEOPLE,
    MESSAGE_ASK_BANS,
    MESSAGE_KICK,
    MESSAGE_BAN,
    MESSAGE_UNBAN,
    MESSAGE_ANNOUNCE,
    MESSAGE_RETURN, // the same as MESSAGE_JOIN_ROOM
    // From the server.
    MESSAGE_WELCOME = 32,
    MESSAGE_ROOM,
    MESSAGE_STREAM,
    MESSAGE_RESULTS,
    MESSAGE_DENIED,
    MESSAGE_LEFT_ROOM,
    MESSAGE_NOTICE,
    MESSAGE_CHAT,
    MESSAGE_ROOMS,
    MESSAGE_SETS,
    MESSAGE_PREVIEW,
    MESSAGE_SCORES,
    MESSAGE_PEOPLE,
    MESSAGE_BANS,
    MESSAGE_STATUS, // travels in a status reply, outside any connection
    MESSAGE_TYPE_COUNT,
} MessageType;

typedef struct Login {
    char name[NAME_SIZE];
    int32_t rules_version;
    char password[PASSWORD_SIZE];
    int32_t previous_id; // when reconnecting: tells apart two seats that are held for one key
} Login;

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
} StreamStart;

// The table in messages.c says which member each type uses.
typedef union MessageBody {
    bool flag;
    int32_t number;
    char text[CHAT_SIZE];
    PublicKey key;
    Login login;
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
