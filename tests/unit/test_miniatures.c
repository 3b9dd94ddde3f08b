// A party's miniatures reach a client whole, in small messages, whatever is lost on the way.
#include "protocol/snapshot/miniatures.h"
#include "tests/support/dice.h"
#include "tests/support/testing.h"

#include <string.h>

typedef struct Pipe {
    Dice dice;
    Miniature boards[PARTY_BOARDS];
    MiniatureSender sender;
    PackedMiniature received[PARTY_BOARDS];
} Pipe;

static bool receive(const Writer *writer, PackedMiniature *boards, int count) {
    Unpacker unpacker;
    Reader fields;
    assert_true(!writer->overflowed && unpacker_init(&unpacker));
    assert_true(unpack_array(&unpacker, writer->bytes, writer->size, &(size_t){0}, &fields));
    assert_int_equal(read_int(&fields, 0, INT32_MAX), MESSAGE_MINIATURES);
    miniatures_read_header(&fields);
    bool valid = miniatures_read_body(&fields, boards, count);
    unpacker_destroy(&unpacker);
    return valid;
}

static uint8_t roll(Pipe *pipe, int most) {
    return (uint8_t)dice_between(&pipe->dice, 1, most);
}

// Every word gets a value other than 0, so that the board is as large as one can be.
static void scramble(Pipe *pipe, int board) {
    Miniature *miniature = &pipe->boards[board];
    BoardSummary *summary = &miniature->summary;
    for (int row = 0; row < PARTY_ROWS; row++) {
        summary->bricks[row] = (uint16_t)dice_between(&pipe->dice, 1, (1 << PARTY_COLS) - 1);
    }
    for (int ball = 0; ball < SUMMARY_BALLS; ball++) {
        summary->balls[ball].x = roll(pipe, SUMMARY_WIDTH);
        summary->balls[ball].y = roll(pipe, SUMMARY_HEIGHT);
    }
    summary->paddle_x = roll(pipe, SUMMARY_WIDTH);
    summary->paddle_half_width = roll(pipe, 30);
    summary->lives = roll(pipe, 9);
    summary->queued = roll(pipe, ROW_QUEUE_SIZE);
    summary->danger = roll(pipe, TOP_DANGER);
    summary->shifts = roll(pipe, UINT8_MAX);
    miniature->target = roll(pipe, PARTY_BOARDS) - 1;
    miniature->rows_sent = roll(pipe, UINT8_MAX);
    miniatures_set(&pipe->sender, board, miniature);
}

static void send_changes(Pipe *pipe, bool is_lost) {
    uint8_t bytes[MAX_MINIATURES_SIZE];
    Writer writer = writer_make(bytes, sizeof bytes);
    miniatures_write_changes(&pipe->sender, STREAM_NUMBERS - 1, MATCH_TICK_LIMIT, &writer);
    assert_false(writer.overflowed);
    assert_true(is_lost || receive(&writer, pipe->received, PARTY_BOARDS));
}

static int count_wrong(const Pipe *pipe) {
    int wrong = 0;
    for (int board = 0; board < PARTY_BOARDS; board++) {
        Miniature found = miniature_unpack(&pipe->received[board]);
        const Miniature *wanted = &pipe->boards[board];
        wrong += memcmp(&found.summary, &wanted->summary, sizeof found.summary) != 0 ||
                 found.target != wanted->target || found.rows_sent != wanted->rows_sent;
    }
    return wrong;
}

// With every change sent and repeated.
static void begin(Pipe *pipe) {
    *pipe = (Pipe){.dice = {1}, .sender.count = PARTY_BOARDS};
    for (int board = 0; board < PARTY_BOARDS; board++) {
        scramble(pipe, board);
    }
    for (int message = 0; message < 2 * PARTY_BOARDS; message++) {
        send_changes(pipe, false);
    }
    assert_int_equal(count_wrong(pipe), 0);
}

