// The reliable messages keep the form that docs/messages.md gives, and read later ones safely.
#include "common/base/macros.h"
#include "protocol/messages/messages.h"
#include "protocol/transport/channel.h"
#include "tests/support/testing.h"

#include <string.h>

#define SETTINGS                                                                                   \
    { MODE_DUEL, 4, "Set", 2, "classic", 3, 1, true, 6, RUN_DAILY, 20000, 9, 120, -2, 77 }
#define SETTINGS_FIELDS "1, 4, 'Set', 2, 'classic', 3, 1, true, 6, 2, 20000, 9, 120, -2, 77"
#define PLAYERS                                                                                    \
    {                                                                                              \
        {                                                                                          \
            {true, "", false}, {                                                                   \
                true, "Ben", true                                                                  \
            }                                                                                      \
        }                                                                                          \
    }
#define PLAYERS_TEXT                                                                               \
    "[[true, '', false], [true, 'Ben', true], [false, '', false], [false, '', false]]"
#define KEY                                                                                        \
    { "0123456789abcdefghijklmnopqrstuv" }
#define KEY_TEXT "'0123456789abcdefghijklmnopqrstuv'"

// The first release's wire: these texts never change, except to grow at the end of an array.
static const struct {
    MessageType type;
    const void *body;
    const char *wire;
} EXAMPLES[] = {
    {MESSAGE_LOGIN, &(Login){"Ann", 1, "pw", 7, 5, PLAYERS},
     "[2, 'Ann', 1, 'pw', 7, 5, " PLAYERS_TEXT "]"},
    {MESSAGE_QUICK_PLAY, &(int32_t){MODE_DUEL}, "[3, 1]"},
    {MESSAGE_CREATE_ROOM, &(CreateRoom){SETTINGS, true, {5, 6, 7, {"run name"}, 8, 2}},
     "[4, [" SETTINGS_FIELDS "], true, [5, 6, 7, 'run name', 8, 2]]"},
    {MESSAGE_JOIN_ROOM, &(JoinRoom){"CODE", true}, "[5, 'CODE', true]"},
    {MESSAGE_LEAVE_ROOM, NULL, "[6]"},
    {MESSAGE_READY, &(bool){true}, "[7, true]"},
    {MESSAGE_TAKE_SEAT, &(TakeSeat){NO_SEAT, 2}, "[8, -1, 2]"},
    {MESSAGE_PAUSE, &(bool){true}, "[9, true]"},
    {MESSAGE_SAY, "hi", "[10, 'hi']"},
    {MESSAGE_CONFIGURE, &(RoomSettings)SETTINGS, "[11, " SETTINGS_FIELDS "]"},
    {MESSAGE_START, NULL, "[12]"},
    {MESSAGE_REMOVE, &(int32_t){7}, "[13, 7]"},
    {MESSAGE_ASK_ROOMS, &(ListQuery){.first = 64}, "[14, 64, '', 0]"},
    {MESSAGE_ASK_SETS, &(ListQuery){2, "se", MODE_DUEL}, "[15, 2, 'se', 1]"},
    {MESSAGE_ASK_PREVIEW, &(PreviewQuery){"Set", 3}, "[16, 'Set', 3]"},
    {MESSAGE_ASK_SCORES, &(ScoreQuery){MODE_DUEL, "Set", 2, 3, 1, RUN_DAILY, 20000},
     "[17, 1, 'Set', 2, 3, 1, 2, 20000]"},
    {MESSAGE_ASK_PEOPLE, &(ListQuery){.search = "an"}, "[18, 0, 'an', 0]"},
    {MESSAGE_ASK_BANS, &(ListQuery){.first = 1}, "[19, 1, '', 0]"},
    {MESSAGE_KICK, &(int32_t){7}, "[20, 7]"},
    {MESSAGE_BAN, &(BanRequest){7, true}, "[21, 7, true]"},
    {MESSAGE_UNBAN, &(PublicKey)KEY, "[22, " KEY_TEXT "]"},
    {MESSAGE_ANNOUNCE, "hi", "[23, 'hi']"},
    {MESSAGE_RETURN, &(JoinRoom){"CODE", false}, "[24, 'CODE', false]"},
    {MESSAGE_LOCAL_PLAYERS, &(LocalPlayers)PLAYERS, "[26, " PLAYERS_TEXT "]"},
    {MESSAGE_QUEUE, &(QueueRequest){true, 3}, "[27, true, 3]"},
    {MESSAGE_END_MATCH, NULL, "[28]"},

    {MESSAGE_WELCOME, &(Welcome){7, "Srv", "hi", "1.0", true, false, 5},
     "[32, 7, 'Srv', 'hi', '1.0', true, false, 5]"},
    {MESSAGE_NOT_SUPPORTED, &(int32_t){99}, "[47, 99]"},
    {MESSAGE_ROOM,
     &(RoomState){"CODE",
                  SETTINGS,
                  ROOM_PLAYING,
                  7,
                  true,
                  1,
                  {{7, "Ann", true, MEMBER_AWAY, 3, 40, 1, 6, 2, 9}},
                  4,
                  9,
                  "Title",
                  "Author",
                  {5, 6, 7, {"run name"}, 8, 2},
                  3,
                  true},
     "[33, 'CODE', [" SETTINGS_FIELDS
     "], 1, 7, true, [[7, 'Ann', 2, 3, true, 40, 1, 6, 2, 9]], 4, 9, 'Title', "
     "'Author', [5, 6, 7, 'run name', 8, 2], 3, true]"},
    {MESSAGE_STREAM,
     &(StreamStart){{5, 2, 1, 60, 99, {16, 24, FIXED(2), FIXED(1)}, 3, true}, 8, 63},
     "[34, 5, 2, 1, 60, 99, [16, 24, 131072, 65536], 8, 3, 63, true]"},
    {MESSAGE_TARGETING, &(int32_t){TARGET_WEAKEST}, "[48, 3]"},
    {MESSAGE_WATCH_BOARD, &(int32_t){63}, "[49, 63]"},
    {MESSAGE_MEMBERS,
     &(MemberChanges){2, {8, 9}, 1, {{3, {7, "Ann", true, MEMBER_AWAY, 3, 40, 1, 6, 2, 9}}}, 5},
     "[52, [8, 9], [[3, [7, 'Ann', 2, 3, true, 40, 1, 6, 2, 9]]], 5]"},
    {MESSAGE_ROUND, &(Round){4, 1, {{7, "Ann"}}, {1, {{0, 2, 3, 99, NO_BOARD}}}},
     "[53, 4, [[7, 'Ann']], [[0, 2, 3, 99, -1]]]"},
    {MESSAGE_PLACES, &(Places){1, {{5, 2, 3, 99, 6}}}, "[54, [[5, 2, 3, 99, 6]]]"},
    {MESSAGE_STANDINGS, &(Standings){900, 1, {{{7, "Ann"}, {1, 20, 3}, 4}}},
     "[55, 900, [[[7, 'Ann'], [1, 20, 3], 4]]]"},
    {MESSAGE_RESULTS,
     &(Results){MODE_DUEL,
                OUTCOME_TOP_WINS,
                {3, 5},
                4,
                90,
                SAVING_FAILED,
                1,
                {{"Ann", 7, 3, SIDE_TOP, 100, 11, 12, 13, 14, 15, 16, 17}},
                SETTINGS,
                "Title",
                18},
     "[35, 1, 2, [3, 5], 4, 90, 3, [['Ann', 7, 3, 1, 100, 11, 12, 13, 14, 15, 16, 17]], "
     "[" SETTINGS_FIELDS "], 'Title', 18]"},
    {MESSAGE_DENIED, &(Notice){NOTICE_UNKNOWN_ROOM, "no", 0}, "[36, 1, 'no', 0]"},
    {MESSAGE_LEFT_ROOM, NULL, "[37]"},
    {MESSAGE_NOTICE, &(Notice){NOTICE_SAT_OUT, "oh", 2}, "[38, 13, 'oh', 2]"},
    {MESSAGE_CHAT, &(ChatLine){7, "Ann", "hi"}, "[39, 7, 'Ann', 'hi']"},
    {MESSAGE_ROOMS,
     &(RoomList){2, 3, 1, {{"CODE", "Ann", MODE_DUEL, "Set", 0, 2, 4, 3, 5}}, {9, {4, 2}, 1, 2}},
     "[40, 2, 3, [['CODE', 'Ann', 1, 'Set', 0, 2, 4, 3, 5]], [9, [4, 2, 0], 1, 2]]"},
    {MESSAGE_SETS, &(SetList){2, 3, 1, {{"Set", MODE_DUEL, 8}}}, "[41, 2, 3, [['Set', 1, 8]]]"},
    {MESSAGE_PREVIEW, &(Preview){"Set", 2, 8, {"Title", "Author", {"a.b"}, {"hidden"}}},
     "[42, 'Set', 2, 8, 'Title', 'Author', ['a.b', '', '', '', '', '', '', '', '', '', '', '', '', "
     "'', '', '', '', '']]"},
    {MESSAGE_SCORES,
     &(ScoreTable){{MODE_COOP, "Set", 1, 2, 2, RUN_SHORT, 0}, true, 1, {{"Ann", 100, 4}}},
     "[43, [0, 'Set', 1, 2, 2, 1, 0], true, [['Ann', 100, 4]]]"},
    {MESSAGE_PEOPLE, &(IdentityList){2, 3, 1, {{7, "Ann", KEY, true, 0}}},
     "[44, 2, 3, [[7, 'Ann', " KEY_TEXT ", true, 0]]]"},
    {MESSAGE_BANS, &(BanList){2, 3, 1, {{KEY, "Eve", true}}},
     "[45, 2, 3, [[" KEY_TEXT ", 'Eve', true]]]"},
    {MESSAGE_STATUS, &(ServerStatus){"Srv", "1.0", 3, 9, 2, true, false, true},
     "[46, 'Srv', '1.0', 3, 9, 2, true, false, true]"},

    {MESSAGE_OFFER_SET, &(SetOffer){77, "Set", MODE_DUEL, 600}, "[64, 77, 'Set', 1, 600]"},
    {MESSAGE_UPLOAD_PART, &(SetPart){77, 8, 3, "abcd", {0}}, "[65, 77, 8, 'abc']"},
    {MESSAGE_ASK_SET_PART, &(SetPartQuery){77, 8, 3}, "[66, 77, 8, 3]"},
    {MESSAGE_UPLOAD_STATUS, &(UploadStatus){77, UPLOAD_ACCEPTED, 600, "no"},
     "[72, 77, 2, 600, 'no']"},
    {MESSAGE_SET_PART, &(SetPart){77, 8, 3, "abcd", {77, "Set", MODE_DUEL, 600}},
     "[73, 77, 8, 'abc', [77, 'Set', 1, 600]]"},
};

