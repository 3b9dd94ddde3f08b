// A match and a client's snapshot buffer joined directly, with no transport between them.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/netcode/match_stream.h"
#include "client/netcode/snapshot_buffer.h"
#include "client/netcode/timeline.h"
#include "common/ai/brain.h"
#include "common/levels/builtin/builtin.h"
#include "server/match/simulation.h"
#include "tests/support/dice.h"
#include "tests/support/testing.h"

enum {
    SEED = 2024
};

typedef struct Stream {
    Level level;
    Simulation *match;
    PlayerStream viewer;
    Brain brains[MAX_SEATS];
    SnapshotBuffer buffer;
    Timeline timeline;
    World served[MAX_BASE_AGE];
    Unpacker unpacker;
    uint8_t bytes[MAX_SNAPSHOT_SIZE];
} Stream;

static int open_stream(void **state) {
    Stream *stream = *state = calloc(1, sizeof *stream);
    assert_non_null(stream);
    builtin_level(MODE_COOP, 0, &stream->level);
    WorldConfig config = world_config_default(MODE_COOP);
    config.level = &stream->level;
    config.occupied = 0x7;
    config.seed = SEED;
    stream->match = simulation_create(&config);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        brain_init(&stream->brains[seat], STRENGTH_STRONG, SEED + seat);
    }
    StreamInfo info = simulation_open_stream(stream->match, &stream->viewer, 0, 0, RULES_VERSION);
    snapshot_buffer_start(&stream->buffer, &info);
    return !unpacker_init(&stream->unpacker);
}

static int close_stream(void **state) {
    Stream *stream = *state;
    unpacker_destroy(&stream->unpacker);
    simulation_destroy(stream->match);
    free(stream);
    return 0;
}

static const Scene *served(const Stream *stream) {
    return &simulation_world(stream->match)->scene;
}

static Reader fields_of(Stream *stream, const Writer *message) {
    Reader reader;
    assert_false(message->overflowed);
    assert_true(
        unpack_array(&stream->unpacker, message->bytes, message->size, &(size_t){0}, &reader));
    read_skip(&reader);
    return reader;
}

// Returns whether a snapshot is due. Bots play every seat, or all but the viewer's.
static bool step(Stream *stream, bool viewer_plays) {
    Inputs inputs = {.occupied = 0x7, .next_level = &stream->level};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        inputs.seats[seat] = brain_think(&stream->brains[seat], served(stream), seat);
    }
    if (viewer_plays) {
        inputs.seats[0] = simulation_input(stream->match, &stream->viewer, 0);
    }
    Events events;
    World before = *simulation_world(stream->match);
    simulation_step(stream->match, &inputs, &events);
    simulation_end_turn(stream->match, &before);
    bool due = served(stream)->tick % SNAPSHOT_INTERVAL == 0;
    stream->served[served(stream)->tick % MAX_BASE_AGE] = *simulation_world(stream->match);
    return due;
}

static Reader next_snapshot(Stream *stream) {
    while (!step(stream, false)) {
    }
    Writer out = writer_make(stream->bytes, sizeof stream->bytes);
    simulation_write_snapshot(stream->match, &stream->viewer, &out);
    return fields_of(stream, &out);
}

static ReceiveStatus deliver(Stream *stream, SnapshotHeader *header) {
    Reader fields = next_snapshot(stream);
    return snapshot_buffer_receive(&stream->buffer, &fields, MAX_TICK, header);
}

static bool send_run(Stream *stream, InputRun run) {
    run.stream = stream->viewer.number;
    Writer out = writer_make(stream->bytes, sizeof stream->bytes);
    input_run_write(&out, &run);
    Reader fields = fields_of(stream, &out);
    return player_stream_receive_input(&stream->viewer, &fields);
}

static void acknowledge(Stream *stream) {
    InputRun run = {.tick = served(stream)->tick, .acknowledged = stream->buffer.acknowledged};
    assert_true(send_run(stream, run));
}

