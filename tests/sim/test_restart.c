// What outlives a restart of the server, and storage that fails.
#include "client/core/client_internal.h"
#include "tests/sim/scenario.h"

#include <stdlib.h>
#include <string.h>

// A client of the next server is online and has been told where it is.
#define RETURN_TIME SECONDS(4)

static void restart(Rig *rig, bool politely) {
    rig_stop_server(rig, politely);
    rig_start_server(rig);
}

static bool is_back(const RigPlayer *player, uint64_t logins) {
    return client_stats(player->client).logins > logins && player->state->stage == CLIENT_ONLINE &&
           !player->state->entering;
}

static int count_bricks(const Scene *scene) {
    int count = 0;
    for (int cell = 0; cell < SCENE_CELLS; cell++) {
        count += scene->cells[cell] != 0;
    }
    return count;
}

static void check_run_goes_on(bool politely) {
    Rig *rig = scenario_with_disk(NULL);
    RoomSettings settings = private_room(MODE_COOP);
    settings.difficulty = DIFFICULTY_EASY;
    settings.bots = 1;
    RigPlayer *ann = arrive(rig, "Ann", create(settings));
    RigPlayerConfig config = player_config("Ben", join(ann));
    config.client.netcode = NETCODE_PREDICT;
    RigPlayer *ben = arrive_as(rig, config);
    RigPlayer *cat = arrive(rig, "Cat", watch(ann));
    client_start_match(ann->client);
    AWAIT(rig, SECONDS(200), ann->state->room.level == 1);
    rig_run(rig, SECONDS(6));
    Scene earlier = *scene_of(ann);
    rig_run(rig, MILLISECONDS(1100)); // a crash may cost the last second
    Scene latest = *scene_of(ben);
    RoomState room = ann->state->room;

    restart(rig, politely);
    AWAIT(rig, RETURN_TIME,
          ann->state->matches_entered == 2 && ben->state->matches_entered == 2 &&
              cat->state->matches_entered == 2 && is_playing(ann) && is_playing(ben));
    assert_string_equal(ann->state->room.code, room.code);
    assert_memory_equal(&ann->state->room.settings, &room.settings, sizeof room.settings);
    assert_int_equal(ann->state->room.owner, ann->state->welcome.id);
    assert_int_equal(ann->state->room.level, 1);
    assert_string_equal(ann->state->room.level_title, room.level_title);
    assert_int_equal(ann->state->room.member_count, room.member_count);
    for (int i = 0; i < room.member_count; i++) {
        assert_string_equal(ann->state->room.members[i].name, room.members[i].name);
        assert_int_equal(ann->state->room.members[i].seat, room.members[i].seat);
    }
    const Scene *scene = scene_of(ann);
    assert_int_equal(scene->status.level, 1);
    assert_int_equal(scene->status.lives, latest.status.lives);
    assert_in_range(count_bricks(scene), count_bricks(&latest), count_bricks(&earlier));
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        assert_int_equal(earlier.players[seat].score > 0, seat != 2);
        assert_in_range(scene->players[seat].score, earlier.players[seat].score,
                        latest.players[seat].score + 1000); // a screen lags the server
    }
    AWAIT(rig, SECONDS(15), count_bricks(scene_of(ann)) < count_bricks(&latest));
    assert_keeps_time(ben, 2);
    assert_int_equal(client_stats(ben->client).stream.desyncs, 0);

    client_disconnect(ann->client);
    client_disconnect(ben->client);
    rig_run(rig, MOMENT);
    assert_int_equal(rig->disk->record_count, 1);
    assert_int_equal(rig->disk->records[0].player_count, 2);
    rig_destroy(rig);
}

static void a_run_goes_on_with_its_room_level_scores_and_lives(void **state) {
    (void)state;
    check_run_goes_on(false);
    check_run_goes_on(true);
}

static Tick clock_of(const Scene *scene) {
    return scene->status.phase_ends - scene->tick;
}

