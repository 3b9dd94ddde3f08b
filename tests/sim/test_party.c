// An evening in a party's room: rounds, watching, the podium, and who may come.
#include "server/lobby/room_party.h"
#include "tests/sim/party_scenario.h"
#include "tests/sim/rogue.h"

#include <string.h>

static RoomSettings long_rounds(int seats, int bots) {
    RoomSettings settings = party_room(seats, bots);
    settings.duel_seconds = 0;
    settings.bot_strength = STRENGTH_STRONG;
    return settings;
}

static void quick_play_fills_up_with_bots(void **state) {
    (void)state;
    for (int solo = 0; solo < 2; solo++) {
        ServerConfig config = server_config_default();
        config.solo = solo;
        Rig *rig = scenario_begin(&config);
        RigPlayer *ann = arrive(rig, "Ann", quick_play(MODE_PARTY));
        AWAIT(rig, SECONDS(3), plays_own_board(ann));
        const PartyState *party = party_of(ann);
        assert_int_equal(party->party.count, PARTY_BOARDS);
        assert_string_equal(party->entrants[party->own].name, "Ann");
        assert_true(party->entrants[1].id == 0 && party->entrants[1].name[0]);
        assert_int_equal(server_stats(rig->server).party_bots, party->party.count - 1);
        assert_keeps_time(ann, 1);
        rig_destroy(rig);
    }
}

static void rounds_follow_each_other_and_add_up(void **state) {
    (void)state;
    Pair pair = party_begin(scenario_begin(NULL), party_room(8, 2));
    Rig *rig = pair.rig;
    RigPlayer *late = arrive(rig, "Cat", join(pair.ann));
    AWAIT(rig, SECONDS(1), watches_a_board(late));
    assert_int_equal(party_of(late)->own, NO_BOARD);
    assert_int_equal(party_of(late)->party.count, 4);

    const PartyState *party = party_of(pair.ann);
    int points = 0;
    for (int round = 1; round <= 2; round++) {
        AWAIT(rig, SHORT_ROUND, party->next_round_in > 0);
        assert_true(party->round == round && party_is_over(&party->party));
        assert_int_equal(pair.ann->state->matches_finished, round);
        assert_in_range(party->next_round_in, PODIUM_TIME - MOMENT, PODIUM_TIME);
        const PartyPlayer *own = &party->party.players[party->own];
        int gained = party_points(party->party.count, own->place, own->knockouts);
        points += gained;
        assert_int_equal(standing_of(pair.ann, "Ann")->gained, gained);
        assert_int_equal(standing_of(pair.ann, "Ann")->total.points, points);
        const Standing *rows = party->standings.rows;
        assert_true(rows[0].total.points > 0 && rows[0].total.points >= rows[1].total.points);

        AWAIT(rig, PODIUM_TIME + SECONDS(1), plays_own_board(late) && plays_own_board(pair.ann));
        assert_true(party->party.left == 5 && party->next_round_in == 0);
    }

    Winnings before = standing_of(pair.ann, "Ben")->total;
    enter_room(pair.ben, browse());
    enter_room(pair.ben, join(pair.ann));
    rig_run(rig, MOMENT);
    assert_true(before.points > 0);
    assert_memory_equal(&standing_of(pair.ben, "Ben")->total, &before, sizeof before);

    client_end_match(pair.ann->client);
    rig_run(rig, PODIUM_TIME + SECONDS(1));
    assert_true(pair.ann->state->room.stage == ROOM_WAITING && party->party.count == 0);
    assert_int_equal(server_stats(rig->server).party_bots, 0);
    rig_destroy(rig);
}