static void send_target(Stream *stream, int ticks_ahead, Fixed target) {
    InputRun run = {
        .tick = served(stream)->tick + ticks_ahead, .count = 1, .inputs = {{.target = target}}};
    assert_true(send_run(stream, run));
}

static void lossy_snapshots_give_the_exact_world_past_the_tick_wrap(void **state) {
    Stream *stream = *state;
    printf("seed %d\n", SEED);
    Dice dice = {SEED};
    int whole = 0;
    while (served(stream)->tick < SHORT_TICKS + 1000) {
        SnapshotHeader header;
        if (dice_share(&dice) < 0.3) {
            next_snapshot(stream);
            continue;
        }
        assert_int_equal(deliver(stream, &header), RECEIVE_NEW);
        assert_int_equal(memcmp(snapshot_buffer_newest(&stream->buffer),
                                simulation_world(stream->match), sizeof(World)),
                         0);
        whole += header.age == 0;
        if (dice_share(&dice) < 0.2) {
            acknowledge(stream);
        }
    }
    assert_in_range(whole, 2, 1000);
}

static void ticks_between_snapshots_are_exact(void **state) {
    Stream *stream = *state;
    SnapshotHeader header;
    deliver(stream, &header);
    acknowledge(stream);
    timeline_start(&stream->timeline, seat_mask(0), snapshot_buffer_newest(&stream->buffer));
    while (served(stream)->status.phase != PHASE_LEVEL_CLEAR && served(stream)->tick < 3000) {
        Tick known = stream->timeline.known;
        next_snapshot(stream);
        next_snapshot(stream);
        assert_int_equal(deliver(stream, &header), RECEIVE_NEW);
        acknowledge(stream);
        timeline_confirm(&stream->timeline, snapshot_buffer_newest(&stream->buffer),
                         &stream->buffer.inputs_applied);
        for (Tick tick = known; tick <= header.tick; tick++) {
            assert_memory_equal(&timeline_at(&stream->timeline, tick)->world,
                                &stream->served[tick % MAX_BASE_AGE], sizeof(World));
        }
    }
    assert_true(served(stream)->players[1].returns > 0);
}

static void a_damaged_world_is_noticed_and_replaced(void **state) {
    Stream *stream = *state;
    for (int part = 0; part < 2; part++) {
        SnapshotHeader header;
        deliver(stream, &header);
        World *held = (World *)snapshot_buffer_newest(&stream->buffer);
        if (part == 0) {
            held->scene.players[1].score++;
        } else {
            held->rules.state.seed++;
        }
        Tick damaged = header.tick;
        do {
            acknowledge(stream);
        } while (deliver(stream, &header) == RECEIVE_NEW && header.tick < damaged + 1000);
        assert_in_range(header.tick, damaged, damaged + CHECKSUM_INTERVAL + SNAPSHOT_INTERVAL);

        acknowledge(stream);
        assert_int_equal(deliver(stream, &header), RECEIVE_NEW);
        assert_int_equal(header.age, 0);
        assert_memory_equal(snapshot_buffer_newest(&stream->buffer),
                            simulation_world(stream->match), sizeof(World));
    }
}

// Returns how far ahead of the newest snapshot the client's view is.
static int view_lead(Stream *stream, int server_rules) {
    StreamInfo info = simulation_open_stream(stream->match, &stream->viewer, 0, 0, server_rules);
    info.rules_version = server_rules;
    MatchStream *match_stream = match_stream_create(NETCODE_PREDICT, (SceneListener){0});
    match_stream_start(match_stream, &info);
    match_stream_update(match_stream, 0, MILLISECONDS(100), (Input[SCENE_PLAYERS]){0}, NULL);
    for (int i = 0; i < 60; i++) {
        Reader fields = next_snapshot(stream);
        Micros now = SECONDS(served(stream)->tick) / TICK_RATE;
        assert_true(match_stream_receive(match_stream, now, &fields));
        Writer out = writer_make(stream->bytes, sizeof stream->bytes);
        match_stream_update(match_stream, now, MILLISECONDS(50), (Input[SCENE_PLAYERS]){0}, &out);
    }
    const Scene *shown = &match_stream_view(match_stream)->scene;
    assert_int_equal(shown->players[0].x,
                     shown->players[0].lane_left + shown->players[0].half_width + BALL_RADIUS);
    assert_int_equal(match_stream_stats(match_stream)->desyncs, 0);
    int lead = shown->tick - served(stream)->tick;
    match_stream_destroy(match_stream);
    return lead;
}

