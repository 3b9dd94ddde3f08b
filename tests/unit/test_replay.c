// The replay format, and the store that writes it to disk.
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utime.h>

#include "common/base/macros.h"
#include "protocol/io/replay_folder.h"
#include "protocol/io/replay_store.h"
#include "protocol/replay/replay_reader.h"
#include "protocol/snapshot/scene_delta.h"
#include "tests/support/bot_match.h"
#include "tests/support/dice.h"
#include "tests/support/testing.h"
#include "tests/unit/scratch.h"

enum {
    SCENES = 600,
    RENAMED_AT = 400,
};

// Twenty seconds of four-player co-op, and its replay.
static struct {
    RoomState room;
    Scene scenes[SCENES];
    size_t ends[SCENES]; // of each scene's record
    uint8_t bytes[256 * 1024];
    size_t size;
} sample;

static char error[REPLAY_ERROR_SIZE];

static int record_sample(void **state) {
    (void)state;
    sample.room = (RoomState){.code = "SECRET",
                              .settings = {.set = "Voyage", .paddle_rule = "edge"},
                              .member_count = 2,
                              .members = {{.name = "Zoë", .seat = 2}, {.seat = NO_SEAT}}};
    static BotMatch match;
    WorldConfig config = world_config_default(MODE_COOP);
    config.occupied = 0xf;
    bot_match_start(&match, config, STRENGTH_STRONG, STRENGTH_MEDIUM);

    Writer out = writer_make(sample.bytes, sizeof sample.bytes);
    ReplayWriter writer;
    ReplayHeader header = replay_header_make(&sample.room, 1700000000, TICK_RATE, 2);
    replay_write_header(&writer, &header, &out);
    for (int i = 0; i < SCENES; i++) {
        for (int tick = 0; tick < SNAPSHOT_INTERVAL; tick++) {
            bot_match_step(&match);
        }
        header.captions.kinds[2] = i < RENAMED_AT ? MEMBER_HUMAN : MEMBER_AWAY;
        sample.scenes[i] = match.world.scene;
        replay_write_scene(&writer, &header.captions, &sample.scenes[i], &out);
        sample.ends[i] = out.size;
    }
    replay_write_end(&out);
    sample.size = out.size;
    return out.overflowed;
}

static void assert_holds_scenes(const uint8_t *bytes, size_t size, int count, bool is_cut) {
    Replay *replay = replay_open(bytes, size, error);
    assert_non_null(replay);
    assert_int_equal(replay_info(replay)->scene_count, count);
    assert_int_equal(replay_info(replay)->is_cut, is_cut);
    for (int i = 0; i < count; i++) {
        const Scene *scene = &sample.scenes[i];
        assert_memory_equal(&replay_seek(replay, scene->tick)->from, scene, sizeof *scene);
    }
    replay_close(replay);
}

static void assert_refused(const uint8_t *bytes, size_t size, const char *cause) {
    assert_null(replay_open(bytes, size, error));
    if (!strstr(error, cause)) {
        fail_msg("\"%s\" does not say \"%s\"", error, cause);
    }
}

static void every_scene_comes_back(void **state) {
    (void)state;
    assert_holds_scenes(sample.bytes, sample.size, SCENES, false);
    for (size_t i = 0; i + strlen("SECRET") <= sample.size; i++) {
        assert_memory_not_equal(sample.bytes + i, "SECRET", strlen("SECRET"));
    }
}

static void seeking_works_in_any_order(void **state) {
    (void)state;
    Dice dice = {6};
    print_message("seed %d\n", (int)dice.state);
    Replay *replay = replay_open(sample.bytes, sample.size, error);
    for (int round = 0; round < 500; round++) {
        int i = dice_between(&dice, 0, SCENES - 2);
        const ReplayMoment *moment = replay_seek(replay, sample.scenes[i].tick + round % 2);
        assert_memory_equal(&moment->from, &sample.scenes[i], sizeof(Scene));
        assert_memory_equal(&moment->to, &sample.scenes[i + 1], sizeof(Scene));
        assert_string_equal(moment->captions.names[2], "Zoë");
        assert_int_equal(moment->captions.kinds[2], i < RENAMED_AT ? MEMBER_HUMAN : MEMBER_AWAY);
    }
    assert_int_equal(replay_seek(replay, INT32_MAX)->from.tick, sample.scenes[SCENES - 1].tick);
    assert_int_equal(replay_seek(replay, INT32_MIN)->from.tick, sample.scenes[0].tick);
    replay_close(replay);
}

static void a_cut_file_plays_up_to_the_cut(void **state) {
    (void)state;
    static uint8_t padded[64 * 1024];
    int whole = 0;
    for (size_t size = 0; size < sample.ends[8]; size++) {
        whole += size == sample.ends[whole];
        if (whole == 0) {
            assert_null(replay_open(sample.bytes, size, error));
        } else {
            assert_holds_scenes(sample.bytes, size, whole, true);
        }
    }
    memcpy(padded, sample.bytes, sample.ends[7] + 2);
    assert_holds_scenes(padded, sizeof padded, 8, true);
    assert_holds_scenes(sample.bytes, sample.size - 1, SCENES, true);
}

