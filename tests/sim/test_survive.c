// Matches that outlive silence, crashes, new addresses, stalls, restarts and wrapping counters.
#include "tests/sim/scenario.h"

#include "server/lobby/server_internal.h"

#include <stdlib.h>
#include <string.h>

static int32_t score_of(const RigPlayer *observer, int seat) {
    return scene_of(observer)->players[seat].score;
}

// Whether the player's hand reaches the other screen, which a stand-in would not allow.
static void assert_steers(RigPlayer *player, const RigPlayer *witness, Micros limit) {
    int seat = player->state->seat;
    const Player *paddle = &scene_of(witness)->players[seat];
    Fixed middle = (paddle->lane_left + paddle->lane_right) / 2 / PADDLE_GRID * PADDLE_GRID;
    Fixed target = middle + (paddle->x < middle ? FIXED(21.25) : FIXED(-21.25));
    player->manual = true;
    player->intent = (Input){.target = target};
    AWAIT(player->rig, limit, scene_of(witness)->players[seat].x == target);
    rig_run(player->rig, MILLISECONDS(200));
    assert_int_equal(scene_of(witness)->players[seat].x, target);
    player->manual = false;
}

static void a_labelled_bot_stands_in_and_nobody_waits(void **state) {
    (void)state;
    Pair pair = pair_begin(NULL, MODE_DUEL);
    int seat = pair.ann->state->seat;
    pair.ann->suspended = true;
    assert_keeps_time(pair.ben, 3);
    assert_int_equal(as_seen_by(pair.ben, pair.ann)->kind, MEMBER_AWAY);

    Fixed x = scene_of(pair.ben)->players[seat].x;
    int returns = scene_of(pair.ben)->players[seat].returns;
    AWAIT(pair.rig, SECONDS(6), scene_of(pair.ben)->players[seat].x != x);
    AWAIT(pair.rig, SECONDS(20), scene_of(pair.ben)->players[seat].returns > returns);
    rig_destroy(pair.rig);
}

static void a_short_silence_needs_no_new_connection(void **state) {
    (void)state;
    Pair pair = pair_begin(NULL, MODE_DUEL);
    pair.ann->host->line.loss = 1;
    rig_run(pair.rig, SECONDS(6));
    assert_true(pair.ann->state->server_silent);
    pair.ann->host->line.loss = 0;
    AWAIT(pair.rig, SECONDS(1), as_seen_by(pair.ben, pair.ann)->kind == MEMBER_HUMAN);
    assert_steers(pair.ann, pair.ben, SECONDS(1));
    assert_false(pair.ann->state->server_silent);
    assert_int_equal(client_stats(pair.ann->client).disconnects, 0);
    rig_destroy(pair.rig);
}

typedef enum Mishap {
    MISHAP_CRASH,
    MISHAP_SUSPEND,
    MISHAP_DEAD_LINK,
} Mishap;

static void vanish_for(RigPlayer *player, Mishap mishap, Micros span) {
    if (mishap == MISHAP_CRASH) {
        rig_crash(player);
    }
    player->suspended = mishap == MISHAP_SUSPEND;
    player->host->line.loss = mishap == MISHAP_DEAD_LINK;
    rig_run(player->rig, span);
    if (mishap == MISHAP_DEAD_LINK && span > LINK_TIMEOUT) {
        assert_int_equal(player->state->stage, CLIENT_RECONNECTING);
        assert_int_equal(player->state->failure, FAILURE_CONNECTION_LOST);
    }
    player->suspended = false;
    player->host->line.loss = 0;
    if (mishap == MISHAP_CRASH) {
        rig_launch(player);
    }
}

static void check_return(Mishap mishap, Micros span) {
    Pair pair = pair_begin(NULL, MODE_COOP);
    RigPlayer *ann = pair.ann;
    int seat = ann->state->seat;
    int32_t id = ann->state->welcome.id;
    AWAIT(pair.rig, SECONDS(20), score_of(pair.ben, seat) > 0);
    int32_t score = score_of(pair.ben, seat);

    vanish_for(ann, mishap, span);
    AWAIT(pair.rig, SECONDS(5), ann->state->welcome.seat_kept && is_playing(ann));
    assert_int_equal(ann->state->welcome.id, id);
    assert_int_equal(ann->state->seat, seat);
    assert_false(ann->state->entering);
    assert_true(score_of(ann, seat) >= score);
    AWAIT(pair.rig, SECONDS(2), score_of(ann, seat) == score_of(pair.ben, seat));
    assert_steers(ann, pair.ben, SECONDS(1));
    assert_int_equal(pair.ben->state->room.member_count, 2);
    assert_int_equal(ann->state->matches_entered, 1);
    rig_destroy(pair.rig);
}

static void seat_and_score_wait_a_minute_after_any_mishap(void **state) {
    (void)state;
    check_return(MISHAP_CRASH, 0);
    check_return(MISHAP_CRASH, SECONDS(60));
    check_return(MISHAP_SUSPEND, SECONDS(60));
    check_return(MISHAP_DEAD_LINK, SECONDS(11));
    check_return(MISHAP_DEAD_LINK, SECONDS(60));
}

