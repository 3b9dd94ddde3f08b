// Friends who stay in one room: names, turns at the seats, results, and a host who takes a break.
#include "protocol/messages/names.h"
#include "tests/sim/scenario.h"

#include <string.h>

static int64_t utc_now;

static int64_t utc_seconds(void *context) {
    (void)context;
    return utc_now;
}

static const MemberInfo *self(const RigPlayer *player) {
    return client_member(player->client);
}

static void restart(Rig *rig, const RigPlayer *player) {
    uint64_t logins = client_stats(player->client).logins;
    rig_run(rig, MOMENT);
    rig_stop_server(rig, false);
    rig_start_server(rig);
    rig_run(rig, SECONDS(4));
    assert_true(client_stats(player->client).logins > logins);
}

// The loser's paddle stays in a corner.
static void play_duel(RigPlayer *owner, RigPlayer *loser) {
    Rig *rig = owner->rig;
    uint32_t finished = owner->state->matches_finished;
    loser->manual = true;
    loser->intent = (Input){0};
    client_start_match(owner->client);
    AWAIT(rig, SECONDS(300), owner->state->matches_finished > finished);
    rig_run(rig, MOMENT);
    loser->manual = false;
}

static void newcomers_get_names_and_can_change_them(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_COOP)));
    RigPlayer *ben = arrive(rig, " \t", join(ann));
    RigPlayer *cat = arrive(rig, NULL, join(ann));
    char name[NAME_SIZE];
    name_generate(&ben->config.client.keys.public_key, 0, name);
    assert_string_equal(self(ben)->name, name);
    assert_string_not_equal(self(cat)->name, name);

    for (int i = 0; i < 100; i++) { // far more than the server would take at once
        client_rename_player(ben->client, 0, i % 2 ? "ann" : "Ben");
    }
    AWAIT(rig, SECONDS(1), !strcmp(as_seen_by(cat, ben)->name, "ann (2)"));
    client_rename_player(ben->client, 0, "Ben");
    rig_run(rig, MOMENT);
    restart(rig, ben);
    client_chat(ben->client, "hi");
    AWAIT(rig, MOMENT, ann->state->chat_count == 1);
    assert_string_equal(ann->state->chat[0].name, "Ben");
    assert_int_equal(ben->state->notice_count, 0);
    rig_destroy(rig);
}

static void the_lobby_says_who_plays_what(void **state) {
    (void)state;
    Pair pair = pair_begin(NULL, MODE_DUEL);
    arrive(pair.rig, "Cat", watch(pair.ann));
    arrive(pair.rig, "Dan", create_and_start(private_room(MODE_COOP)));
    arrive(pair.rig, "Eve", create(private_room(MODE_COOP)));
    RigPlayer *fay = arrive(pair.rig, "Fay", browse());
    client_ask_rooms(fay->client, 0);
    AWAIT(pair.rig, MOMENT, fay->state->rooms_received == 1);
    LobbySummary expected = {6, {[MODE_COOP] = 1, [MODE_DUEL] = 2}, .watching = 1, .waiting = 1};
    assert_memory_equal(&fay->state->rooms.lobby, &expected, sizeof expected);
    rig_destroy(pair.rig);
}