static void a_whole_message_needs_nothing_before_it(void **state) {
    (void)state;
    Pipe pipe;
    begin(&pipe);
    memset(pipe.received, 0xff, sizeof pipe.received);
    uint8_t bytes[MAX_SNAPSHOT_SIZE];
    Writer writer = writer_make(bytes, sizeof bytes);
    miniatures_write_whole(&pipe.sender, 1, 0, &writer);
    assert_true(receive(&writer, pipe.received, PARTY_BOARDS));
    assert_int_equal(count_wrong(&pipe), 0);
}

static void a_change_outlives_the_loss_of_one_message(void **state) {
    (void)state;
    Pipe pipe;
    begin(&pipe);
    for (int board = 0; board < PARTY_BOARDS; board += 2) {
        pipe.boards[board].summary.bricks[board % PARTY_ROWS] = 0;
        miniatures_set(&pipe.sender, board, &pipe.boards[board]);
    }
    send_changes(&pipe, true);
    assert_int_equal(count_wrong(&pipe), PARTY_BOARDS / 2);
    send_changes(&pipe, false);
    assert_int_equal(count_wrong(&pipe), 0);
}

static void a_long_loss_mends_by_itself(void **state) {
    (void)state;
    Pipe pipe;
    begin(&pipe);
    for (int board = 0; board < PARTY_BOARDS; board++) {
        scramble(&pipe, board);
    }
    for (int message = 0; message < 2 * PARTY_BOARDS; message++) {
        send_changes(&pipe, true);
    }
    assert_int_equal(count_wrong(&pipe), PARTY_BOARDS);
    for (int message = 0; message < PARTY_BOARDS; message++) {
        send_changes(&pipe, false);
    }
    assert_int_equal(count_wrong(&pipe), 0);
}

static void a_new_row_on_every_board_takes_three_messages(void **state) {
    (void)state;
    Pipe pipe;
    begin(&pipe);
    for (int board = 0; board < PARTY_BOARDS; board++) {
        BoardSummary *summary = &pipe.boards[board].summary;
        memmove(summary->bricks + 1, summary->bricks, (PARTY_ROWS - 1) * sizeof *summary->bricks);
        summary->shifts++;
        miniatures_set(&pipe.sender, board, &pipe.boards[board]);
    }
    for (int message = 0; message < 3; message++) {
        send_changes(&pipe, false);
    }
    assert_int_equal(count_wrong(&pipe), 0);
}

// The motion has the bytes of `moving` boards, and `mask` for the first eight.
static bool accepts(uint8_t mask, int moving, const char *entries, size_t entries_size) {
    uint8_t bytes[64];
    Writer writer = writer_make(bytes, sizeof bytes);
    write_array(&writer, 6);
    write_int(&writer, MESSAGE_MINIATURES);
    write_int(&writer, 1);
    write_int(&writer, 9);
    write_bool(&writer, false);
    write_bytes(&writer, (uint8_t[32]){mask}, 8 + (size_t)moving * MOTION_SIZE);
    write_bytes(&writer, entries, entries_size);
    return receive(&writer, (PackedMiniature[2]){0}, 2);
}

static void what_does_not_fit_the_round_is_refused(void **state) {
    (void)state;
    assert_true(accepts(3, 2, "\xfc\x01\x00\x07", 4));
    assert_true(accepts(3, 2, "\xfc\x01\xf0\x07", 4)); // a word of a later release
    assert_false(accepts(3, 1, "", 0));
    assert_false(accepts(1, 2, "", 0));
    assert_false(accepts(4, 1, "", 0));
    assert_false(accepts(3, 2, "\xfc\x02\x00\x07", 4)); // a third board
    assert_false(accepts(3, 2, "\x00\x07", 2));         // a word of no board
    assert_false(accepts(3, 2, "\xfc\x01\x00", 3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_message_needs_nothing_before_it),
        cmocka_unit_test(a_change_outlives_the_loss_of_one_message),
        cmocka_unit_test(a_long_loss_mends_by_itself),
        cmocka_unit_test(a_new_row_on_every_board_takes_three_messages),
        cmocka_unit_test(what_does_not_fit_the_round_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