static void any_other_file_is_refused_with_a_cause(void **state) {
    (void)state;
    static uint8_t copy[sizeof sample.bytes];
    assert_refused(copy, 0, "empty");
    assert_refused((const uint8_t *)"Version: 1.00\nLevel:\n", 21, "not a Breakout replay");
    assert_refused(sample.bytes, 30, "header is cut off");

    memcpy(copy, sample.bytes, sample.size);
    copy[2 + strlen(REPLAY_MAGIC)] = PARTY_REPLAY_VERSION + 1;
    assert_refused(copy, sample.size, "needs a newer");

    for (size_t at = sample.ends[200] - 5; at < sample.ends[200]; at++) {
        memcpy(copy, sample.bytes, sample.size);
        copy[at] ^= 0x10;
        assert_refused(copy, sample.size, "damaged at byte");
    }
}

static void records_from_a_later_release_are_skipped(void **state) {
    (void)state;
    static uint8_t copy[sizeof sample.bytes];
    size_t split = sample.ends[10];
    memcpy(copy, sample.bytes, split);
    Writer out = {copy, sizeof copy, split, false};
    write_array(&out, 2);
    write_int(&out, 99);
    write_text(&out, "something new");
    memcpy(copy + out.size, sample.bytes + split, sample.size - split);
    assert_holds_scenes(copy, out.size + sample.size - split, SCENES, false);
}

static void a_scene_that_does_not_fit_is_left_out_whole(void **state) {
    (void)state;
    uint8_t bytes[MAX_REPLAY_RECORD];
    Writer out = writer_make(bytes, sizeof bytes);
    ReplayWriter writer;
    ReplayHeader header = replay_header_make(&sample.room, 0, TICK_RATE, NO_SEAT);
    replay_write_header(&writer, &header, &out);
    assert_true(replay_write_scene(&writer, &header.captions, &sample.scenes[0], &out));
    assert_false(replay_write_scene(&writer, &header.captions, &sample.scenes[0], &out));
    out.capacity = out.size + 8;
    assert_false(replay_write_scene(&writer, &header.captions, &sample.scenes[200], &out));
    out.capacity = sizeof bytes;
    assert_true(replay_write_scene(&writer, &header.captions, &sample.scenes[1], &out));
    assert_holds_scenes(bytes, out.size, 2, true);
}

// The file was recorded by release 1.0.0. It is never made again.
static void the_first_format_still_plays(void **state) {
    (void)state;
    FileContents file;
    assert_int_equal(file_read(FIXTURES "/duel-v1.replay", MAX_REPLAY_SIZE, &file), 0);
    Replay *replay = replay_open(file.bytes, file.size, error);
    assert_non_null(replay);
    const ReplayInfo *info = replay_info(replay);
    assert_int_equal(info->header.mode, MODE_DUEL);
    assert_string_equal(info->header.set, "Arenas");
    assert_string_equal(info->header.captions.names[0], "Robot 1");
    assert_false(info->is_cut);
    assert_int_equal(info->scene_count, 419);
    const Scene *last = &replay_seek(replay, info->last)->from;
    assert_int_equal(last->tick, 838);
    assert_int_equal(last->players[1].x, 28262400);
    assert_int_equal(last->players[1].returns, 5);
    assert_int_equal(last->balls[0].body.position.y, 19170481);
    replay_close(replay);
    free(file.bytes);
}

static void store_match(const char *folder, ReplayLimits limits, int scenes) {
    ReplayStore *store;
    assert_int_equal(replay_store_open(folder, limits, &store), 0);
    Recording *recording = recording_start(store, &sample.room, TICK_RATE, NO_SEAT);
    for (int i = 0; i < scenes; i++) {
        recording_add(recording, &sample.room, &sample.scenes[i]);
    }
    recording_finish(recording);
    replay_store_close(store);
}

static void assert_folder_holds(const char *folder, const int *scene_counts, int count) {
    ReplayFiles list = replay_folder_list(folder);
    assert_int_equal(list.count, count);
    for (int i = 0; i < count; i++) {
        char path[MAX_PATH_BYTES];
        FileContents file;
        file_join(path, folder, list.files[i].name);
        assert_int_equal(file_read(path, MAX_REPLAY_SIZE, &file), 0);
        assert_holds_scenes(file.bytes, file.size, scene_counts[i], false);
        free(file.bytes);
    }
    free(list.files);
}

static void the_store_deletes_only_its_own_oldest_files(void **state) {
    const char *folder = scratch_path(state, ".");
    char kept[MAX_PATH_BYTES];
    file_join(kept, folder, "0-best-match.replay");
    assert_int_equal(file_append(kept, sample.bytes, sample.size, true), 0);

    const ReplayLimits by_count = {UINT32_MAX, 3};
    const int lengths[] = {100, 101, 102, 0, 103};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        store_match(folder, by_count, lengths[i]);
    }
    assert_folder_holds(folder, (const int[]){101, 102, 103}, 3);

    store_match(folder, (ReplayLimits){sample.ends[104] * 5 / 2, 100}, 104);
    assert_folder_holds(folder, (const int[]){103, 104}, 2);

    store_match(folder, (ReplayLimits){sample.ends[100], 100}, 300);
    assert_folder_holds(folder, NULL, 0);
    assert_true(file_exists(kept));

    ReplayStore *store;
    assert_int_equal(replay_store_open(kept, by_count, &store), UV_ENOTDIR);
}

