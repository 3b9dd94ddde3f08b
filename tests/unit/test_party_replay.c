// Replays of a party, as a server records them and as a player does.
#include <stdlib.h>
#include <string.h>

#include "protocol/replay/replay_reader.h"
#include "tests/support/bot_party.h"
#include "tests/support/dice.h"
#include "tests/support/testing.h"

enum {
    BOARDS = 5,
    SECONDS_LIMIT = 30,
    MOST_FRAMES = (SECONDS_LIMIT + 5) * TICK_RATE / SNAPSHOT_INTERVAL,
    OWN = 1,
    WATCHED = 3,
    SWITCH_FRAME = 200, // when the player's view goes from the one to the other
};

typedef struct Sample {
    ReplayWriter writer;
    RoundWriter round;
    Writer out;
    uint8_t bytes[512 * 1024];
} Sample;

static struct {
    Tick tick;
    Party party;
    Scene scenes[BOARDS];
} frames[MOST_FRAMES];
static int frame_count;
static Sample by_server, by_player;
static const Entrant ENTRANTS[BOARDS] = {{0, "Bolt"}, {7, "Zoë"}, {8, "Ann"}};
static char error[REPLAY_ERROR_SIZE];

static void start(Sample *sample) {
    memset(sample, 0, sizeof *sample);
    sample->out = writer_make(sample->bytes, sizeof sample->bytes);
    ReplayHeader header = {.tick_rate = TICK_RATE, .seat = NO_SEAT, .mode = MODE_PARTY};
    replay_write_header(&sample->writer, &header, &sample->out);
}

static bool add_whole_frame(Sample *sample, int index) {
    RoundFrame frame = {&frames[index].party, ENTRANTS, .own = NO_BOARD};
    for (int board = 0; board < BOARDS; board++) {
        frame.scenes[board] = &frames[index].scenes[board];
    }
    return replay_write_round(&sample->writer, &sample->round, &frame, &sample->out);
}

static void add_player_s_frame(int index) {
    BoardSummary summaries[BOARDS];
    for (int board = 0; board < BOARDS; board++) {
        summaries[board] = board_summary(&frames[index].scenes[board]);
    }
    RoundFrame frame = {&frames[index].party, ENTRANTS, OWN, .summaries = summaries};
    int followed = index < SWITCH_FRAME ? OWN : WATCHED;
    frame.scenes[followed] = &frames[index].scenes[followed];
    replay_write_round(&by_player.writer, &by_player.round, &frame, &by_player.out);
}

static int record_samples(void **state) {
    (void)state;
    static BotParty round;
    bot_party_start(&round, BOARDS, 2, SECONDS_LIMIT);
    start(&by_server);
    start(&by_player);
    for (bool goes_on = true; goes_on; frame_count++) {
        for (int tick = 0; tick < SNAPSHOT_INTERVAL; tick++) {
            goes_on = bot_party_step(&round);
        }
        frames[frame_count].party = round.party;
        for (int board = 0; board < BOARDS; board++) {
            frames[frame_count].scenes[board] = *round.scenes[board];
            frames[frame_count].tick =
                fixed_max(frames[frame_count].tick, round.scenes[board]->tick);
        }
        add_whole_frame(&by_server, frame_count);
        add_player_s_frame(frame_count);
    }
    replay_write_end(&by_server.out);
    replay_write_end(&by_player.out);
    return by_server.out.overflowed;
}

static Replay *open_sample(const Sample *sample) {
    Replay *replay = replay_open(sample->bytes, sample->out.size, error);
    if (!replay) {
        fail_msg("%s", error);
    }
    return replay;
}

static void assert_shows_frame(Replay *replay, int index, int board) {
    const ReplayMoment *moment = replay_seek(replay, frames[index].tick);
    assert_true(moment->has_scene);
    assert_memory_equal(&moment->from, &frames[index].scenes[board], sizeof(Scene));
    const Party *party = &moment->round.party;
    assert_true(party_is_valid(party) && party->left == frames[index].party.left);
    const PartyPlayer *real = &frames[index].party.players[board];
    const PartyPlayer *shown = &party->players[board];
    assert_true(shown->place == real->place && shown->knockouts == real->knockouts &&
                shown->out_at == real->out_at && shown->out_by == real->out_by);
}

