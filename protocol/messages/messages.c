#include "protocol/messages/messages.h"

#include "common/ai/brain.h"
#include "common/base/macros.h"
#include "protocol/messages/party_fields.h"
#include "protocol/transport/channel.h"

#include <assert.h>
#include <string.h>

#define SEAT_FIELD(Type, member) INT_FIELD(Type, member, NO_SEAT, WIRE_SEATS - 1)
#define PLACE_FIELD(Type, member) INT_FIELD(Type, member, 0, MAX_PLACE)
#define SCORE_FIELD(Type, member) INT_FIELD(Type, member, INT32_MIN, INT32_MAX)
#define LOCAL_PLAYER_FIELD(Type) INT_FIELD(Type, local_player, 0, MAX_LOCAL_PLAYERS - 1)
#define PAGE_FIELDS(Type, row)                                                                     \
    PLACE_FIELD(Type, first), PLACE_FIELD(Type, total), LIST_FIELD(Type, rows, count, row)

static_assert(SET_NAME_SIZE == 48 && LEVEL_TEXT_SIZE == 48 && ROOM_CODE_SIZE == 13,
              "the wire's limits on text do not follow the game's");
static_assert((int)MAX_SEATS <= WIRE_SEATS, "a message can name every seat");
static_assert((int)MAX_SET_LEVELS <= MAX_PLACE, "a message can name every level");

// The order of each table is the order on the wire: add to the end.

static const Schema NOTHING[] = {END_OF_FIELDS};
static const Schema ONE_FLAG[] = {BOOL_FIELD(MessageBody, flag), END_OF_FIELDS};
static const Schema ONE_NUMBER[] = {COUNT_FIELD(MessageBody, number), END_OF_FIELDS};
static const Schema ONE_MODE[] = {CODE_FIELD(MessageBody, number, MODE_COUNT), END_OF_FIELDS};
static const Schema ONE_TARGETING[] = {CODE_FIELD(MessageBody, number, TARGETING_COUNT),
                                       END_OF_FIELDS};
static const Schema ONE_TEXT[] = {TEXT_FIELD(MessageBody, text), END_OF_FIELDS};
static const Schema ONE_KEY[] = {BYTES_FIELD(MessageBody, key), END_OF_FIELDS};

static const Schema LOCAL_PLAYER[] = {
    BOOL_FIELD(LocalPlayer, present),
    TEXT_FIELD(LocalPlayer, name),
    BOOL_FIELD(LocalPlayer, bot_plays),
    END_OF_FIELDS,
};

static const Schema ONE_LOCAL_PLAYER = {SCHEMA_RECORD, .inner = LOCAL_PLAYER};
static const Schema LOCAL_PLAYERS[] = {ARRAY_FIELD(LocalPlayers, list, &ONE_LOCAL_PLAYER),
                                       END_OF_FIELDS};

static const Schema LOGIN[] = {
    TEXT_FIELD(Login, name),
    COUNT_FIELD(Login, rules_version),
    TEXT_FIELD(Login, password),
    COUNT_FIELD(Login, previous_id),
    COUNT_FIELD(Login, capabilities),
    ARRAY_FIELD(Login, players.list, &ONE_LOCAL_PLAYER),
    END_OF_FIELDS,
};

static const Schema TAKE_SEAT[] = {
    SEAT_FIELD(TakeSeat, seat),
    LOCAL_PLAYER_FIELD(TakeSeat),
    END_OF_FIELDS,
};

static const Schema QUEUE_REQUEST[] = {
    BOOL_FIELD(QueueRequest, queued),
    LOCAL_PLAYER_FIELD(QueueRequest),
    END_OF_FIELDS,
};