#define PAST "20010101-000000-000-00000001.replay"
#define FUTURE "20990101-000000-000-00000002.replay"

static const ReplayLimits TWO_FILES = {UINT32_MAX, 2};

// It has no end record. With an `order` of 0 it has no marker either.
static void put_replay(const char *folder, const char *name, uint64_t order, time_t written) {
    char path[MAX_PATH_BYTES];
    file_join(path, folder, name);
    assert_int_equal(file_append(path, sample.bytes, sample.ends[9], true), 0);
    assert_int_equal(utime(path, &(struct utimbuf){written, written}), 0);
    assert_int_equal(order ? replay_folder_mark(folder, name, order) : 0, 0);
}

static bool holds(const char *folder, const char *name) {
    char path[MAX_PATH_BYTES];
    return file_join(path, folder, name) == 0 && file_exists(path);
}

static void store_three_matches(const char *folder) {
    for (int scenes = 100; scenes <= 102; scenes++) {
        store_match(folder, TWO_FILES, scenes);
    }
}

static void copies_are_listed_but_neither_counted_nor_deleted(void **state) {
    const char *folder = scratch_path(state, ".");
    char path[MAX_PATH_BYTES];
    file_join(path, folder, PAST);
    assert_int_equal(file_append(path, sample.bytes, sample.size, true), 0);
    file_join(path, folder, FUTURE);
    assert_int_equal(file_append(path, sample.bytes, sample.size, true), 0);
    store_three_matches(folder);
    assert_folder_holds(folder, (const int[]){SCENES, SCENES, 101, 102}, 4);
}

static void recordings_made_with_the_clock_ahead_go_first(void **state) {
    const char *folder = scratch_path(state, ".");
    time_t next_year = time(NULL) + (time_t)365 * 24 * 3600;
    put_replay(folder, FUTURE, (uint64_t)next_year * 1000000, next_year);
    store_three_matches(folder);
    assert_folder_holds(folder, (const int[]){101, 102}, 2);
}

static void a_file_that_was_taken_out_and_put_back_is_kept(void **state) {
    const char *folder = scratch_path(state, ".");
    assert_int_equal(replay_folder_mark(folder, PAST, 1), 0);
    store_match(folder, TWO_FILES, 99);
    put_replay(folder, PAST, 0, 0);
    store_three_matches(folder);
    assert_true(holds(folder, PAST));
}

static void what_another_process_is_recording_is_not_deleted(void **state) {
    const char *folder = scratch_path(state, ".");
    put_replay(folder, PAST, 1, 0); // left by a crash
    put_replay(folder, FUTURE, 2, 0);
    replay_folder_touch(folder, FUTURE);
    store_three_matches(folder);
    assert_false(holds(folder, PAST));
    assert_true(holds(folder, FUTURE));
}

static void a_damaged_marker_costs_no_file(void **state) {
    const char *folder = scratch_path(state, ".");
    put_replay(folder, PAST, 0, 0);
    store_match(folder, TWO_FILES, 99);
    Dice dice = {7};
    for (int i = 0; i < 500; i++) {
        char marker[] = ".recorded-v1/" PAST ".12345";
        int32_t place = dice_between(&dice, sizeof ".recorded-v1/", sizeof marker - 2);
        marker[place] = (char)dice_between(&dice, 'z', 255);
        if (place < (int32_t)sizeof marker - 7 && i % 4 == 0) {
            marker[place] = '\0';
        }
        char path[MAX_PATH_BYTES];
        file_join(path, folder, marker);
        file_append(path, "", 0, true);
    }
    store_three_matches(folder);
    assert_true(holds(folder, PAST));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_comes_back),
        cmocka_unit_test(seeking_works_in_any_order),
        cmocka_unit_test(a_cut_file_plays_up_to_the_cut),
        cmocka_unit_test(any_other_file_is_refused_with_a_cause),
        cmocka_unit_test(records_from_a_later_release_are_skipped),
        cmocka_unit_test(a_scene_that_does_not_fit_is_left_out_whole),
        cmocka_unit_test(the_first_format_still_plays),
        scratch_test(the_store_deletes_only_its_own_oldest_files),
        scratch_test(copies_are_listed_but_neither_counted_nor_deleted),
        scratch_test(recordings_made_with_the_clock_ahead_go_first),
        scratch_test(a_file_that_was_taken_out_and_put_back_is_kept),
        scratch_test(a_damaged_marker_costs_no_file),
        scratch_test(what_another_process_is_recording_is_not_deleted),
    };
    return cmocka_run_group_tests(tests, record_sample, NULL);
}