static void assert_written_as(MessageType type, const void *body, const char *wire,
                              Writer *writer) {
    message_write(writer, type, body);
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    assert_int_equal(msgpack_unpack_next(&unpacked, (char *)writer->bytes, writer->size, NULL),
                     MSGPACK_UNPACK_SUCCESS);
    char text[512];
    msgpack_object_print_buffer(text, sizeof text, unpacked.data);
    msgpack_unpacked_destroy(&unpacked);
    for (char *quote = text; (quote = strchr(quote, '"'));) {
        *quote = '\'';
    }
    assert_string_equal(text, wire);
}

static bool read_message(const void *bytes, size_t size, MessageBody *body) {
    Unpacker unpacker;
    assert_true(unpacker_init(&unpacker));
    Reader fields;
    bool valid = unpack_array(&unpacker, bytes, size, &(size_t){0}, &fields) &&
                 message_read_body(&fields, message_read_type(&fields), body);
    unpacker_destroy(&unpacker);
    return valid;
}

#define READ(body, ...)                                                                            \
    read_message((uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}), body)

static void every_message_has_its_documented_form_and_reads_back(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(EXAMPLES); i++) {
        uint8_t bytes[MAX_DATAGRAM];
        Writer writer = writer_make(bytes, sizeof bytes);
        assert_written_as(EXAMPLES[i].type, EXAMPLES[i].body, EXAMPLES[i].wire, &writer);
        MessageBody body;
        assert_true(read_message(bytes, writer.size, &body));
        writer = writer_make(bytes, sizeof bytes);
        assert_written_as(EXAMPLES[i].type, &body, EXAMPLES[i].wire, &writer);
    }
}