static void a_client_with_other_rules_interpolates(void **state) {
    assert_true(view_lead(*state, RULES_VERSION) > 0);
    assert_true(view_lead(*state, RULES_VERSION + 1) < 0);
}

static void an_impossible_target_moves_the_paddle_no_faster_or_further(void **state) {
    Stream *stream = *state;
    const Player *player = &served(stream)->players[0];
    Fixed start = player->x;
    send_target(stream, 1, FIXED(8000));
    step(stream, true);
    assert_int_equal(player->x, start + PADDLE_TOP_SPEED);
    for (int i = 0; i < 30; i++) {
        step(stream, true);
    }
    assert_int_equal(player->x, player->lane_right - player->half_width - BALL_RADIUS);
    assert_false(
        send_run(stream, (InputRun){.tick = 40, .count = 1, .inputs = {{.target = FIXED(30000)}}}));
}

static void input_for_a_tick_is_taken_once_and_not_from_far_ahead(void **state) {
    Stream *stream = *state;
    const Player *player = &served(stream)->players[0];
    Fixed start = player->x;
    send_target(stream, INPUT_QUEUE_TICKS, start + FIXED(1));
    send_target(stream, 20000, start + FIXED(2));
    step(stream, true);
    assert_int_equal(player->x, start);

    send_target(stream, 1, start + FIXED(3));
    send_target(stream, 1, start + FIXED(4));
    send_target(stream, 2, start + FIXED(5));
    step(stream, true);
    assert_int_equal(player->x, start + FIXED(3));
    step(stream, true);
    assert_int_equal(player->x, start + FIXED(5));
}

// No real world comes near: here every word is noise, and so is every step since the oldest base.
static void the_largest_snapshot_fits_a_message(void **state) {
    Stream *stream = *state;
    printf("seed %d\n", SEED);
    Dice dice = {SEED};
    World *worlds = stream->served;
    InputHistory *inputs_applied = &stream->buffer.inputs_applied;
    for (size_t i = 0; i < 2 * sizeof(World); i++) {
        ((uint8_t *)worlds)[i] = (uint8_t)dice_roll(&dice);
    }
    for (int i = 0; i < MAX_BASE_AGE * MAX_SEATS; i++) {
        inputs_applied->applied[i / MAX_SEATS][i % MAX_SEATS] =
            (Input){dice_between(&dice, 0, 2560) * PADDLE_GRID, i / MAX_SEATS % 2};
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        worlds[0].scene.players[seat].x = 0; // moves are measured from it, so it is on the field
    }
    worlds[0].scene.tick = 0;
    worlds[1].scene.tick = MAX_BASE_AGE;
    for (int whole = 0; whole < 2; whole++) {
        Writer out = writer_make(stream->bytes, sizeof stream->bytes);
        snapshot_write(&out, 0, 0, whole ? NULL : &worlds[0], &worlds[1], inputs_applied, true);
        assert_false(out.overflowed);
        assert_true(out.size > sizeof(World));
    }
}

#define STREAM_TEST(name) cmocka_unit_test_setup_teardown(name, open_stream, close_stream)

int main(void) {
    const struct CMUnitTest tests[] = {
        STREAM_TEST(lossy_snapshots_give_the_exact_world_past_the_tick_wrap),
        STREAM_TEST(ticks_between_snapshots_are_exact),
        STREAM_TEST(a_damaged_world_is_noticed_and_replaced),
        STREAM_TEST(a_client_with_other_rules_interpolates),
        STREAM_TEST(an_impossible_target_moves_the_paddle_no_faster_or_further),
        STREAM_TEST(input_for_a_tick_is_taken_once_and_not_from_far_ahead),
        STREAM_TEST(the_largest_snapshot_fits_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