static void the_winner_stays_and_the_queue_takes_turns(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_DUEL)));
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    RigPlayer *eve = arrive(rig, "Eve", watch(ann));
    RigPlayer *cat = arrive(rig, "Cat", join(ann));
    RigPlayer *dan = arrive(rig, "Dan", join(ann));
    assert_true(self(cat)->queue_place == 1 && self(dan)->queue_place == 2);

    play_duel(ann, ben);
    char winners[TEAM_NAMES_SIZE];
    assert_int_equal(results_winners(&eve->state->results, winners), 1);
    assert_string_equal(winners, "Ann");
    assert_true(ann->state->seat == 0 && cat->state->seat == 1 && self(ann)->wins == 1);
    assert_null(client_why_not_ready(cat->client));
    assert_non_null(strstr(client_why_not_ready(ben->client), "in the queue"));
    assert_non_null(strstr(client_why_not_ready(eve->client), "watching"));
    client_set_queued(eve->client, 0, true);
    restart(rig, ann);
    assert_true(self(dan)->queue_place == 1 && self(ben)->queue_place == 2 &&
                self(eve)->queue_place == 3);

    play_duel(ann, ann);
    assert_true(dan->state->seat == 0 && cat->state->seat == 1 && self(ann)->queue_place == 3);
    client_set_queued(ben->client, 0, false);
    rig_run(rig, MOMENT);
    enter_room(cat, browse());
    AWAIT(rig, MOMENT, eve->state->seat == 1);
    restart(rig, ann);
    enter_room(cat, join(ann));
    assert_true(self(ann)->wins == 1 && self(cat)->wins == 1 && self(dan)->wins == 0);
    rig_destroy(rig);
}

static void a_result_outlasts_a_change_of_game(void **state) {
    (void)state;
    Rig *rig = scenario_with_short_set("Short", 1);
    RoomSettings settings = private_room(MODE_COOP);
    settings.seats = 3;
    strcpy(settings.set, "Short");
    RigPlayer *ann = arrive(rig, "Ann", create(settings));
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    RigPlayer *cat = arrive(rig, "Cat", join(ann));
    RigPlayer *dan = arrive(rig, "Dan", join(ann));
    client_start_match(ann->client);
    AWAIT(rig, SECONDS(120), cat->state->room.stage == ROOM_RESULTS);
    rig_run(rig, MOMENT);
    assert_true(dan->state->seat == 0 && self(ann)->queue_place == 1); // she had sat longest
    Results results = cat->state->results;
    assert_true(room_settings_same_game(&results.settings, &cat->state->room.settings));

    settings = private_room(MODE_DUEL);
    client_configure_room(ann->client, &settings);
    AWAIT(rig, MOMENT, cat->state->room.settings.mode == MODE_DUEL);
    assert_memory_equal(&cat->state->results, &results, sizeof results);
    assert_string_equal(results.settings.set, "Short");
    assert_false(room_settings_same_game(&results.settings, &cat->state->room.settings));
    assert_int_equal(self(cat)->queue_place, 1);
    assert_null(client_why_not_ready(ben->client));
    server_drain(rig->server, rig_now(rig), SECONDS(60));
    AWAIT(rig, MOMENT, client_why_not_ready(ben->client));
    rig_destroy(rig);
}

static void only_the_owner_ends_a_match_and_a_run_keeps_its_score(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(private_room(MODE_COOP)));
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    rig_run(rig, SECONDS(15));
    client_end_match(ben->client);
    expect_notice(ben, NOTICE_NOT_ALLOWED);
    int32_t score = scene_of(ann)->players[0].score + scene_of(ann)->players[1].score;
    client_end_match(ann->client);
    expect_notice(ben, NOTICE_MATCH_ENDED);
    rig_run(rig, MOMENT);
    assert_true(ben->state->room.stage == ROOM_WAITING && in_same_room(ann, ben));
    assert_true(score > 0 && rig->disk->records[0].score >= score);
    rig_destroy(rig);
}

// Returns the place of the level that the room showed, and the match then played.
static int play_what_is_shown(RigPlayer *owner) {
    Rig *rig = owner->rig;
    RoomState shown = owner->state->room;
    client_ask_preview(owner->client, shown.settings.set, shown.level);
    client_start_match(owner->client);
    rig_run(rig, MOMENT);
    assert_true(is_playing(owner));
    assert_int_equal(owner->state->room.level, shown.level);
    assert_string_equal(owner->state->room.level_title, shown.level_title);
    assert_string_equal(owner->state->preview.level.title, shown.level_title);
    client_end_match(owner->client);
    rig_run(rig, MOMENT);
    return shown.level;
}

