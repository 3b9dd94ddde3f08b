#include <stdio.h>

#include "protocol/snapshot/delta.h"
#include "protocol/snapshot/scene_delta.h"
#include "protocol/snapshot/stream.h"
#include "tests/support/dice.h"
#include "tests/support/testing.h"

enum {
    SEED = 19760
};

// Returns whether every row fitted.
static bool apply(const uint8_t *delta, size_t size, Scene *scene, Tick tick, bool expect_ok) {
    static uint8_t message[MAX_SNAPSHOT_SIZE] = {0x91};
    memcpy(message + 1, delta, size);
    Unpacker unpacker;
    Reader reader;
    assert_true(unpacker_init(&unpacker));
    assert_true(unpack_array(&unpacker, message, size + 1, &(size_t){0}, &reader));
    bool complete = scene_delta_read(&reader, scene, tick);
    assert_int_equal(reader_ok(&reader), expect_ok);
    unpacker_destroy(&unpacker);
    return complete;
}

static size_t round_trip(const Scene *base, const Scene *scene) {
    static uint8_t bytes[MAX_SNAPSHOT_SIZE];
    Writer out = writer_make(bytes, sizeof bytes);
    scene_delta_write(&out, base, scene, true);
    assert_false(out.overflowed);
    Scene decoded = *base;
    assert_true(apply(bytes, out.size, &decoded, scene->tick, true));
    assert_memory_equal(&decoded, scene, sizeof decoded);
    return out.size;
}

// Every word of a Scene takes part, so a member with no column fails here. The first round
// changes them all, which is the largest delta that there can be.
static void any_two_scenes_have_a_delta(void **state) {
    (void)state;
    printf("seed %d\n", SEED);
    Dice dice = {SEED};
    Scene base = {0};
    for (int round = 0; round < 300; round++) {
        Scene scene = base;
        double share = round == 0 ? 1 : dice_share(&dice) * dice_share(&dice);
        for (size_t offset = 0; offset < sizeof scene; offset += sizeof(uint32_t)) {
            if (dice_share(&dice) < share) {
                word_add(&scene, offset, (uint32_t)dice_roll(&dice));
            }
        }
        scene.tick = base.tick + dice_between(&dice, 1, 64);
        scene.balls[dice_between(&dice, 0, SCENE_BALLS - 1)] = (Ball){0};
        round_trip(&base, &scene);
        assert_int_not_equal(scene_checksum(&base), scene_checksum(&scene));
        base = scene;
    }
}

static void a_straight_flight_needs_no_bytes(void **state) {
    (void)state;
    Scene base = {.tick = 10, .balls[3].body = {7, {1000, 2000}, {33333, -44444}}};
    Scene scene = {.tick = 15, .balls[3].body = {7, {167665, -220220}, {33333, -44444}}};
    assert_int_equal(round_trip(&base, &scene), 1);
}

// Old clients and old replays depend on these bytes.
static void the_encoding_is_the_documented_one(void **state) {
    (void)state;
    Scene scene = {.status.lives = 3, .players[1].score = 100, .balls[2].body.id = 5};
    scene.cells[4] = 'a';
    static const uint8_t EXPECTED[] = {
        0x94,                          //
        0x93, 1,  1 << 2, 3,           // status: column 2
        0x93, 18, 1 << 1, 100,         // player 1: column 1
        0x93, 35, 0xcd,   8,    0, 5,  // ball 2: column 11
        0x93, 15, 4,      0xc4, 1, 'a' // cells
    };
    uint8_t bytes[64];
    Writer out = writer_make(bytes, sizeof bytes);
    scene_delta_write(&out, &EMPTY_SCENE, &scene, true);
    assert_int_equal(out.size, sizeof EXPECTED);
    assert_memory_equal(bytes, EXPECTED, sizeof EXPECTED);
}

static void tables_columns_and_rows_of_a_later_release_are_skipped(void **state) {
    (void)state;
    static const uint8_t LATER[] = {
        0x92,                                         //
        0x93, 9, 1,    0xa1, 'x',                     // an unknown table
        0x94, 1, 0xce, 0x40, 0,   0, 1 << 2, 3, 0xa0, // lives, and an unknown column
    };
    Scene scene = {0};
    assert_true(apply(LATER, sizeof LATER, &scene, 0, true));
    assert_memory_equal(&scene, &(Scene){.status.lives = 3}, sizeof scene);

    static const uint8_t BALL_100[] = {0x91, 0x93, 0xcd, 0x06, 0x43, 1, 9};
    assert_false(apply(BALL_100, sizeof BALL_100, &scene, 0, true));
    assert_memory_equal(&scene, &(Scene){.status.lives = 3}, sizeof scene);
}

// Every column is set, however many there are, and yet the sum is the one that release 1.0
// computes.
static void an_appended_column_does_not_change_the_checksum(void **state) {
    (void)state;
    Scene scene;
    memset(&scene, 1, sizeof scene);
    assert_int_equal(scene_checksum(&scene), 4049548203U);
}

static void cells_past_the_end_are_refused(void **state) {
    (void)state;
    static const uint8_t TWO_AT_1023[] = {0x91, 0x93, 15, 0xcd, 3, 0xff, 0xc4, 2, 'a', 'a'};
    apply(TWO_AT_1023, sizeof TWO_AT_1023, &(Scene){0}, 0, false);
}

static void a_header_cannot_claim_more_than_the_message_holds(void **state) {
    (void)state;
    static const uint8_t HUGE_ARRAY[] = {0xdd, 0x0f, 0xff, 0xff, 0xff, 1};
    static const uint8_t NESTED[] = {0x93, 0x93, 0x93, 1, 2, 3};
    Unpacker unpacker;
    Reader reader;
    assert_true(unpacker_init(&unpacker));
    const msgpack_zone_chunk_list before = unpacker.zone.chunk_list;
    assert_false(unpack_array(&unpacker, HUGE_ARRAY, sizeof HUGE_ARRAY, &(size_t){0}, &reader));
    assert_false(unpack_array(&unpacker, NESTED, sizeof NESTED, &(size_t){0}, &reader));
    assert_ptr_equal(unpacker.zone.chunk_list.ptr, before.ptr);
    unpacker_destroy(&unpacker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_two_scenes_have_a_delta),
        cmocka_unit_test(a_straight_flight_needs_no_bytes),
        cmocka_unit_test(the_encoding_is_the_documented_one),
        cmocka_unit_test(tables_columns_and_rows_of_a_later_release_are_skipped),
        cmocka_unit_test(an_appended_column_does_not_change_the_checksum),
        cmocka_unit_test(cells_past_the_end_are_refused),
        cmocka_unit_test(a_header_cannot_claim_more_than_the_message_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