// clang-format off
#define SETTINGS_FIELDS(fewest_seats) \
    CODE_FIELD(RoomSettings, mode, MODE_COUNT), \
    INT_FIELD(RoomSettings, seats, fewest_seats, PARTY_BOARDS), \
    TEXT_FIELD(RoomSettings, set), \
    CODE_FIELD(RoomSettings, difficulty, DIFFICULTY_COUNT), \
    TEXT_FIELD(RoomSettings, paddle_rule), \
    INT_FIELD(RoomSettings, bots, 0, PARTY_BOARDS), \
    CODE_FIELD(RoomSettings, bot_strength, STRENGTH_COUNT), \
    BOOL_FIELD(RoomSettings, is_private), \
    PLACE_FIELD(RoomSettings, first_level), \
    CODE_FIELD(RoomSettings, run_kind, RUN_KIND_COUNT), \
    INT_FIELD(RoomSettings, day, 0, MAX_DAY), \
    COUNT_FIELD(RoomSettings, goals_to_win), \
    COUNT_FIELD(RoomSettings, duel_seconds), \
    INT_FIELD(RoomSettings, handicap, -100, 100), \
    COUNT_FIELD(RoomSettings, own_set)
// clang-format on

const Schema ROOM_SETTINGS_FIELDS[] = {SETTINGS_FIELDS(1), END_OF_FIELDS};
static const Schema OPTIONAL_SETTINGS[] = {SETTINGS_FIELDS(0), END_OF_FIELDS};

const Schema CHECKPOINT_FIELDS[] = {
    PLACE_FIELD(Checkpoint, level),
    INT_FIELD(Checkpoint, lives, 0, MAX_SAVED_LIVES),
    INT_FIELD(Checkpoint, score, 0, MAX_SAVED_SCORE),
    BYTES_FIELD(Checkpoint, run),
    INT_FIELD(Checkpoint, others_score, 0, MAX_SAVED_SCORE),
    INT_FIELD(Checkpoint, team_size, 0, WIRE_SEATS),
    END_OF_FIELDS,
};

static const Schema CREATE_ROOM[] = {
    RECORD_FIELD(CreateRoom, settings, ROOM_SETTINGS_FIELDS),
    BOOL_FIELD(CreateRoom, start_at_once),
    RECORD_FIELD(CreateRoom, checkpoint, CHECKPOINT_FIELDS),
    END_OF_FIELDS,
};

static const Schema JOIN_ROOM[] = {
    TEXT_FIELD(JoinRoom, code),
    BOOL_FIELD(JoinRoom, watch),
    END_OF_FIELDS,
};

static const Schema LIST_QUERY[] = {
    PLACE_FIELD(ListQuery, first),
    TEXT_FIELD(ListQuery, search),
    CODE_FIELD(ListQuery, mode, MODE_COUNT),
    END_OF_FIELDS,
};

static const Schema PREVIEW_QUERY[] = {
    TEXT_FIELD(PreviewQuery, set),
    PLACE_FIELD(PreviewQuery, index),
    END_OF_FIELDS,
};

static const Schema SCORE_QUERY[] = {
    CODE_FIELD(ScoreQuery, mode, MODE_COUNT),
    TEXT_FIELD(ScoreQuery, set),
    CODE_FIELD(ScoreQuery, difficulty, DIFFICULTY_COUNT),
    INT_FIELD(ScoreQuery, team_size, 0, WIRE_SEATS),
    COUNT_FIELD(ScoreQuery, rules_version),
    CODE_FIELD(ScoreQuery, run_kind, RUN_KIND_COUNT),
    INT_FIELD(ScoreQuery, day, 0, MAX_DAY),
    END_OF_FIELDS,
};

static const Schema BAN_REQUEST[] = {
    COUNT_FIELD(BanRequest, id),
    BOOL_FIELD(BanRequest, address_too),
    END_OF_FIELDS,
};

static const Schema WELCOME[] = {
    INT_FIELD(Welcome, id, 1, INT32_MAX), TEXT_FIELD(Welcome, server_name),
    TEXT_FIELD(Welcome, message),         TEXT_FIELD(Welcome, version),
    BOOL_FIELD(Welcome, is_admin),        BOOL_FIELD(Welcome, seat_kept),
    COUNT_FIELD(Welcome, capabilities),   END_OF_FIELDS,
};