static void the_chosen_level_is_shown_and_played(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_DUEL)));
    int first = play_what_is_shown(ann);
    restart(rig, ann);
    assert_int_equal(play_what_is_shown(ann), (first + 1) % ann->state->room.level_count);
    for (Mode mode = 0; mode <= MODE_DUEL; mode++) {
        RoomSettings settings = private_room(mode);
        settings.first_level = 3;
        client_configure_room(ann->client, &settings);
        restart(rig, ann);
        assert_int_equal(play_what_is_shown(ann), 2);
        assert_int_equal(play_what_is_shown(ann), 2);
        settings.first_level = ann->state->room.level_count + 1;
        client_configure_room(ann->client, &settings);
        expect_notice(ann, NOTICE_BAD_SETTINGS);
    }
    rig_destroy(rig);
}

static RigPlayer *host_arrives(void) {
    RigPlayerConfig host = player_config("Ann", create(room_settings_default(MODE_COOP)));
    host.client.keys = key_pair_from_secret((uint8_t[KEY_SIZE]){0, 1});
    host.client.room_request.prefers_kept_seat = true;
    ServerConfig config = server_config_default();
    config.has_host = true;
    config.host_key = host.client.keys.public_key;
    config.hooks.utc_seconds = utc_seconds;
    utc_now = 1800000000;
    return arrive_as(scenario_with_disk(&config), host);
}

static void a_host_that_crashed_is_back_in_its_run(void **state) {
    (void)state;
    RigPlayer *ann = host_arrives();
    Rig *rig = ann->rig;
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    client_start_match(ann->client);
    rig_run(rig, SECONDS(15));
    int32_t score = scene_of(ann)->players[0].score;
    rig_run(rig, MILLISECONDS(1100));
    rig_stop_server(rig, false);
    rig_start_server(rig);
    rig_launch(ann);
    AWAIT(rig, SECONDS(5), is_playing(ann) && ben->state->matches_entered == 2);
    assert_true(in_same_room(ann, ben) && !ann->state->entering);
    assert_true(score > 0 && scene_of(ann)->players[0].score >= score);
    rig_destroy(rig);
}

static void host_again(RigPlayer *host, int seconds_later) {
    Rig *rig = host->rig;
    client_disconnect(host->client);
    rig_run(rig, MILLISECONDS(100));
    server_stop_hosting(rig->server, rig_now(rig));
    rig_stop_server(rig, true);
    rig_run(rig, SECONDS(5));
    utc_now += seconds_later;
    rig_start_server(rig);
    rig_launch(host);
    rig_run(rig, SECONDS(8));
}

static void a_host_who_hosts_again_soon_has_the_guests_back(void **state) {
    (void)state;
    RigPlayer *ann = host_arrives();
    Rig *rig = ann->rig;
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    RoomRequest invite = join(ann);
    client_start_match(ann->client);
    rig_run(rig, SECONDS(15));
    ann->config.client.room_request.settings = room_settings_default(MODE_DUEL);
    host_again(ann, 5);
    assert_true(in_same_room(ann, ben) && ben->state->seat != NO_SEAT);
    assert_int_equal(ben->state->room.owner, ann->state->welcome.id);
    assert_int_equal(ben->state->room.settings.mode, MODE_DUEL);
    assert_int_equal(rig->disk->record_count, 1);

    host_again(ann, 3600);
    assert_true(ann->state->in_room && !ben->state->in_room);
    assert_string_not_equal(ann->state->room.code, invite.code);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(newcomers_get_names_and_can_change_them),
        cmocka_unit_test(the_lobby_says_who_plays_what),
        cmocka_unit_test(the_winner_stays_and_the_queue_takes_turns),
        cmocka_unit_test(a_result_outlasts_a_change_of_game),
        cmocka_unit_test(only_the_owner_ends_a_match_and_a_run_keeps_its_score),
        cmocka_unit_test(the_chosen_level_is_shown_and_played),
        cmocka_unit_test(a_host_that_crashed_is_back_in_its_run),
        cmocka_unit_test(a_host_who_hosts_again_soon_has_the_guests_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
