// Several players on one connection.
#include "protocol/messages/names.h"
#include "tests/sim/scenario.h"

#include <string.h>

static RigPlayer *couch_arrives(Rig *rig, int players, RoomRequest room_request) {
    RigPlayerConfig config = player_config("Ann", room_request);
    config.client.local_players = players;
    config.client.netcode = NETCODE_PREDICT;
    return arrive_as(rig, config);
}

static const MemberInfo *local(const RigPlayer *couch, int player) {
    return client_local_member(couch->client, player);
}

static SeatMask own_seats(const RigPlayer *couch) {
    const View *view = client_view(couch->client);
    return view && couch->state->stage == CLIENT_ONLINE ? view->own_seats : 0;
}

static bool all_have_returned(const RigPlayer *player, int seats, int returns) {
    for (int seat = 0; seat < seats; seat++) {
        if (scene_of(player)->players[seat].returns < returns) {
            return false;
        }
    }
    return true;
}

static void each_local_player_steers_a_paddle_beside_a_remote_one(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *dan = arrive(rig, "Dan", create(private_room(MODE_COOP)));
    RigPlayer *couch = couch_arrives(rig, 3, join(dan));
    client_rename_player(couch->client, 1, "Ben");
    client_seat_player(couch->client, 0, NO_SEAT); // so that the seats are out of order
    client_seat_player(couch->client, 2, 1);
    client_seat_player(couch->client, 0, 3);
    client_set_ready(couch->client, true);
    client_set_ready(dan->client, true);
    AWAIT(rig, SECONDS(1), own_seats(couch) == 0xe && is_playing(dan));
    assert_int_equal(server_stats(rig->server).players, 4);
    char generated[NAME_SIZE];
    name_generate(&couch->config.client.keys.public_key, 2, generated);
    const char *const names[] = {"Dan", generated, "Ben", "Ann"};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        assert_string_equal(room_state_seated(&dan->state->room, seat)->name, names[seat]);
    }
    AWAIT(rig, SECONDS(120), all_have_returned(dan, MAX_SEATS, 3));

    couch->manual = true;
    const Player *paddle = &scene_of(dan)->players[3];
    couch->intent =
        (Input){.target = (paddle->lane_left + paddle->lane_right) / 2 / FIXED(1) * FIXED(1)};
    AWAIT(rig, SECONDS(1), paddle->x == couch->intent.target);
    assert_int_equal(client_stats(couch->client).stream.desyncs, 0);
    client_end_match(dan->client);
    AWAIT(rig, MOMENT, rig->disk->record_count == 1);
    assert_int_equal(rig->disk->records[0].team_size, 4);
    assert_int_equal(rig->disk->records[0].player_count, 4);
    client_remove_member(dan->client, local(couch, 1)->id);
    AWAIT(rig, MOMENT, !couch->state->in_room && dan->state->room.member_count == 1);
    rig_destroy(rig);
}

static void players_join_and_leave_a_solo_run_and_can_pause_it(void **state) {
    (void)state;
    ServerConfig config = server_config_default();
    config.solo = true;
    Rig *rig = scenario_begin(&config);
    RoomSettings settings = private_room(MODE_COOP);
    settings.seats = 1;
    RigPlayer *couch = couch_arrives(rig, 1, create_and_start(settings));
    rig_run(rig, SECONDS(5));
    for (int player = 1; player < MAX_LOCAL_PLAYERS; player++) {
        assert_int_equal(client_add_player(couch->client, NULL), player);
    }
    assert_int_equal(client_add_player(couch->client, NULL), -1);
    AWAIT(rig, SECONDS(2), own_seats(couch) == 0xf && scene_of(couch)->players[3].present);
    client_remove_player(couch->client, 1);
    AWAIT(rig, SECONDS(2), own_seats(couch) == 0xd && !scene_of(couch)->players[1].present);
    assert_int_equal(client_local_seat(couch->client, 3), 3);
    assert_int_equal(couch->state->matches_entered, 1);

    client_set_paused(couch->client, true);
    AWAIT(rig, MOMENT, couch->state->room.paused);
    assert_int_equal(client_add_player(couch->client, "Ben"), 1);
    AWAIT(rig, SECONDS(1), own_seats(couch) == 0xf);
    assert_true(couch->state->room.paused && client_is_alone(couch->client));
    arrive(rig, "Eve", watch(couch));
    AWAIT(rig, MOMENT, !couch->state->room.paused && !client_is_alone(couch->client));
    rig_destroy(rig);
}

static void one_seat_is_handed_to_a_bot_and_taken_back(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *couch = couch_arrives(rig, 2, create_and_start(private_room(MODE_COOP)));
    RigPlayer *eve = arrive(rig, "Eve", watch(couch));
    couch->manual = true;
    couch->intent.target = 0;
    client_set_bot_plays(couch->client, 0, true);
    AWAIT(rig, MOMENT, local(couch, 0)->kind == MEMBER_AWAY && client_view(eve->client));
    assert_int_equal(local(couch, 1)->kind, MEMBER_HUMAN);
    const Player *paddle = &scene_of(eve)->players[0];
    AWAIT(rig, SECONDS(60), all_have_returned(eve, 2, 2));
    // The couch sees the bot's paddle too, and not where its own input would put it.
    AWAIT(rig, SECONDS(30),
          scene_of(couch)->players[0].x > paddle->lane_left + 2 * paddle->half_width);

    client_set_bot_plays(couch->client, 0, false);
    AWAIT(rig, SECONDS(1), paddle->x == paddle_step(paddle, 0));
    AWAIT(rig, MOMENT, local(couch, 0)->kind == MEMBER_HUMAN);
    rig_destroy(rig);
}