static const Schema MEMBER[] = {
    COUNT_FIELD(MemberInfo, id),
    TEXT_FIELD(MemberInfo, name),
    CODE_FIELD(MemberInfo, kind, MEMBER_KIND_COUNT),
    SEAT_FIELD(MemberInfo, seat),
    BOOL_FIELD(MemberInfo, ready),
    INT_FIELD(MemberInfo, ping_ms, 0, MAX_PING_MS),
    LOCAL_PLAYER_FIELD(MemberInfo),
    COUNT_FIELD(MemberInfo, shares_with),
    PLACE_FIELD(MemberInfo, queue_place),
    INT_FIELD(MemberInfo, wins, 0, MAX_WINS),
    END_OF_FIELDS,
};

static const Schema ROOM[] = {
    TEXT_FIELD(RoomState, code),
    RECORD_FIELD(RoomState, settings, ROOM_SETTINGS_FIELDS),
    CODE_FIELD(RoomState, stage, ROOM_STAGE_COUNT),
    COUNT_FIELD(RoomState, owner),
    BOOL_FIELD(RoomState, paused),
    LIST_FIELD(RoomState, members, member_count, MEMBER),
    PLACE_FIELD(RoomState, level),
    PLACE_FIELD(RoomState, level_count),
    TEXT_FIELD(RoomState, level_title),
    TEXT_FIELD(RoomState, level_author),
    RECORD_FIELD(RoomState, checkpoint, CHECKPOINT_FIELDS),
    COUNT_FIELD(RoomState, countdown),
    BOOL_FIELD(RoomState, draining),
    END_OF_FIELDS,
};

static const Schema MEMBER_CHANGE[] = {
    INT_FIELD(MemberChange, index, 0, ROOM_MEMBERS - 1),
    RECORD_FIELD(MemberChange, member, MEMBER),
    END_OF_FIELDS,
};

static const Schema ONE_COUNT = {SCHEMA_INT, .highest = INT32_MAX};

static const Schema MEMBERS[] = {
    {SCHEMA_LIST, SCHEMA_ELEMENTS(MemberChanges, gone),
     .count_offset = offsetof(MemberChanges, gone_count), .inner = &ONE_COUNT},
    LIST_FIELD(MemberChanges, rows, row_count, MEMBER_CHANGE),
    INT_FIELD(MemberChanges, member_count, 0, ROOM_MEMBERS),
    END_OF_FIELDS,
};

static const Schema FIELD[] = {
    INT_FIELD(Field, cols, 1, SCENE_CELLS),
    INT_FIELD(Field, rows, 1, SCENE_CELLS),
    INT_FIELD(Field, cell_width, FIXED(1), FIXED(1024)),
    INT_FIELD(Field, cell_height, FIXED(1), FIXED(1024)),
    END_OF_FIELDS,
};

static const Schema STREAM[] = {
    INT_FIELD(StreamStart, info.number, 0, STREAM_NUMBERS - 1),
    SEAT_FIELD(StreamStart, info.seat),
    COUNT_FIELD(StreamStart, info.rules_version),
    INT_FIELD(StreamStart, info.tick_rate, 1, MAX_TICK_RATE),
    INT_FIELD(StreamStart, info.tick, 0, MAX_TICK),
    RECORD_FIELD(StreamStart, info.field, FIELD),
    COUNT_FIELD(StreamStart, match),
    INT_FIELD(StreamStart, info.other_seats, 0, (1 << WIRE_SEATS) - 1),
    INT_FIELD(StreamStart, board, 0, PARTY_BOARDS - 1),
    BOOL_FIELD(StreamStart, info.watcher_has_rules),
    END_OF_FIELDS,
};

static const Schema RESULT_ROW[] = {
    TEXT_FIELD(ResultRow, name),
    COUNT_FIELD(ResultRow, id),
    INT_FIELD(ResultRow, seat, 0, WIRE_SEATS - 1),
    CODE_FIELD(ResultRow, side, SIDE_COUNT),
    SCORE_FIELD(ResultRow, score),
    COUNT_FIELD(ResultRow, best_combo),
    COUNT_FIELD(ResultRow, returns),
    COUNT_FIELD(ResultRow, misses),
    COUNT_FIELD(ResultRow, bricks),
    COUNT_FIELD(ResultRow, catches),
    COUNT_FIELD(ResultRow, rank),
    COUNT_FIELD(ResultRow, best),
    END_OF_FIELDS,
};