static void whoever_is_out_watches_any_board(void **state) {
    (void)state;
    Pair pair = party_begin(scenario_begin(NULL), long_rounds(4, 2));
    const PartyState *party = party_of(pair.ann);
    int bens = party_of(pair.ben)->own;
    client_party_watch(pair.ann->client, bens);
    rig_run(pair.rig, MOMENT);
    assert_true(plays_own_board(pair.ann));

    lose_round(pair.ann);
    AWAIT(pair.rig, SECONDS(3), watches_a_board(pair.ann));
    assert_true(party_is_in(&party->party, party->watched));
    assert_int_equal(party_of(pair.ben)->party.players[party->own].place, party->party.left + 1);
    for (int board = party->party.count - 1; board >= bens; board--) {
        client_party_watch(pair.ann->client, board);
        AWAIT(pair.rig, MOMENT, watches_a_board(pair.ann) && party->watched == board);
    }
    pair.ben->manual = true;
    pair.ben->intent = (Input){.target = FIXED(123)};
    rig_run(pair.rig, SECONDS(1));
    assert_int_equal(scene_of(pair.ann)->players[0].x, FIXED(123));

    enter_room(pair.ben, browse()); // which gives his board up
    AWAIT(pair.rig, SECONDS(3), watches_a_board(pair.ann) && party->watched != bens);
    assert_false(party_is_in(&party->party, bens));

    client_set_ready(pair.ann->client, true); // only bots are left
    AWAIT(pair.rig, SECONDS(3), pair.ann->state->room.stage == ROOM_RESULTS);
    client_set_ready(pair.ann->client, true);
    AWAIT(pair.rig, SECONDS(1), plays_own_board(pair.ann));
    assert_int_equal(client_stats(pair.ann->client).stream.desyncs, 0);
    rig_destroy(pair.rig);
}

static void a_choice_of_target_reaches_the_referee_in_every_round(void **state) {
    (void)state;
    Pair pair = party_begin(scenario_begin(NULL), party_room(4, 2));
    const Room *room = room_find(pair.rig->server, pair.ann->state->room.code);
    const PartyState *party = party_of(pair.ann);
    client_party_set_targeting(pair.ann->client, TARGET_WEAKEST);
    for (int round = 1; round <= 2; round++) {
        AWAIT(pair.rig, SHORT_ROUND + PODIUM_TIME, party->round == round);
        rig_run(pair.rig, SECONDS(1));
        const PartyPlayer *own = &party_match_referee(room->party->match)->players[party->own];
        assert_int_equal(own->targeting, TARGET_WEAKEST);
        assert_int_not_equal(own->target, NO_BOARD);
        AWAIT(pair.rig, MOMENT,
              party_of(pair.ben)->party.players[party->own].target == own->target);
    }
    rig_destroy(pair.rig);
}

static void a_bot_stands_in_until_the_player_is_back(void **state) {
    (void)state;
    Pair pair = party_begin(scenario_begin(NULL), long_rounds(2, 0));
    int bens = party_of(pair.ben)->own;
    int returns = scene_of(pair.ben)->players[0].returns;
    rig_crash(pair.ben);
    rig_run(pair.rig, SECONDS(15));
    assert_int_equal(pair.ann->state->room.members[1].kind, MEMBER_AWAY);
    assert_true(plays_own_board(pair.ann) && scene_of(pair.ann)->players[0].returns > 0);
    pair.ben->config.client.room_request = browse();
    rig_launch(pair.ben);
    AWAIT(pair.rig, SECONDS(2), plays_own_board(pair.ben));
    assert_int_equal(party_of(pair.ben)->own, bens);
    assert_true(scene_of(pair.ben)->players[0].returns > returns + 1);
    rig_destroy(pair.rig);
}

static void a_forgotten_window_does_not_keep_the_rounds_going(void **state) {
    (void)state;
    Pair pair = party_begin(scenario_begin(NULL), party_room(4, 1));
    Rig *rig = pair.rig;
    const PartyState *party = party_of(pair.ben);
    pair.ben->manual = true;
    pair.ben->intent = (Input){0};
    AWAIT(rig, (MAX_STILL_ROUNDS + 1) * (SHORT_ROUND + PODIUM_TIME),
          pair.ben->state->seat == NO_SEAT);
    assert_int_equal(party->round, MAX_STILL_ROUNDS + 1); // he moved in the first
    assert_int_equal(pair.ben->state->notice.kind, NOTICE_SAT_OUT);
    assert_int_equal(pair.ann->state->seat, 0);

    enter_room(pair.ann, browse());
    rig_run(rig, 2 * PODIUM_TIME);
    assert_true(pair.ben->state->room.stage == ROOM_RESULTS && party->next_round_in == 0);
    client_take_seat(pair.ben->client, 0);
    AWAIT(rig, PODIUM_TIME + SECONDS(1), plays_own_board(pair.ben));
    rig_destroy(rig);
}