static void a_duel_keeps_its_goals_and_clock_and_waits_for_its_players(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *ann = arrive(rig, "Ann", quick_play(MODE_DUEL));
    RigPlayerConfig config = player_config("Ben", quick_play(MODE_DUEL));
    config.strength = STRENGTH_WEAK;
    RigPlayer *ben = arrive_as(rig, config);
    AWAIT(rig, SECONDS(3), is_playing(ann));
    const int32_t *goals = scene_of(ann)->status.goals;
    AWAIT(rig, SECONDS(150), goals[SIDE_BOTTOM] + goals[SIDE_TOP] >= 3);
    rig_run(rig, MILLISECONDS(300));
    Scene before = *scene_of(ann);

    ann->suspended = ben->suspended = true;
    restart(rig, false);
    rig_run(rig, SECONDS(30));
    assert_int_equal(server_stats(rig->server).ticks, 0);
    ann->suspended = ben->suspended = false;
    AWAIT(rig, RETURN_TIME, ann->state->matches_entered == 2 && is_playing(ann));
    assert_memory_equal(scene_of(ann)->status.goals, before.status.goals,
                        sizeof before.status.goals);
    assert_int_equal(scene_of(ann)->status.phase, PHASE_PLAY);
    assert_in_range(clock_of(scene_of(ann)), clock_of(&before) - 10, clock_of(&before) + TICK_RATE);
    for (int seconds = 3; seconds > 0; seconds--) {
        assert_true(ann->state->room.countdown == seconds && ann->state->room.paused);
        assert_int_equal(server_stats(rig->server).ticks, 0);
        AWAIT(rig, MILLISECONDS(1300), ann->state->room.countdown < seconds);
    }
    rig_run(rig, MOMENT);
    assert_keeps_time(ann, 2);

    AWAIT(rig, SECONDS(300), ann->state->has_results && ann->state->results.saving == SAVING_DONE);
    assert_int_equal(rig->disk->record_count, 1);
    const char *winner = ann->state->results.outcome == OUTCOME_BOTTOM_WINS ? "Ann" : "Ben";
    assert_string_equal(rig->disk->records[0].players[0].name, winner);
    Results results = ann->state->results;
    restart(rig, false);
    rig_launch(ann);
    AWAIT(rig, RETURN_TIME, ann->state->has_results);
    assert_memory_equal(&ann->state->results, &results, sizeof results);
    rig_destroy(rig);
}

static void a_match_does_not_wait_long_for_someone_who_stays_away(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_DUEL)));
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    RigPlayer *eve = arrive(rig, "Eve", watch(ann));
    client_remove_member(ann->client, eve->state->welcome.id);
    client_start_match(ann->client);
    rig_run(rig, SECONDS(10));
    int32_t owner = ann->state->welcome.id;
    RoomRequest invite = join(ann);
    rig_crash(ann);
    restart(rig, true);
    AWAIT(rig, RETURN_TIME, ben->state->matches_entered == 2 && is_playing(ben));
    AWAIT(rig, SECONDS(4), !ben->state->room.paused);
    assert_keeps_time(ben, 20);
    assert_int_equal(ben->state->room.owner, owner);
    expect_denial(eve, invite, NOTICE_REMOVED);
    AWAIT(rig, SECONDS(45), ben->state->room.owner == ben->state->welcome.id);
    rig_destroy(rig);
}

// Each connection numbers its streams from 1, and a snapshot can overtake its stream's
// announcement.
static void a_new_connection_feeds_no_snapshot_to_the_old_stream(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_DUEL)));
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    client_start_match(ann->client);
    rig_run(rig, SECONDS(10));
    rig_crash(ann); // so the match waits, and announces no stream
    restart(rig, true);
    AWAIT(rig, RETURN_TIME, is_back(ben, 1));
    assert_int_equal(ben->state->matches_entered, 1);

    // Stream 1 at tick 1,024, with no body: whatever reads it finds it malformed.
    const uint8_t snapshot[] = {0x95, MESSAGE_SNAPSHOT, 1, 0xcd, 0x04, 0x00, 0, 0};
    server_messages_receive(ben->client, (Delivery){snapshot, sizeof snapshot, false});
    assert_int_equal(client_stats(ben->client).malformed_messages, 0);
    AWAIT(rig, RETURN_TIME, ben->state->matches_entered == 2 && is_playing(ben));
    rig_destroy(rig);
}