const Schema RESULTS_FIELDS[] = {
    CODE_FIELD(Results, mode, MODE_COUNT),
    CODE_FIELD(Results, outcome, OUTCOME_DRAW + 1),
    ARRAY_FIELD(Results, goals, &ONE_COUNT),
    COUNT_FIELD(Results, levels_cleared),
    COUNT_FIELD(Results, seconds),
    CODE_FIELD(Results, saving, SAVING_COUNT),
    LIST_FIELD(Results, rows, count, RESULT_ROW),
    RECORD_FIELD(Results, settings, OPTIONAL_SETTINGS),
    TEXT_FIELD(Results, level_title),
    COUNT_FIELD(Results, ranked_score),
    END_OF_FIELDS,
};

static const Schema NOTICE[] = {
    CODE_FIELD(Notice, kind, NOTICE_KIND_COUNT),
    TEXT_FIELD(Notice, text),
    LOCAL_PLAYER_FIELD(Notice),
    END_OF_FIELDS,
};

static const Schema CHAT[] = {
    COUNT_FIELD(ChatLine, from),
    TEXT_FIELD(ChatLine, name),
    TEXT_FIELD(ChatLine, text),
    END_OF_FIELDS,
};

static const Schema ROOM_SUMMARY[] = {
    TEXT_FIELD(RoomSummary, code),
    TEXT_FIELD(RoomSummary, owner),
    CODE_FIELD(RoomSummary, mode, MODE_COUNT),
    TEXT_FIELD(RoomSummary, set),
    CODE_FIELD(RoomSummary, difficulty, DIFFICULTY_COUNT),
    CODE_FIELD(RoomSummary, stage, ROOM_STAGE_COUNT),
    PLACE_FIELD(RoomSummary, seats),
    PLACE_FIELD(RoomSummary, players),
    PLACE_FIELD(RoomSummary, watchers),
    END_OF_FIELDS,
};

static const Schema SET_SUMMARY[] = {
    TEXT_FIELD(SetSummary, name),
    CODE_FIELD(SetSummary, mode, MODE_COUNT),
    PLACE_FIELD(SetSummary, level_count),
    END_OF_FIELDS,
};

static const Schema BRICK_ROW = {SCHEMA_TEXT, .size = LEVEL_COLS + 1};

static const Schema PREVIEW[] = {
    TEXT_FIELD(Preview, set),
    PLACE_FIELD(Preview, index),
    PLACE_FIELD(Preview, level_count),
    TEXT_FIELD(Preview, level.title),
    TEXT_FIELD(Preview, level.author),
    ARRAY_FIELD(Preview, level.bricks, &BRICK_ROW),
    END_OF_FIELDS,
};

static const Schema SCORE_ROW[] = {
    TEXT_FIELD(ScoreRow, names),
    SCORE_FIELD(ScoreRow, score),
    COUNT_FIELD(ScoreRow, levels_cleared),
    END_OF_FIELDS,
};

static const Schema SCORES[] = {
    RECORD_FIELD(ScoreTable, query, SCORE_QUERY),
    BOOL_FIELD(ScoreTable, available),
    LIST_FIELD(ScoreTable, rows, count, SCORE_ROW),
    END_OF_FIELDS,
};

const Schema IDENTITY_FIELDS[] = {
    COUNT_FIELD(Identity, id),      TEXT_FIELD(Identity, name),   BYTES_FIELD(Identity, key),
    BOOL_FIELD(Identity, has_left), LOCAL_PLAYER_FIELD(Identity), END_OF_FIELDS,
};

static const Schema BAN_SUMMARY[] = {
    BYTES_FIELD(BanSummary, key),
    TEXT_FIELD(BanSummary, name),
    BOOL_FIELD(BanSummary, has_address),
    END_OF_FIELDS,
};