static void rounds_go_on_without_the_owner_and_stop_for_a_drain(void **state) {
    (void)state;
    Pair pair = party_begin(scenario_begin(NULL), party_room(4, 1));
    Rig *rig = pair.rig;
    RigPlayer *cat = arrive(rig, "Cat", join(pair.ann));
    const PartyState *party = party_of(pair.ben);
    int anns = party_of(pair.ann)->own;
    enter_room(pair.ann, browse());
    AWAIT(rig, SECONDS(1), party->party.players[anns].place == 3);
    assert_int_equal(pair.ben->state->room.owner, pair.ben->state->welcome.id);

    AWAIT(rig, SHORT_ROUND + PODIUM_TIME, plays_own_board(cat));
    int cats = party_of(cat)->own;
    client_remove_member(pair.ben->client, cat->state->welcome.id);
    AWAIT(rig, SECONDS(1), party->party.players[cats].place == 3 && !cat->state->in_room);

    server_drain(rig->server, rig_now(rig), SECONDS(600));
    AWAIT(rig, SHORT_ROUND, pair.ben->state->room.stage == ROOM_RESULTS);
    assert_true(party_is_over(&party->party) && party->next_round_in == 0);
    rig_run(rig, PODIUM_TIME + SECONDS(1));
    assert_int_equal(server_stats(rig->server).matches_started, 2);
    rig_destroy(rig);
}

static void a_banned_player_is_out_and_chat_has_its_limit(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayerConfig config = player_config("Admin", browse());
    config.client.keys = rig_make_keys(rig);
    rig->server_config.admins[rig->server_config.admin_count++] = config.client.keys.public_key;
    rig_stop_server(rig, true);
    rig_start_server(rig);
    RigPlayer *admin = arrive_as(rig, config);
    Pair pair = party_begin(rig, party_room(4, 2));
    for (int i = 0; i < 20; i++) {
        client_chat(pair.ben->client, "Me, me, me");
    }
    rig_run(rig, MOMENT);
    assert_int_equal(pair.ann->state->chat_received, 5);

    int bens = party_of(pair.ben)->own;
    client_ban(admin->client, pair.ben->state->welcome.id, false);
    AWAIT(rig, SECONDS(1), party_of(pair.ann)->party.players[bens].place == 4);
    AWAIT(rig, SHORT_ROUND, party_of(pair.ann)->next_round_in > 0);
    assert_int_equal(pair.ben->state->failure, FAILURE_BANNED);
    assert_null(standing_of(pair.ann, "Ben"));
    rig_destroy(rig);
}

static void the_others_on_a_couch_watch(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayerConfig config = player_config("Ann", create_and_start(party_room(4, 0)));
    config.client.local_players = 2;
    RigPlayer *couch = arrive_as(rig, config);
    AWAIT(rig, SECONDS(1), plays_own_board(couch));
    assert_true(couch->state->notice.kind == NOTICE_SAT_OUT &&
                couch->state->notice.local_player == 1);
    client_seat_player(couch->client, 1, 0);
    expect_notice(couch, NOTICE_SAT_OUT);
    assert_int_equal(client_local_seat(couch->client, 1), NO_SEAT);
    assert_int_equal(party_of(couch)->party.count, 2);
    rig_destroy(rig);
}

static void those_who_lose_make_way_when_the_seats_are_taken(void **state) {
    (void)state;
    Pair pair = party_begin(scenario_begin(NULL), long_rounds(2, 0));
    RigPlayer *cat = arrive(pair.rig, "Cat", join(pair.ann));
    assert_int_equal(client_member(cat->client)->queue_place, 1);
    lose_round(pair.ben);
    AWAIT(pair.rig, PODIUM_TIME + SECONDS(4), plays_own_board(cat) && watches_a_board(pair.ben));
    assert_int_equal(client_member(pair.ann->client)->wins, 1);
    rig_destroy(pair.rig);
}

static void a_room_changes_to_a_party_and_back(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_DUEL)));
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    RigPlayer *cat = arrive(rig, "Cat", join(ann));
    RoomSettings settings = party_room(1, 0);
    client_configure_room(ann->client, &settings);
    expect_notice(ann, NOTICE_BAD_SETTINGS);
    settings.seats = 8;
    client_configure_room(ann->client, &settings);
    AWAIT(rig, MOMENT, client_party(cat->client) && cat->state->seat == 0 && ben->state->seat == 0);

    settings = private_room(MODE_DUEL);
    client_configure_room(ann->client, &settings);
    rig_run(rig, MOMENT);
    assert_null(client_party(cat->client));
    assert_true(ann->state->seat == 0 && ben->state->seat == 1 && cat->state->seat == NO_SEAT);
    rig_destroy(rig);
}

