// What a server and its clients tell each other outside the snapshots: rooms, people, level sets,
// results and scores. All of it is plain data, and docs/messages.md gives its form on the wire.
//
// Enumerations are held as int32_t and travel as numbers: add to their ends.
#pragma once

#include "common/levels/level_set.h"
#include "protocol/messages/limits.h"
#include "protocol/transport/invite.h"

// What a co-op run is played on.
typedef enum RunKind {
    RUN_SET,   // the room's level set
    RUN_SHORT, // a few levels made from a new seed, with upgrades between them
    RUN_DAILY, // the short run that everyone gets on one day
    RUN_KIND_COUNT,
} RunKind;

// What rooms and boards show in place of a set's name. Not for RUN_SET.
const char *run_kind_name(RunKind kind);

typedef struct RoomSettings {
    int32_t mode;            // Mode
    int32_t seats;           // as mode_allows_seats permits
    char set[SET_NAME_SIZE]; // empty asks for the built-in set of the mode
    int32_t difficulty;      // Difficulty
    // As paddle_rule_parse reads it. Empty asks for the server's rule, which the room then names.
    char paddle_rule[RULE_TEXT_SIZE];
    int32_t bots;         // how many free seats get a bot; a duel fills them all
    int32_t bot_strength; // 0 is the weakest
    bool is_private;      // unlisted: it takes the code to enter
    // The level to start from, or the arena of every duel, counted from 1. With 0 a run starts at
    // the beginning, and duels take the arenas in turn.
    int32_t first_level;
    int32_t run_kind; // RunKind. For a short or daily run the server fills in `set`
    int32_t day;      // of a daily run, from 1970-01-01 in UTC; the server fills it in
    int32_t goals_to_win, duel_seconds, handicap; // as in WorldConfig: 0 is the usual
    // 0 for one of the server's sets. Otherwise the id of the room's own, which its owner uploaded.
    int32_t own_set;
} RoomSettings;

// A public room with the usual choices for the mode.
RoomSettings room_settings_default(Mode mode);
// Whether the two play the same game, whoever plays it.
bool room_settings_same_game(const RoomSettings *a, const RoomSettings *b);
// NULL, or a sentence that names the choice which keeps such a match off the high scores.
const char *room_settings_why_unranked(const RoomSettings *settings);

// One of the people who share a connection. The first is always present.
typedef struct LocalPlayer {
    bool present;
    char name[NAME_SIZE]; // empty asks for a generated one
    bool bot_plays;       // in their place, until they take the seat back
} LocalPlayer;

typedef struct LocalPlayers {
    LocalPlayer list[MAX_LOCAL_PLAYERS];
} LocalPlayers;

int local_players_count(const LocalPlayers *players);

// Random, and kept when a run is resumed, so that it is ranked once. All zeros is none.
typedef struct RunId {
    uint8_t bytes[8];
} RunId;

// How a co-op run stood when its current level began. All zeros is the start of a new run.
typedef struct Checkpoint {
    int32_t level, lives, score;
    RunId run;
    int32_t others_score; // what the rest of the team had made
    int32_t team_size;    // that the run is ranked with so far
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
    MEMBER_AWAY, // a human who is silent, idle or without controls; a bot stands in
    MEMBER_KIND_COUNT,
} MemberKind;

typedef struct MemberInfo {
    int32_t id;                 // 0 for a bot
    char name[SHOWN_NAME_SIZE]; // differs from every other in the room
    bool ready;
    int32_t kind; // MemberKind
    int32_t seat; // NO_SEAT for someone who watches; 0 for all in a party
    int32_t ping_ms;
    int32_t local_player; // the place among those on one connection, from 0
    int32_t shares_with;  // for all but the first of those: the first one's id
    int32_t queue_place;  // 1 is next for a seat, and 0 is not waiting for one
    int32_t wins;         // of duels or a party's rounds in this room
} MemberInfo;

typedef struct RoomState {
    char code[ROOM_CODE_SIZE];
    RoomSettings settings;
    int32_t stage; // RoomStage
    int32_t owner; // a member's id; 0 in a room made by quick play
    bool paused;   // by the players, or for `countdown`
    int32_t member_count;
    MemberInfo members[ROOM_MEMBERS]; // humans in order of arrival, then bots
    // The place in the set, from 0. Between matches, it is where the next one starts.
    int32_t level, level_count;
    char level_title[LEVEL_TEXT_SIZE];
    char level_author[LEVEL_TEXT_SIZE];
    Checkpoint checkpoint;
    int32_t countdown; // seconds until a match that a restart broke off goes on, or 0
    bool draining;     // the server is about to stop, and starts no more matches
} RoomState;

// NULL if there is none.
const MemberInfo *room_state_seated(const RoomState *room, int seat);
const MemberInfo *room_state_member(const RoomState *room, int32_t id);
// One of the people on the connection whose first player has `id`.
const MemberInfo *room_state_local_player(const RoomState *room, int32_t id, int local_player);