static const Schema STATUS[] = {
    TEXT_FIELD(ServerStatus, name),
    TEXT_FIELD(ServerStatus, version),
    COUNT_FIELD(ServerStatus, players),
    COUNT_FIELD(ServerStatus, max_players),
    COUNT_FIELD(ServerStatus, matches),
    BOOL_FIELD(ServerStatus, needs_password),
    BOOL_FIELD(ServerStatus, accepting),
    BOOL_FIELD(ServerStatus, healthy),
    END_OF_FIELDS,
};

static const Schema LOBBY_SUMMARY[] = {
    COUNT_FIELD(LobbySummary, online),
    ARRAY_FIELD(LobbySummary, playing, &ONE_COUNT),
    COUNT_FIELD(LobbySummary, watching),
    COUNT_FIELD(LobbySummary, waiting),
    END_OF_FIELDS,
};

static const Schema ROOMS[] = {PAGE_FIELDS(RoomList, ROOM_SUMMARY),
                               RECORD_FIELD(RoomList, lobby, LOBBY_SUMMARY), END_OF_FIELDS};
static const Schema SETS[] = {PAGE_FIELDS(SetList, SET_SUMMARY), END_OF_FIELDS};
static const Schema PEOPLE[] = {PAGE_FIELDS(IdentityList, IDENTITY_FIELDS), END_OF_FIELDS};
static const Schema BANS[] = {PAGE_FIELDS(BanList, BAN_SUMMARY), END_OF_FIELDS};

// A field takes about a byte more on the wire than in its struct. The rest is for the page's own.
#define PAGE_FITS(rows, Row, fields)                                                               \
    ((rows) * (sizeof(Row) + COUNT_OF(fields)) + 256 <= MAX_RELIABLE_SIZE)
static_assert(PAGE_FITS(ROOM_PAGE, RoomSummary, ROOM_SUMMARY), "a page of rooms is one message");
static_assert(PAGE_FITS(SET_PAGE, SetSummary, SET_SUMMARY), "a page of sets is one message");
static_assert(PAGE_FITS(IDENTITY_PAGE, Identity, IDENTITY_FIELDS), "so is a page of people");
static_assert(PAGE_FITS(IDENTITY_PAGE, BanSummary, BAN_SUMMARY), "so is a page of bans");

typedef struct MessageKind {
    const Schema *fields;
    size_t body_size;
} MessageKind;

#define BODY(member) sizeof SCHEMA_MEMBER(MessageBody, member)