static void a_couch_is_held_and_restored_together(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *couch = couch_arrives(rig, 3, create_and_start(private_room(MODE_DUEL)));
    RigPlayer *eve = arrive(rig, "Eve", watch(couch));
    rig_run(rig, SECONDS(5));
    RoomState before = couch->state->room;
    assert_int_equal(local(couch, 2)->queue_place, 1);

    couch->suspended = true;
    rig_run(rig, SECONDS(15));
    for (int i = 0; i < 3; i++) {
        assert_int_equal(eve->state->room.members[i].kind, MEMBER_AWAY);
    }
    couch->suspended = false;
    AWAIT(rig, SECONDS(5), eve->state->room.members[2].kind == MEMBER_HUMAN);
    rig_stop_server(rig, false);
    rig_start_server(rig);
    AWAIT(rig, SECONDS(4), couch->state->matches_entered == 2 && own_seats(couch) == 0x3);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(local(couch, i)->id, before.members[i].id);
        assert_int_equal(local(couch, i)->kind, MEMBER_HUMAN);
        assert_int_equal(local(couch, i)->queue_place, before.members[i].queue_place);
    }

    // After a crash the window starts with one player, and the others' places wait for them.
    couch->config.client.local_players = 1;
    couch->config.client.room_request = browse();
    rig_launch(couch);
    AWAIT(rig, SECONDS(4), own_seats(couch) == 0x1);
    client_add_player(couch->client, NULL);
    AWAIT(rig, SECONDS(1), own_seats(couch) == 0x3);
    assert_int_equal(local(couch, 1)->id, before.members[1].id);
    client_disconnect(couch->client);
    AWAIT(rig, MOMENT, !room_state_member(&eve->state->room, before.members[2].id));
    assert_int_equal(server_stats(rig->server).players, 1);
    rig_destroy(rig);
}

static void check_limit_of_three(const ServerConfig *config, Failure failure) {
    Rig *rig = scenario_begin(config);
    RigPlayer *couch = couch_arrives(rig, 4, quick_play(MODE_COOP));
    assert_int_equal(couch->state->notice.kind, NOTICE_NO_PLACE);
    assert_int_equal(local_players_count(&couch->state->players), 3);
    RigPlayerConfig eve_config = player_config("Eve", browse());
    RigPlayer *eve = rig_add(rig, &eve_config);
    memcpy(eve->host->address.ip, couch->host->address.ip, sizeof eve->host->address.ip);
    rig_launch(eve);
    AWAIT(rig, SECONDS(2), eve->state->stage == CLIENT_FAILED);
    assert_int_equal(eve->state->failure, failure);
    client_remove_player(couch->client, 2);
    rig_run(rig, MOMENT);
    rig_launch(eve);
    AWAIT(rig, SECONDS(2), eve->state->stage == CLIENT_ONLINE);
    rig_destroy(rig);
}

static void local_players_count_toward_the_limits(void **state) {
    (void)state;
    ServerConfig config = server_config_default();
    config.max_players = 3;
    check_limit_of_three(&config, FAILURE_SERVER_FULL);
    config = server_config_default();
    config.max_per_address = 3;
    check_limit_of_three(&config, FAILURE_ADDRESS_FULL);

    Rig *rig = scenario_begin(NULL);
    RigPlayer *owner = couch_arrives(rig, 4, create(private_room(MODE_COOP)));
    for (int i = 0; i < 3; i++) {
        couch_arrives(rig, 4, join(owner));
    }
    RigPlayer *last = couch_arrives(rig, 3, join(owner));
    expect_denial(couch_arrives(rig, 2, browse()), join(owner), NOTICE_ROOM_FULL);
    arrive(rig, "Eve", watch(owner));
    client_add_player(last->client, NULL);
    expect_notice(last, NOTICE_NO_PLACE);
    assert_int_equal(owner->state->room.member_count, ROOM_PEOPLE);
    rig_destroy(rig);
}

static void quick_play_finds_a_seat_for_everyone(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *eve = arrive(rig, "Eve", quick_play(MODE_DUEL));
    RigPlayer *couch = couch_arrives(rig, 3, quick_play(MODE_DUEL));
    AWAIT(rig, SECONDS(3), own_seats(couch) == 0x7);
    assert_false(in_same_room(eve, couch));
    rig_destroy(rig);
}

static void a_duel_on_one_couch_is_tallied_but_not_ranked(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *couch = couch_arrives(rig, 2, create_and_start(private_room(MODE_DUEL)));
    brain_init(&couch->local_brains[1], STRENGTH_WEAK, 1);
    AWAIT(rig, SECONDS(400), couch->state->room.stage == ROOM_RESULTS);
    assert_int_equal(local(couch, 0)->wins, 1);
    assert_int_equal(local(couch, 1)->wins, 0);
    assert_int_equal(couch->state->results.saving, SAVING_NONE);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_local_player_steers_a_paddle_beside_a_remote_one),
        cmocka_unit_test(players_join_and_leave_a_solo_run_and_can_pause_it),
        cmocka_unit_test(one_seat_is_handed_to_a_bot_and_taken_back),
        cmocka_unit_test(a_couch_is_held_and_restored_together),
        cmocka_unit_test(local_players_count_toward_the_limits),
        cmocka_unit_test(quick_play_finds_a_seat_for_everyone),
        cmocka_unit_test(a_duel_on_one_couch_is_tallied_but_not_ranked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
