// A server for tests: what its matches wait for, and what they follow from.
#include "protocol/snapshot/input_run.h"
#include "tests/sim/rogue.h"

#include <string.h>

static Rig *begin(TestOptions test) {
    ServerConfig config = server_config_default();
    config.test = test;
    return scenario_with_disk(&config);
}

static void log_in(Rogue *rogue, Rig *rig, int address) {
    rogue_connect(rogue, rig, address);
    rogue_send(rogue, MESSAGE_LOGIN, &(Login){.capabilities = CAPABILITY_LOCKSTEP});
    rogue_run(rogue, MOMENT);
}

static void start_duel(Rogue *rogue) {
    rogue_send(rogue, MESSAGE_CREATE_ROOM,
               &(CreateRoom){.settings = private_room(MODE_DUEL), .start_at_once = true});
    rogue_run(rogue, MOMENT);
}

static void send_input(Rogue *rogue, Tick tick, Tick acknowledged) {
    uint8_t bytes[MAX_DATAGRAM];
    Writer writer = writer_make(bytes, sizeof bytes);
    input_run_write(&writer, &(InputRun){rogue->stream.number, tick, acknowledged, .count = 1});
    rogue_send_bytes(rogue, bytes, writer.size);
    rogue_run(rogue, MILLISECONDS(3));
}

static uint64_t ticks(const Rig *rig) {
    return server_stats(rig->server).ticks;
}

static void a_match_goes_as_far_as_everyones_input(void **state) {
    (void)state;
    Rig *rig = begin((TestOptions){.lockstep = true});
    Rogue ann;
    Rogue ben;
    log_in(&ann, rig, 1);
    log_in(&ben, rig, 2);
    start_duel(&ann);
    JoinRoom room = {0};
    memcpy(room.code, ann.room.code, sizeof room.code);
    rogue_send(&ben, MESSAGE_JOIN_ROOM, &room);
    rogue_run(&ben, MOMENT);

    send_input(&ann, 60, 0);
    assert_int_equal(ticks(rig), 0);
    send_input(&ben, 31, 0);
    assert_int_equal(ticks(rig), 30);

    rogue_destroy(&ben);
    rogue_run(&ann, SECONDS(5)); // Ben is silent for longer than an ordinary server waits
    assert_int_equal(ticks(rig), 30);
    rogue_run(&ann, SECONDS(6)); // his connection ends, and a bot takes over
    assert_int_equal(ticks(rig), 60);

    int snapshots = ann.received[MESSAGE_SNAPSHOT];
    send_input(&ann, 60, 57);
    assert_int_equal(ann.received[MESSAGE_SNAPSHOT], snapshots + 1);
    send_input(&ann, 60, 60);
    assert_int_equal(ann.received[MESSAGE_SNAPSHOT], snapshots + 1);

    rogue_destroy(&ann);
    rig_run(rig, SECONDS(90));
    assert_int_equal(ticks(rig), 60);
    assert_int_equal(server_update(rig->server, rig_now(rig)), NEVER);
    rig_destroy(rig);
}

static void the_game_plays_by_the_clock_beside_a_room_that_waits(void **state) {
    (void)state;
    Rig *rig = begin((TestOptions){.lockstep = true});
    Rogue stalled;
    log_in(&stalled, rig, 1);
    start_duel(&stalled);
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(private_room(MODE_DUEL)));
    AWAIT(rig, SECONDS(5), is_playing(ann));
    assert_keeps_time(ann, 5);
    rogue_destroy(&stalled);
    rig_destroy(rig);
}

// Ann stays in a corner, so that the match does not depend on when her input arrives.
static Results play_duel(Rig *rig) {
    RoomSettings settings = private_room(MODE_DUEL);
    settings.bot_strength = STRENGTH_STRONG;
    settings.duel_seconds = 60;
    RigPlayer *ann = arrive(rig, "Ann", create(settings));
    ann->manual = true;
    client_set_ready(ann->client, true);
    AWAIT(rig, SECONDS(300), ann->state->matches_finished == 1);
    return ann->state->results;
}

static bool went_alike(const Results *a, const Results *b) {
    return a->seconds == b->seconds && a->rows[0].score == b->rows[0].score &&
           a->rows[1].score == b->rows[1].score && strcmp(a->level_title, b->level_title) == 0;
}

static void a_seed_decides_a_match_whatever_came_before(void **state) {
    (void)state;
    Rig *rig = begin((TestOptions){.has_seed = true, .seed = 1});
    Results first = play_duel(rig);
    Results second = play_duel(rig);
    assert_true(went_alike(&first, &second));
    rig_destroy(rig);

    rig = begin((TestOptions){.has_seed = true, .seed = 2});
    Results other = play_duel(rig);
    assert_false(went_alike(&first, &other));
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_goes_as_far_as_everyones_input),
        cmocka_unit_test(the_game_plays_by_the_clock_beside_a_room_that_waits),
        cmocka_unit_test(a_seed_decides_a_match_whatever_came_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