static const MessageKind MESSAGES[MESSAGE_TYPE_COUNT] = {
    [MESSAGE_LOGIN] = {LOGIN, BODY(login)},
    [MESSAGE_QUICK_PLAY] = {ONE_MODE, BODY(number)},
    [MESSAGE_CREATE_ROOM] = {CREATE_ROOM, BODY(create)},
    [MESSAGE_JOIN_ROOM] = {JOIN_ROOM, BODY(join)},
    [MESSAGE_LEAVE_ROOM] = {NOTHING, 0},
    [MESSAGE_READY] = {ONE_FLAG, BODY(flag)},
    [MESSAGE_TAKE_SEAT] = {TAKE_SEAT, BODY(take_seat)},
    [MESSAGE_PAUSE] = {ONE_FLAG, BODY(flag)},
    [MESSAGE_SAY] = {ONE_TEXT, BODY(text)},
    [MESSAGE_CONFIGURE] = {ROOM_SETTINGS_FIELDS, BODY(settings)},
    [MESSAGE_START] = {NOTHING, 0},
    [MESSAGE_REMOVE] = {ONE_NUMBER, BODY(number)},
    [MESSAGE_ASK_ROOMS] = {LIST_QUERY, BODY(list_query)},
    [MESSAGE_ASK_SETS] = {LIST_QUERY, BODY(list_query)},
    [MESSAGE_ASK_PREVIEW] = {PREVIEW_QUERY, BODY(preview_query)},
    [MESSAGE_ASK_SCORES] = {SCORE_QUERY, BODY(score_query)},
    [MESSAGE_ASK_PEOPLE] = {LIST_QUERY, BODY(list_query)},
    [MESSAGE_ASK_BANS] = {LIST_QUERY, BODY(list_query)},
    [MESSAGE_KICK] = {ONE_NUMBER, BODY(number)},
    [MESSAGE_BAN] = {BAN_REQUEST, BODY(ban)},
    [MESSAGE_UNBAN] = {ONE_KEY, BODY(key)},
    [MESSAGE_ANNOUNCE] = {ONE_TEXT, BODY(text)},
    [MESSAGE_RETURN] = {JOIN_ROOM, BODY(join)},
    [MESSAGE_LOCAL_PLAYERS] = {LOCAL_PLAYERS, BODY(players)},
    [MESSAGE_QUEUE] = {QUEUE_REQUEST, BODY(queue)},
    [MESSAGE_END_MATCH] = {NOTHING, 0},

    [MESSAGE_WELCOME] = {WELCOME, BODY(welcome)},
    [MESSAGE_ROOM] = {ROOM, BODY(room)},
    [MESSAGE_STREAM] = {STREAM, BODY(stream)},
    [MESSAGE_RESULTS] = {RESULTS_FIELDS, BODY(results)},
    [MESSAGE_DENIED] = {NOTICE, BODY(notice)},
    [MESSAGE_LEFT_ROOM] = {NOTHING, 0},
    [MESSAGE_NOTICE] = {NOTICE, BODY(notice)},
    [MESSAGE_CHAT] = {CHAT, BODY(chat)},
    [MESSAGE_ROOMS] = {ROOMS, BODY(rooms)},
    [MESSAGE_SETS] = {SETS, BODY(sets)},
    [MESSAGE_PREVIEW] = {PREVIEW, BODY(preview)},
    [MESSAGE_SCORES] = {SCORES, BODY(scores)},
    [MESSAGE_PEOPLE] = {PEOPLE, BODY(people)},
    [MESSAGE_BANS] = {BANS, BODY(bans)},
    [MESSAGE_STATUS] = {STATUS, BODY(status)},
    [MESSAGE_NOT_SUPPORTED] = {ONE_NUMBER, BODY(number)},

    [MESSAGE_TARGETING] = {ONE_TARGETING, BODY(number)},
    [MESSAGE_WATCH_BOARD] = {ONE_NUMBER, BODY(number)},
    [MESSAGE_MEMBERS] = {MEMBERS, BODY(members)},
    [MESSAGE_ROUND] = {ROUND_FIELDS, BODY(round)},
    [MESSAGE_PLACES] = {PLACES_FIELDS, BODY(places)},
    [MESSAGE_STANDINGS] = {STANDINGS_FIELDS, BODY(standings)},

    [MESSAGE_OFFER_SET] = {SET_OFFER_FIELDS, BODY(set_offer)},
    [MESSAGE_UPLOAD_PART] = {UPLOAD_PART_FIELDS, BODY(set_part)},
    [MESSAGE_ASK_SET_PART] = {SET_PART_QUERY_FIELDS, BODY(set_part_query)},
    [MESSAGE_UPLOAD_STATUS] = {UPLOAD_STATUS_FIELDS, BODY(upload_status)},
    [MESSAGE_SET_PART] = {SET_PART_FIELDS, BODY(set_part)},
};

void message_write(Writer *writer, MessageType type, const void *body) {
    assert(type < MESSAGE_TYPE_COUNT && MESSAGES[type].fields);
    const Schema *fields = MESSAGES[type].fields;
    write_array(writer, 1 + schema_length(fields));
    write_int(writer, type);
    schema_write(writer, fields, body);
}

int message_read_type(Reader *fields) {
    return (int)read_int(fields, 0, INT32_MAX);
}

bool message_read_body(Reader *fields, int type, MessageBody *body) {
    if (type < 0 || type >= MESSAGE_TYPE_COUNT || !MESSAGES[type].fields) {
        return false;
    }
    memset(body, 0, MESSAGES[type].body_size);
    schema_read(fields, MESSAGES[type].fields, body);
    return reader_ok(fields);
}