static void a_seat_is_given_up_and_a_client_gives_up_in_the_end(void **state) {
    (void)state;
    Pair pair = pair_begin(NULL, MODE_DUEL);
    pair.ann->host->line.loss = 1;
    AWAIT(pair.rig, SECONDS(71), !as_seen_by(pair.ben, pair.ann));
    AWAIT(pair.rig, SECONDS(12), pair.ann->state->stage == CLIENT_FAILED);
    assert_int_equal(pair.ann->state->failure, FAILURE_CONNECTION_LOST);
    assert_false(pair.ann->state->in_room);
    rig_destroy(pair.rig);
}

static void a_second_window_with_the_same_key_takes_no_live_seat(void **state) {
    (void)state;
    Pair pair = pair_begin(NULL, MODE_COOP);
    RigPlayer *twin = arrive_as(pair.rig, pair.ann->config);
    AWAIT(pair.rig, SECONDS(2), is_playing(twin));
    assert_false(twin->state->welcome.seat_kept);
    assert_string_equal(client_member(twin->client)->name, "Ann (2)");

    int seats[] = {pair.ann->state->seat, twin->state->seat};
    pair.ann->host->line.loss = 1;
    vanish_for(twin, MISHAP_DEAD_LINK, SECONDS(15));
    AWAIT(pair.rig, SECONDS(3), twin->state->welcome.seat_kept && is_playing(twin));
    pair.ann->host->line.loss = 0;
    AWAIT(pair.rig, SECONDS(3), is_playing(pair.ann));
    assert_int_equal(pair.ann->state->seat, seats[0]);
    assert_int_equal(twin->state->seat, seats[1]);
    rig_destroy(pair.rig);
}

static void leaving_during_an_outage_is_not_forgotten(void **state) {
    (void)state;
    Pair pair = pair_begin(NULL, MODE_DUEL);
    pair.ann->host->line.loss = 1;
    client_enter_room(pair.ann->client, &(RoomRequest){.kind = REQUEST_BROWSE});
    vanish_for(pair.ann, MISHAP_DEAD_LINK, SECONDS(15));
    AWAIT(pair.rig, SECONDS(3), !pair.ann->state->in_room && !as_seen_by(pair.ben, pair.ann));
    assert_int_equal(pair.ann->state->stage, CLIENT_ONLINE);
    rig_destroy(pair.rig);
}

static void an_owner_who_goes_off_to_send_the_invite_keeps_the_room(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_DUEL)));
    ann->suspended = true;
    rig_run(rig, SECONDS(100));
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    rig_run(rig, SECONDS(100));
    ann->suspended = false;
    AWAIT(rig, SECONDS(5), ann->state->welcome.seat_kept && in_same_room(ann, ben));
    assert_int_equal(ann->state->room.owner, ann->state->welcome.id);
    rig_destroy(rig);
}

static void a_paused_match_is_still_there_to_see_after_a_crash(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", quick_play(MODE_COOP));
    rig_run(rig, SECONDS(8));
    client_set_paused(ann->client, true);
    rig_run(rig, MOMENT);
    Tick paused_at = scene_of(ann)->tick;
    vanish_for(ann, MISHAP_CRASH, SECONDS(20));
    AWAIT(rig, SECONDS(1), is_playing(ann));
    assert_true(ann->state->room.paused);
    assert_in_range(scene_of(ann)->tick, paused_at, paused_at + 16);

    client_set_paused(ann->client, false);
    rig_run(rig, SECONDS(1));
    assert_keeps_time(ann, 2);
    assert_int_equal(client_stats(ann->client).stream.desyncs, 0);
    rig_destroy(rig);
}

static void play_goes_on_within_a_second_of_a_new_port_or_address(void **state) {
    (void)state;
    Pair pair = pair_begin(NULL, MODE_DUEL);
    NetAddress new_port = pair.ann->host->address;
    new_port.port++;
    const NetAddress moves[] = {new_port, netsim_address(900, 5000)};
    for (int i = 0; i < 2; i++) {
        pair.ann->host->address = moves[i];
        uint64_t snapshots = client_stats(pair.ann->client).stream.snapshots;
        AWAIT(pair.rig, MOMENT, client_stats(pair.ann->client).stream.snapshots > snapshots + 3);
        assert_steers(pair.ann, pair.ben, MILLISECONDS(600));
    }
    assert_int_equal(server_stats(pair.rig->server).gateway.moves, 2);
    assert_int_equal(client_stats(pair.ann->client).disconnects, 0);
    rig_destroy(pair.rig);
}