static void earlier_and_later_releases_are_understood(void **state) {
    (void)state;
    MessageBody body;
    memset(&body, 0xff, sizeof body);
    assert_true(READ(&body, 0x92, MESSAGE_LOGIN, 0xa1, 'A'));
    assert_true(body.login.name[0] == 'A' && body.login.previous_id == 0);
    assert_true(READ(&body, 0x94, MESSAGE_KICK, 7, 0xc0, 0x91, 1));
    assert_int_equal(body.number, 7);
    assert_true(READ(&body, 0x93, MESSAGE_NOTICE, 99, 0xa1, 'x'));
    assert_int_equal(body.notice.kind, NOTICE_OTHER);
}

static void wrong_types_ranges_and_missing_essentials_are_malformed(void **state) {
    (void)state;
    MessageBody body;
    assert_false(READ(&body, 0x92, MESSAGE_LOGIN, 5));
    assert_false(READ(&body, 0x92, MESSAGE_TAKE_SEAT, SCENE_PLAYERS));
    assert_false(READ(&body, 0x92, MESSAGE_KICK, 0xff));
    assert_false(READ(&body, 0x92, MESSAGE_UNBAN, 0xc4, 1, 0));
    assert_false(READ(&body, 0x91, MESSAGE_CREATE_ROOM));
    assert_false(READ(&body, 0x91, MESSAGE_STREAM));
}

static void the_longest_page_fits_in_a_reliable_message(void **state) {
    (void)state;
    static SetList list = {MAX_PLACE, MAX_PLACE, SET_PAGE, {{"", 0, 0}}};
    for (SetSummary *row = list.rows; row < list.rows + SET_PAGE; row++) {
        memset(row->name, 'x', sizeof row->name - 1);
        row->level_count = MAX_SET_LEVELS;
    }
    uint8_t bytes[MAX_RELIABLE_SIZE];
    Writer writer = writer_make(bytes, sizeof bytes);
    message_write(&writer, MESSAGE_SETS, &list);
    MessageBody body;
    assert_true(!writer.overflowed && read_message(bytes, writer.size, &body));
    assert_int_equal(body.sets.count, SET_PAGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_has_its_documented_form_and_reads_back),
        cmocka_unit_test(earlier_and_later_releases_are_understood),
        cmocka_unit_test(wrong_types_ranges_and_missing_essentials_are_malformed),
        cmocka_unit_test(the_longest_page_fits_in_a_reliable_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
