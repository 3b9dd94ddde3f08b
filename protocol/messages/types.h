// What a server and its clients tell each other outside the snapshots: rooms, people, level sets,
// results and scores. All of it is plain data, and docs/messages.md gives its form on the wire.
//
// Enumerations are held as int32_t and travel as numbers: add to their ends.
#pragma once

#include "common/levels/level_set.h"
#include "protocol/messages/limits.h"
#include "protocol/transport/invite.h"

typedef struct RoomSettings {
    int32_t mode;            // Mode
    int32_t seats;           // as mode_allows_seats permits
    char set[SET_NAME_SIZE]; // empty asks for the built-in set of the mode
    int32_t difficulty;      // Difficulty
    // As paddle_rule_parse reads it. Empty asks for the server's rule, which the room then names.
    char paddle_rule[RULE_TEXT_SIZE];
    int32_t bots;         // how many free co-op seats get a bot; a duel fills them all
    int32_t bot_strength; // 0 is the weakest
    bool is_private;      // unlisted: it takes the code to enter
} RoomSettings;

// A public room with the usual choices for the mode.
RoomSettings room_settings_default(Mode mode);

// Random, and kept when a run is resumed, so that it is ranked once. All zeros is none.
typedef struct RunId {
    uint8_t bytes[8];
} RunId;

// How a co-op run stood when its current level began. All zeros is the start of a new run.
typedef struct Checkpoint {
    int32_t level, lives, score;
    RunId run;
} Checkpoint;

typedef enum RoomStage {
    ROOM_WAITING,
    ROOM_PLAYING,
    ROOM_RESULTS, // waiting too, with a match behind it
    ROOM_STAGE_COUNT,
} RoomStage;

typedef enum MemberKind {
    MEMBER_HUMAN,
    MEMBER_BOT,
    MEMBER_AWAY, // a human who has gone silent; in a match, a bot stands in
    MEMBER_KIND_COUNT,
} MemberKind;

typedef struct MemberInfo {
    int32_t id;                 // 0 for a bot
    char name[SHOWN_NAME_SIZE]; // differs from every other in the room
    int32_t kind;               // MemberKind
    int32_t seat;               // NO_SEAT for someone who watches
    bool ready;
    int32_t ping_ms;
} MemberInfo;

typedef struct RoomState {
    char code[ROOM_CODE_SIZE];
    RoomSettings settings;
    int32_t stage; // RoomStage
    int32_t owner; // a member's id; 0 in a room made by quick play
    bool paused;
    int32_t member_count;
    MemberInfo members[ROOM_MEMBERS]; // humans in order of arrival, then bots
    int32_t level, level_count;       // the place in the set, from 0
    char level_title[LEVEL_TEXT_SIZE];
    char level_author[LEVEL_TEXT_SIZE];
    Checkpoint checkpoint;
} RoomState;

// NULL if there is none.
const MemberInfo *room_state_seated(const RoomState *room, int seat);
const MemberInfo *room_state_member(const RoomState *room, int32_t id);

typedef struct RoomSummary {
    char code[ROOM_CODE_SIZE];
    char owner[SHOWN_NAME_SIZE]; // empty in a room made by quick play
    int32_t mode;
    char set[SET_NAME_SIZE];
    int32_t difficulty;
    int32_t stage;
    int32_t seats, players, watchers; // bots are not counted
} RoomSummary;

// Each list is one page: `count` rows from row `first`, of `total`.
typedef struct RoomList {
    int32_t first, total, count;
    RoomSummary rows[ROOM_PAGE];
} RoomList;

typedef struct SetSummary {
    char name[SET_NAME_SIZE];
    int32_t mode, level_count;
} SetSummary;

typedef struct SetList {
    int32_t first, total, count;
    SetSummary rows[SET_PAGE];
} SetList;

typedef struct Preview {
    char set[SET_NAME_SIZE];
    int32_t index, level_count; // level_count is 0 if the server has no such set
    Level level;                // its extras stay hidden
} Preview;

typedef struct Identity {
    int32_t id;
    char name[NAME_SIZE];
    PublicKey key;
    bool has_left;
} Identity;