static void a_stalled_server_skips_the_lost_time_and_keeps_its_players(void **state) {
    (void)state;
    Pair pair = pair_begin(NULL, MODE_DUEL);
    uint64_t ticks = server_stats(pair.rig->server).ticks;
    rig_stall_server(pair.rig, SECONDS(5));
    assert_false(server_is_healthy(pair.rig->server, rig_now(pair.rig)));
    assert_true(pair.ann->state->server_silent);

    for (int i = 0; i < 20; i++) {
        rig_run(pair.rig, MILLISECONDS(100));
        assert_int_equal(as_seen_by(pair.ben, pair.ann)->kind, MEMBER_HUMAN);
    }
    assert_in_range(server_stats(pair.rig->server).ticks - ticks, 2 * TICK_RATE,
                    2 * TICK_RATE + SNAPSHOT_INTERVAL);
    assert_true(server_status(pair.rig->server, rig_now(pair.rig)).healthy);
    assert_steers(pair.ann, pair.ben, MILLISECONDS(600));
    assert_keeps_time(pair.ann, 2);
    assert_keeps_time(pair.ben, 2);
    assert_true(abs(scene_of(pair.ann)->tick - scene_of(pair.ben)->tick) < 20);
    assert_int_equal(server_stats(pair.rig->server).logins, 2);
    rig_destroy(pair.rig);
}

static void restart(Rig *rig, bool politely) {
    rig_stop_server(rig, politely);
    rig_run(rig, SECONDS(3));
    rig_start_server(rig);
}

static void quick_players_meet_again_after_a_restart(void **state) {
    (void)state;
    Pair pair = pair_begin(NULL, MODE_DUEL);
    for (uint32_t round = 0; round < 2; round++) {
        restart(pair.rig, round == 0);
        AWAIT(pair.rig, SECONDS(15),
              pair.ann->state->matches_entered == round + 2 && is_playing(pair.ann) &&
                  is_playing(pair.ben) && in_same_room(pair.ann, pair.ben));
    }
    rig_destroy(pair.rig);
}

// One match outlasts 16-bit ticks and packet counters, the 32-bit microseconds of a ping, stream
// numbers and ids. test_transport.c wraps the reliable channel's sequence.
static void a_long_match_outlives_every_counter(void **state) {
    (void)state;
    Rig *rig = scenario_with_short_set("Endless", 1000);
    rig_run(rig, ((Micros)1 << 32) - SECONDS(30));
    rig->server->last_id = INT32_MAX - 1;

    RoomSettings settings = room_settings_default(MODE_COOP);
    strcpy(settings.set, "Endless");
    settings.difficulty = DIFFICULTY_EASY;
    RigPlayerConfig player = player_config("Ann", create_and_start(settings));
    player.client.netcode = NETCODE_PREDICT;
    player.line.loss = 0.02;
    RigPlayer *ann = arrive_as(rig, player);
    RigPlayer *ben = arrive(rig, "Ben", watch(ann));
    assert_true(ann->state->welcome.id == INT32_MAX && ben->state->welcome.id == 2);
    for (int i = 0; i < STREAM_NUMBERS + 2; i++) {
        client_take_seat(ben->client, i % 2 == 0 ? 1 : NO_SEAT);
        rig_run(rig, SECONDS(1));
        assert_int_equal(client_view(ben->client)->seat, i % 2 == 0 ? 1 : NO_SEAT);
    }

    AWAIT(rig, SECONDS(SHORT_TICKS / TICK_RATE), scene_of(ann)->tick > SHORT_TICKS - TICK_RATE);
    assert_keeps_time(ann, 4);
    assert_steers(ann, ben, SECONDS(1));
    AWAIT(rig, SECONDS(3000), client_stats(ann->client).traffic.packets_out > UINT16_MAX + 100);
    ClientStats stats = client_stats(ann->client);
    assert_true(stats.disconnects == 0 && stats.stream.desyncs == 0);
    assert_in_range(ann->state->round_trip, MILLISECONDS(35), MILLISECONDS(60));

    RigPlayer *cat = arrive(rig, "Cat", join(ann));
    AWAIT(rig, SECONDS(2), is_playing(cat) && scene_of(ben)->players[1].present);
    assert_true(scene_of(cat)->tick > SHORT_TICKS);
    assert_steers(cat, ben, SECONDS(1));
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_labelled_bot_stands_in_and_nobody_waits),
        cmocka_unit_test(a_short_silence_needs_no_new_connection),
        cmocka_unit_test(seat_and_score_wait_a_minute_after_any_mishap),
        cmocka_unit_test(a_seat_is_given_up_and_a_client_gives_up_in_the_end),
        cmocka_unit_test(a_second_window_with_the_same_key_takes_no_live_seat),
        cmocka_unit_test(leaving_during_an_outage_is_not_forgotten),
        cmocka_unit_test(an_owner_who_goes_off_to_send_the_invite_keeps_the_room),
        cmocka_unit_test(a_paused_match_is_still_there_to_see_after_a_crash),
        cmocka_unit_test(play_goes_on_within_a_second_of_a_new_port_or_address),
        cmocka_unit_test(a_stalled_server_skips_the_lost_time_and_keeps_its_players),
        cmocka_unit_test(quick_players_meet_again_after_a_restart),
        cmocka_unit_test(a_long_match_outlives_every_counter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