static void a_server_s_replay_follows_any_board_exactly(void **state) {
    (void)state;
    Replay *replay = open_sample(&by_server);
    const RoundBoards *boards = &replay_info(replay)->boards;
    assert_true(boards->count == BOARDS && boards->own == NO_BOARD);
    assert_string_equal(boards->names[1], "Zoë");
    assert_true(boards->is_bot[0] && !boards->is_bot[1]);
    Dice dice = {3};
    print_message("seed %d\n", (int)dice.state);
    for (int board = 0; board < BOARDS; board++) {
        replay_follow(replay, board);
        for (int seek = 0; seek < 100; seek++) {
            assert_shows_frame(replay, dice_between(&dice, 0, frame_count - 1), board);
        }
        assert_shows_frame(replay, frame_count - 1, board);
    }
    assert_true(party_is_over(&replay_seek(replay, INT32_MAX)->round.party));
    replay_close(replay);
}

static void a_player_s_replay_has_scenes_of_what_they_saw(void **state) {
    (void)state;
    Replay *replay = open_sample(&by_player);
    assert_int_equal(replay_info(replay)->boards.own, OWN);
    Tick later = frames[SWITCH_FRAME].tick + TICK_RATE;
    replay_follow(replay, OWN);
    assert_shows_frame(replay, SWITCH_FRAME - 1, OWN);
    assert_false(replay_seek(replay, later)->has_scene);
    replay_follow(replay, WATCHED);
    assert_false(replay_seek(replay, 0)->has_scene);
    assert_shows_frame(replay, SWITCH_FRAME, WATCHED);
    replay_close(replay);
}

static void every_board_s_summary_and_target_come_back(void **state) {
    (void)state;
    Replay *replay = open_sample(&by_player);
    int summaries = 0;
    for (int index = 0; index < frame_count; index++) {
        const RoundState *round = &replay_seek(replay, frames[index].tick)->round;
        for (int board = 0; board < BOARDS && round->summarised_at == frames[index].tick; board++) {
            BoardSummary real = board_summary(&frames[index].scenes[board]);
            BoardSummary shown = round_summary(round, board, frames[index].tick + SUMMARY_PERIOD);
            assert_memory_equal(&shown, &real, sizeof real);
            const PartyPlayer *player = &frames[index].party.players[board];
            assert_int_equal(round->party.players[board].target, player->target);
            assert_int_equal(round->party.players[board].rows_sent, player->rows_sent);
            summaries++;
        }
    }
    assert_true(summaries > 10 * TICK_RATE / SUMMARY_PERIOD * BOARDS);
    replay_close(replay);
}

static void a_frame_that_does_not_fit_leaves_only_a_gap(void **state) {
    (void)state;
    static Sample sample;
    start(&sample);
    for (int index = 0; index < 300; index++) {
        bool is_stalled = index < 2 || (index >= 100 && index < 250);
        sample.out.capacity = is_stalled ? sample.out.size + 20 : sizeof sample.bytes;
        assert_int_equal(add_whole_frame(&sample, index), !is_stalled);
    }
    Replay *replay = open_sample(&sample);
    assert_shows_frame(replay, 299, 0);
    replay_close(replay);
}

static void a_cut_file_plays_its_whole_frames(void **state) {
    (void)state;
    int most = 0;
    for (size_t size = 0; size < 2500; size += 7) {
        Replay *replay = replay_open(by_server.bytes, size, error);
        assert_true(replay || most == 0);
        if (replay) {
            assert_true(replay_info(replay)->is_cut && replay_info(replay)->scene_count >= most);
            most = replay_info(replay)->scene_count;
            assert_shows_frame(replay, most - 1, 0);
            replay_close(replay);
        }
    }
    assert_true(most > 2);
}

static void a_damaged_file_is_refused_or_stays_valid(void **state) {
    (void)state;
    static uint8_t bytes[4000];
    Dice dice = {9};
    print_message("seed %d\n", (int)dice.state);
    int refused = 0;
    for (int trial = 0; trial < 150; trial++) {
        memcpy(bytes, by_player.bytes, sizeof bytes);
        bytes[dice_between(&dice, 0, sizeof bytes - 1)] = (uint8_t)dice_between(&dice, 0, 255);
        Replay *replay = replay_open(bytes, sizeof bytes, error);
        refused += !replay;
        assert_true(!replay || party_is_valid(&replay_seek(replay, INT32_MAX)->round.party));
        replay_close(replay);
    }
    assert_true(refused > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_s_replay_follows_any_board_exactly),
        cmocka_unit_test(a_player_s_replay_has_scenes_of_what_they_saw),
        cmocka_unit_test(every_board_s_summary_and_target_come_back),
        cmocka_unit_test(a_frame_that_does_not_fit_leaves_only_a_gap),
        cmocka_unit_test(a_cut_file_plays_its_whole_frames),
        cmocka_unit_test(a_damaged_file_is_refused_or_stays_valid),
    };
    return cmocka_run_group_tests(tests, record_samples, NULL);
}