static void no_newcomer_gets_in_before_the_bans_have_been_read(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_COOP)));
    rig_run(rig, MOMENT);
    rig->disk->database_fails = true;
    restart(rig, false);
    AWAIT(rig, RETURN_TIME, is_back(ann, 1));
    RigPlayer *ben = arrive(rig, "Ben", browse());
    assert_int_equal(ben->state->failure, FAILURE_OVERLOADED);
    assert_non_null(strstr(ben->state->failure_text, "database"));
    assert_false(server_status(rig->server, rig_now(rig)).accepting);

    rig_launch(ben);
    rig_run(rig, SECONDS(1));
    rig->disk->database_fails = false;
    AWAIT(rig, SECONDS(4), ben->state->stage == CLIENT_ONLINE);
    rig_destroy(rig);
}

static void a_paused_run_comes_back_paused(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *ann = arrive(rig, "Ann", quick_play(MODE_COOP));
    rig_run(rig, SECONDS(15));
    client_set_paused(ann->client, true);
    rig_run(rig, SECONDS(1));
    restart(rig, false);
    AWAIT(rig, RETURN_TIME, ann->state->matches_entered == 2 && is_playing(ann));
    assert_true(ann->state->room.paused);
    assert_int_equal(server_stats(rig->server).ticks, 0);
    client_set_paused(ann->client, false);
    rig_run(rig, SECONDS(1));
    assert_keeps_time(ann, 2);
    rig_destroy(rig);
}

static void every_private_room_of_one_address_comes_back(void **state) {
    (void)state;
    enum {
        ROOMS = 30
    };
    Rig *rig = scenario_with_disk(NULL);
    char codes[ROOMS][ROOM_CODE_SIZE];
    for (int i = 0; i < ROOMS; i++) {
        RigPlayerConfig config = player_config("Ann", create(private_room(MODE_COOP)));
        RigPlayer *player = rig_add(rig, &config);
        player->host->address = netsim_address(500, (uint16_t)(1000 + i));
        AWAIT(rig, SECONDS(5), player->state->in_room);
        memcpy(codes[i], player->state->room.code, ROOM_CODE_SIZE);
    }
    rig_run(rig, MOMENT);
    restart(rig, false);
    rig_run(rig, RETURN_TIME);
    for (int i = 0; i < ROOMS; i++) {
        const ClientState *seen = rig->players[i]->state;
        assert_true(is_back(rig->players[i], 1) && seen->in_room);
        assert_string_equal(seen->room.code, codes[i]);
        assert_int_equal(seen->room.owner, seen->welcome.id);
    }
    rig_destroy(rig);
}

static void a_run_whose_levels_have_gone_keeps_its_room_and_score(void **state) {
    (void)state;
    ServerConfig config = server_config_default();
    config.catalog = catalog_with_short_set("Short", 50);
    Rig *rig = scenario_with_disk(&config);
    catalog_release(config.catalog);
    rig->server_config.catalog = NULL;
    RoomSettings settings = private_room(MODE_COOP);
    strcpy(settings.set, "Short");
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(settings));
    AWAIT(rig, SECONDS(60), ann->state->room.level == 1);
    rig_run(rig, MOMENT);
    restart(rig, false);
    AWAIT(rig, RETURN_TIME, is_back(ann, 1));
    assert_true(ann->state->in_room && ann->state->room.stage == ROOM_WAITING);
    assert_string_equal(rig->disk->records[0].set, "Short");
    assert_int_equal(rig->disk->records[0].levels_cleared, 1);
    rig_destroy(rig);
}

static void a_damaged_or_newer_state_is_refused_whole(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    arrive(rig, "Ann", create(private_room(MODE_DUEL)));
    arrive(rig, "Ben", create_and_start(private_room(MODE_COOP)));
    rig_stop_server(rig, true);
    uint8_t *bytes = rig->disk->state;
    Server *server = server_create(&rig->server_config, 0);
    for (size_t size = 1; size < rig->disk->state_size; size++) {
        assert_non_null(server_restore_state(server, 0, bytes, size));
        assert_int_equal(server_stats(server).rooms, 0);
    }
    uint8_t *version = bytes + 2 + strlen("breakout-state");
    assert_int_equal((*version)++, 1);
    assert_non_null(strstr(server_restore_state(server, 0, bytes, rig->disk->state_size), "newer"));
    server_destroy(server);
    rig_destroy(rig);
}