static void expect_too_old(Rogue *old, MessageType type, const void *body) {
    int denials = old->received[MESSAGE_DENIED];
    rogue_send(old, type, body);
    rogue_run(old, MOMENT);
    assert_int_equal(old->received[MESSAGE_DENIED], denials + 1);
    assert_non_null(strstr(old->notice.text, "too old for a party"));
}

static void a_client_that_knows_no_parties_never_sees_one(void **state) {
    (void)state;
    RoomSettings settings = party_room(4, 0);
    settings.is_private = false;
    Pair pair = party_begin(scenario_begin(NULL), settings);
    Rogue old;
    rogue_log_in(&old, pair.rig, 1, "Old");
    JoinRoom room = {0};
    memcpy(room.code, pair.ann->state->room.code, sizeof room.code);
    expect_too_old(&old, MESSAGE_JOIN_ROOM, &room);
    expect_too_old(&old, MESSAGE_QUICK_PLAY, &(int32_t){MODE_PARTY});
    expect_too_old(&old, MESSAGE_CREATE_ROOM, &(CreateRoom){.settings = settings});
    rogue_send(&old, MESSAGE_JOIN_ROOM, &(JoinRoom){.watch = true});
    rogue_send(&old, MESSAGE_ASK_ROOMS, &(ListQuery){0});
    client_ask_rooms(pair.ann->client, 0);
    rogue_run(&old, MOMENT);
    assert_int_equal(old.notice.kind, NOTICE_NOTHING_TO_WATCH);
    assert_true(old.received[MESSAGE_ROOMS] == 1 && old.room_count == 0);
    assert_int_equal(pair.ann->state->rooms.rows[0].mode, MODE_PARTY);
    assert_int_equal(pair.ann->state->rooms.lobby.playing[MODE_PARTY], 2);
    assert_int_equal(old.received[MESSAGE_ROOM], 0);

    enter_room(pair.ben, create(room_settings_default(MODE_COOP)));
    memcpy(room.code, pair.ben->state->room.code, sizeof room.code);
    rogue_send(&old, MESSAGE_JOIN_ROOM, &room);
    rogue_run(&old, MOMENT);
    client_configure_room(pair.ben->client, &settings);
    expect_notice(pair.ben, NOTICE_BAD_SETTINGS);
    assert_non_null(strstr(pair.ben->state->notice.text, "Old"));
    assert_true(old.received[MESSAGE_ROOM] > 0 && old.received[MESSAGE_MEMBERS] == 0);
    rogue_destroy(&old);
    rig_destroy(pair.rig);
}

static void all_parties_together_have_only_so_many_bots(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *last = NULL;
    for (int i = 0; i < MAX_PARTY_BOTS / (PARTY_BOARDS - 1) + 2; i++) {
        last = arrive(rig, "Ann", create_and_start(party_room(PARTY_BOARDS, PARTY_BOARDS - 1)));
    }
    AWAIT(rig, MOMENT, plays_own_board(last));
    assert_int_equal(party_of(last)->party.count, 1 + SURE_PARTY_BOTS);
    assert_int_equal(server_stats(rig->server).party_bots, MAX_PARTY_BOTS + SURE_PARTY_BOTS);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quick_play_fills_up_with_bots),
        cmocka_unit_test(rounds_follow_each_other_and_add_up),
        cmocka_unit_test(whoever_is_out_watches_any_board),
        cmocka_unit_test(a_choice_of_target_reaches_the_referee_in_every_round),
        cmocka_unit_test(a_bot_stands_in_until_the_player_is_back),
        cmocka_unit_test(a_forgotten_window_does_not_keep_the_rounds_going),
        cmocka_unit_test(rounds_go_on_without_the_owner_and_stop_for_a_drain),
        cmocka_unit_test(a_banned_player_is_out_and_chat_has_its_limit),
        cmocka_unit_test(the_others_on_a_couch_watch),
        cmocka_unit_test(those_who_lose_make_way_when_the_seats_are_taken),
        cmocka_unit_test(a_room_changes_to_a_party_and_back),
        cmocka_unit_test(a_client_that_knows_no_parties_never_sees_one),
        cmocka_unit_test(all_parties_together_have_only_so_many_bots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