typedef struct RoomSummary {
    char code[ROOM_CODE_SIZE];
    char owner[SHOWN_NAME_SIZE]; // empty in a room made by quick play
    int32_t mode;
    char set[SET_NAME_SIZE];
    int32_t difficulty;
    int32_t stage;
    int32_t seats, players, watchers; // bots are not counted
} RoomSummary;

// Everyone on a server, in private rooms too. Bots are not counted.
typedef struct LobbySummary {
    int32_t online;              // 0 from a server that does not say
    int32_t playing[MODE_COUNT]; // seated in a match
    int32_t watching;
    int32_t waiting; // in a room, between matches
} LobbySummary;

// Each list is one page: `count` rows from row `first`, of `total`.
typedef struct RoomList {
    int32_t first, total, count;
    RoomSummary rows[ROOM_PAGE];
    LobbySummary lobby;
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
    int32_t local_player; // above 0, the key is that of the connection's first player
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
    // These two come with SAVING_DONE. `rank` is the place on the board from 1, of the run or of
    // the player's duel wins, and 0 if there is none.
    int32_t rank;
    int32_t best; // the player's best other run on that board, or 0; in a duel, all their wins
} ResultRow;

typedef enum Saving {
    SAVING_NONE, // the match does not count, or the server keeps no scores
    SAVING_PENDING,
    SAVING_DONE,
    SAVING_FAILED,
    SAVING_COUNT,
} Saving;

// A fixed record: only `saving`, `rank` and `best` change once it is made.
typedef struct Results {
    int32_t mode, outcome; // Mode, Outcome
    int32_t goals[SIDE_COUNT];
    int32_t levels_cleared, seconds;
    int32_t saving; // Saving
    int32_t count;
    ResultRow rows[WIRE_SEATS];
    RoomSettings settings;             // that the match was played with
    char level_title[LEVEL_TEXT_SIZE]; // of the arena, or of the level that a run ended on
    int32_t ranked_score;              // a run's total, as the board counts it
} Results;

enum {
    TEAM_NAMES_SIZE = WIRE_SEATS * (SHOWN_NAME_SIZE + 5),
};

// NULL for someone who did not play.
const ResultRow *results_row(const Results *results, int32_t id);
// False for everyone in co-op, and after a draw.
bool results_row_won(const Results *results, const ResultRow *row);
// Writes "Ann" or "Ann and Ben", and returns how many won.
int results_winners(const Results *results, char names[TEAM_NAMES_SIZE]);

// For a duel only `mode` and `rules_version` matter.
typedef struct ScoreQuery {
    int32_t mode;
    char set[SET_NAME_SIZE]; // empty asks for the built-in set
    int32_t difficulty, team_size;
    int32_t rules_version; // each has its own boards; 0 asks for the server's
    int32_t run_kind;      // RunKind
    int32_t day;           // of a daily run; 0 asks for today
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
    NOTICE_STAND_IN,    // a bot plays for an idle local player
    NOTICE_NO_PLACE,    // for one more local player, who is therefore not present
    NOTICE_MATCH_ENDED, // by the room's owner
    NOTICE_OTHER_RULES, // the server's rules version is not the client's
    NOTICE_KIND_COUNT,
} NoticeKind;

typedef struct Notice {
    int32_t kind;         // NoticeKind
    char text[CHAT_SIZE]; // a sentence for the player
    int32_t local_player; // whom NOTICE_STAND_IN or NOTICE_NO_PLACE is about
} Notice;

// What a client or a server can do beyond release 1.0.0, as bits. Each side names its own, at the
// login, and ignores those that it does not know.
typedef enum Capability {
    CAPABILITY_NOT_SUPPORTED = 1 << 0, // it knows MESSAGE_NOT_SUPPORTED
    CAPABILITY_LOCAL_PLAYERS = 1 << 1, // it knows MESSAGE_LOCAL_PLAYERS
    // It knows the queue, MESSAGE_END_MATCH, and the settings and boards after release 1.0.0's.
    CAPABILITY_ROOM_OPTIONS = 1 << 2,
    CAPABILITY_WEB = 1 << 3, // a server that has the browser client at its own address and port
    CAPABILITY_SHORT_FRAGMENTS = 1 << 4, // it knows PACKET_SHORT_FRAGMENT
    // A client that plays on by prediction while the server waits for another player's input.
    CAPABILITY_PREDICTS = 1 << 5,
    CAPABILITY_PARTY = 1 << 6,    // it knows MODE_PARTY and its messages, and MESSAGE_MEMBERS
    CAPABILITY_OWN_SETS = 1 << 7, // it knows the messages of set_transfer.h
    // A server that runs in lockstep, or a client that answers each snapshot with a turn's input.
    CAPABILITY_LOCKSTEP = 1 << 8,
    OWN_CAPABILITIES = CAPABILITY_NOT_SUPPORTED | CAPABILITY_LOCAL_PLAYERS |
                       CAPABILITY_ROOM_OPTIONS | CAPABILITY_SHORT_FRAGMENTS | CAPABILITY_PARTY |
                       CAPABILITY_OWN_SETS,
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