typedef struct IdentityList {
    int32_t first, total, count;
    Identity rows[IDENTITY_PAGE];
} IdentityList;

typedef struct BanSummary {
    PublicKey key;
    char name[NAME_SIZE];
    bool has_address;
} BanSummary;

typedef struct BanList {
    int32_t first, total, count;
    BanSummary rows[IDENTITY_PAGE];
} BanList;

typedef struct ResultRow {
    char name[SHOWN_NAME_SIZE];
    int32_t id; // 0 for a bot
    int32_t seat, side;
    int32_t score, best_combo, returns, misses, bricks, catches;
} ResultRow;

typedef enum Saving {
    SAVING_NONE, // the match does not count, or the server keeps no scores
    SAVING_PENDING,
    SAVING_DONE,
    SAVING_FAILED,
    SAVING_COUNT,
} Saving;

typedef struct Results {
    int32_t mode, outcome; // Mode, Outcome
    int32_t goals[SIDE_COUNT];
    int32_t levels_cleared, seconds;
    int32_t saving; // Saving
    int32_t count;
    ResultRow rows[WIRE_SEATS];
} Results;

// For a duel only `mode` matters.
typedef struct ScoreQuery {
    int32_t mode;
    char set[SET_NAME_SIZE]; // empty asks for the built-in set
    int32_t difficulty, team_size;
} ScoreQuery;

typedef struct ScoreRow {
    char names[4 * (NAME_SIZE + 2)]; // the team, or the one player
    int32_t score;                   // points in co-op, wins in duels
    int32_t levels_cleared;
} ScoreRow;

typedef struct ScoreTable {
    ScoreQuery query;
    bool available; // false if the server keeps no scores or cannot read them
    int32_t count;
    ScoreRow rows[SCORE_ROWS];
} ScoreTable;

typedef struct ChatLine {
    int32_t from; // a member's id; 0 for an announcement to the whole server
    char name[SHOWN_NAME_SIZE];
    char text[CHAT_SIZE];
} ChatLine;

typedef enum NoticeKind {
    NOTICE_OTHER,
    NOTICE_UNKNOWN_ROOM,
    NOTICE_ROOM_FULL,
    NOTICE_NOTHING_TO_WATCH,
    NOTICE_TOO_FAST,
    NOTICE_BAD_SETTINGS,
    NOTICE_NOT_ALLOWED,
    NOTICE_SEAT_TAKEN,
    NOTICE_REMOVED,
    NOTICE_DRAINING,
    NOTICE_BUSY,
    NOTICE_ANNOUNCEMENT,
    NOTICE_DONE, // an admin's command was carried out
    NOTICE_SAT_OUT,
    NOTICE_KIND_COUNT,
} NoticeKind;

typedef struct Notice {
    int32_t kind;         // NoticeKind
    char text[CHAT_SIZE]; // a sentence for the player
} Notice;

// What a client or a server can do beyond release 1.0.0, as bits. Each side names its own, at the
// login, and ignores those that it does not know.
typedef enum Capability {
    CAPABILITY_NOT_SUPPORTED = 1 << 0, // it knows MESSAGE_NOT_SUPPORTED
    OWN_CAPABILITIES = CAPABILITY_NOT_SUPPORTED,
} Capability;

typedef struct Welcome {
    int32_t id; // the player's own, as it appears in rooms
    char server_name[SERVER_NAME_SIZE];
    char message[CHAT_SIZE];
    char version[VERSION_SIZE];
    bool is_admin;
    bool seat_kept;       // the player is back in the room that they dropped out of
    int32_t capabilities; // Capability
} Welcome;

// What a server tells anyone who asks.
typedef struct ServerStatus {
    char name[SERVER_NAME_SIZE];
    char version[VERSION_SIZE];
    int32_t players, max_players, matches;
    bool needs_password;
    bool accepting; // false while full, overloaded or draining
    bool healthy;
} ServerStatus;

// Reads the content of a status reply (see protocol/transport/server_query.h). False if it is
// malformed.
bool server_status_read(const uint8_t *bytes, size_t size, ServerStatus *status);