static void a_score_waits_out_a_broken_database_and_a_crash(void **state) {
    (void)state;
    ServerConfig config = server_config_default();
    config.catalog = catalog_with_short_set("Short", 1);
    Rig *rig = scenario_with_disk(&config);
    RoomSettings settings = private_room(MODE_COOP);
    strcpy(settings.set, "Short");
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(settings));
    rig->disk->database_fails = true;
    AWAIT(rig, SECONDS(60), ann->state->has_results);
    assert_int_equal(ann->state->results.saving, SAVING_PENDING);
    AWAIT(rig, SECONDS(20), ann->state->results.saving == SAVING_FAILED);
    assert_true(server_stats(rig->server).storage_broken);
    assert_int_equal(server_stats(rig->server).unsaved_writes, 1);

    restart(rig, false);
    rig_run(rig, SECONDS(20));
    rig->disk->database_fails = false;
    AWAIT(rig, SECONDS(6), ann->state->results.saving == SAVING_DONE);
    assert_int_equal(rig->disk->records[0].score, ann->state->results.rows[0].score);
    AWAIT(rig, SECONDS(6), !server_stats(rig->server).storage_broken);
    client_disconnect(ann->client);
    AWAIT(rig, SECONDS(5), rig->server_deadline == NEVER);
    assert_int_equal(rig->disk->state_size, 0);
    catalog_release(config.catalog);
    rig_destroy(rig);
}

static void a_ban_is_confirmed_only_once_it_is_saved(void **state) {
    (void)state;
    RigPlayerConfig admin = player_config("Boss", browse());
    admin.client.keys = key_pair_from_secret((uint8_t[KEY_SIZE]){1});
    ServerConfig config = server_config_default();
    config.admins[config.admin_count++] = admin.client.keys.public_key;
    Rig *rig = scenario_with_disk(&config);
    RigPlayer *boss = arrive_as(rig, admin);
    RigPlayer *eve = arrive(rig, "Eve", browse());
    rig->disk->database_fails = true;
    client_ban(boss->client, eve->state->welcome.id, false);
    expect_notice(boss, NOTICE_OTHER);
    assert_non_null(strstr(boss->state->notice.text, "not saved"));
    AWAIT(rig, MOMENT, eve->state->failure == FAILURE_BANNED);
    rig_run(rig, SECONDS(30));
    rig->disk->database_fails = false;
    AWAIT(rig, SECONDS(6), boss->state->notice.kind == NOTICE_DONE);
    assert_int_equal(rig->disk->ban_count, 1);
    rig_destroy(rig);
}

static void bans_follow_the_database(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *eve = arrive(rig, "Eve", browse());
    rig->disk->bans[rig->disk->ban_count++] = (Ban){.key = eve->config.client.keys.public_key};
    AWAIT(rig, SECONDS(3), eve->state->failure == FAILURE_BANNED);

    rig->disk->database_fails = true;
    restart(rig, true);
    rig_run(rig, SECONDS(2));
    rig->disk->database_fails = false;
    AWAIT(rig, SECONDS(5), rig->server_deadline == NEVER);
    rig_launch(eve);
    AWAIT(rig, SECONDS(1), eve->state->failure == FAILURE_BANNED);

    rig->disk->ban_count = 0;
    rig_launch(eve);
    AWAIT(rig, SECONDS(1), eve->state->stage == CLIENT_ONLINE);
    client_disconnect(eve->client);
    rig_run(rig, MOMENT);
    rig->disk->ban_count = 1;
    rig_launch(eve);
    AWAIT(rig, SECONDS(1), eve->state->failure == FAILURE_BANNED);
    assert_int_equal(server_stats(rig->server).logins, 1);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_goes_on_with_its_room_level_scores_and_lives),
        cmocka_unit_test(a_duel_keeps_its_goals_and_clock_and_waits_for_its_players),
        cmocka_unit_test(a_match_does_not_wait_long_for_someone_who_stays_away),
        cmocka_unit_test(a_new_connection_feeds_no_snapshot_to_the_old_stream),
        cmocka_unit_test(no_newcomer_gets_in_before_the_bans_have_been_read),
        cmocka_unit_test(a_paused_run_comes_back_paused),
        cmocka_unit_test(every_private_room_of_one_address_comes_back),
        cmocka_unit_test(a_run_whose_levels_have_gone_keeps_its_room_and_score),
        cmocka_unit_test(a_damaged_or_newer_state_is_refused_whole),
        cmocka_unit_test(a_score_waits_out_a_broken_database_and_a_crash),
        cmocka_unit_test(a_ban_is_confirmed_only_once_it_is_saved),
        cmocka_unit_test(bans_follow_the_database),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
