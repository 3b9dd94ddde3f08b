// The games that a room can choose, and the boards that they count for.
#include "client/core/client_internal.h"
#include "common/base/address.h"
#include "common/base/macros.h"
#include "common/levels/short_run.h"
#include "tests/sim/scenario.h"

#include <string.h>

enum {
    SECONDS_PER_DAY = 24 * 60 * 60,
    TODAY = 20800,
};

static int64_t utc_now;
static ScoreQuery asked;

static int64_t utc_seconds(void *context) {
    (void)context;
    return utc_now;
}

static void query_scores(void *context, uint64_t ticket, const ScoreQuery *query) {
    (void)context, (void)ticket;
    asked = *query;
}

static Rig *begin_today(void) {
    ServerConfig config = server_config_default();
    config.hooks.utc_seconds = utc_seconds;
    config.hooks.query_scores = query_scores;
    utc_now = (int64_t)(TODAY + 1) * SECONDS_PER_DAY - 1;
    return scenario_with_disk(&config);
}

static void restart(Rig *rig, const RigPlayer *player) {
    uint32_t entered = player->state->matches_entered;
    rig_stop_server(rig, false);
    rig_start_server(rig);
    AWAIT(rig, SECONDS(4), player->state->matches_entered > entered && is_playing(player));
}

static void a_duel_is_played_on_the_rooms_terms_and_not_ranked(void **state) {
    (void)state;
    Rig *rig = begin_today();
    RoomSettings settings = private_room(MODE_DUEL);
    settings.goals_to_win = 2;
    settings.duel_seconds = 90;
    settings.handicap = 2;
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(settings));
    rig_run(rig, SECONDS(5));
    restart(rig, ann);
    const Scene *scene = scene_of(ann);
    assert_int_equal(status_goals_to_win(&scene->status), 2);
    assert_in_range(scene->status.phase_ends - scene->tick, 80 * TICK_RATE, 90 * TICK_RATE);
    assert_true(scene->players[0].half_width > scene->players[1].half_width);
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    rig_run(rig, SECONDS(6));
    ben->manual = true; // he has played, so a usual duel would count
    ben->intent = (Input){0};
    AWAIT(rig, SECONDS(200), ann->state->has_results);
    assert_int_equal(ann->state->results.outcome, OUTCOME_BOTTOM_WINS);
    assert_int_equal(ann->state->results.saving, SAVING_NONE);

    settings.goals_to_win = GOALS_TO_WIN;
    settings.duel_seconds = USUAL_DUEL_SECONDS;
    settings.handicap = 0;
    enter_room(ann, create(settings));
    assert_null(room_settings_why_unranked(&ann->state->room.settings));
    const int wrong[][3] = {{MAX_GOALS_TO_WIN + 1, 0, 0},
                            {0, MIN_DUEL_SECONDS - 1, 0},
                            {0, MAX_DUEL_SECONDS + 1, 0},
                            {0, 0, -MAX_HANDICAP - 1}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        settings.goals_to_win = wrong[i][0];
        settings.duel_seconds = wrong[i][1];
        settings.handicap = wrong[i][2];
        expect_denial(ann, create(settings), NOTICE_BAD_SETTINGS);
    }
    rig_destroy(rig);
}

static RigPlayer *start_run(Rig *rig, RunKind kind) {
    RoomSettings settings = private_room(MODE_COOP);
    settings.run_kind = kind;
    settings.day = 5; // not the client's to say
    RigPlayer *player = arrive(rig, "Ann", create_and_start(settings));
    AWAIT(rig, MOMENT, is_playing(player));
    return player;
}

static void play_to_second_level(RigPlayer *player, Scene *scene) {
    AWAIT(player->rig, SECONDS(300), scene_of(player)->status.level == 1);
    *scene = *scene_of(player);
}

static void a_daily_run_is_the_same_for_all_and_has_its_own_board(void **state) {
    (void)state;
    Rig *rig = begin_today();
    RigPlayer *ann = start_run(rig, RUN_DAILY);
    Scene first = *scene_of(ann);
    assert_int_equal(first.status.run_levels, SHORT_RUN_LEVELS);
    assert_false(client_checkpoint(ann->client, &(RoomRequest){0}));
    RigPlayer *ben = start_run(rig, RUN_DAILY);
    assert_memory_equal(scene_of(ben)->cells, first.cells, sizeof first.cells);
    client_ask_scores(ben->client, &(ScoreQuery){.run_kind = RUN_DAILY});
    rig_run(rig, MOMENT);
    assert_true(asked.day == TODAY && asked.rules_version == RULES_VERSION);
    client_disconnect(ben->client);

    // Midnight passes, and the server restarts. Ann's run is still yesterday's.
    utc_now++;
    rig_run(rig, SECONDS(5));
    restart(rig, ann);
    Scene second;
    play_to_second_level(ann, &second);
    assert_int_not_equal(second.players[0].upgrades, 0);
    Level level;
    short_run_level(short_run_daily_seed(TODAY), 1, &level);
    assert_string_equal(ann->state->room.level_title, level.title);
    client_end_match(ann->client);
    AWAIT(rig, MOMENT, rig->disk->record_count == 1);
    const MatchRecord *record = &rig->disk->records[0];
    assert_true(record->run_kind == RUN_DAILY && record->day == TODAY);
    assert_int_equal(record->rules_version, RULES_VERSION);
    assert_string_equal(record->set, asked.set);
    AWAIT(rig, MOMENT, ann->state->room.settings.day == TODAY + 1);
    rig_destroy(rig);
}

static void short_runs_differ_and_need_no_date(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = start_run(rig, RUN_SHORT);
    Scene first = *scene_of(ann);
    bool differs = false;
    for (int i = 0; i < 8; i++) {
        differs |=
            memcmp(scene_of(start_run(rig, RUN_SHORT))->cells, first.cells, SCENE_CELLS) != 0;
    }
    assert_true(differs);
    RoomSettings daily = ann->state->room.settings;
    daily.run_kind = RUN_DAILY;
    expect_denial(ann, create(daily), NOTICE_BAD_SETTINGS);
    rig_destroy(rig);
}

static void a_run_from_a_later_level_is_on_no_board(void **state) {
    (void)state;
    Rig *rig = begin_today();
    RoomSettings settings = private_room(MODE_COOP);
    settings.first_level = 4;
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(settings));
    rig_run(rig, SECONDS(15));
    assert_true(scene_of(ann)->status.level == 3 && scene_of(ann)->players[0].score > 0);
    RoomRequest saved;
    assert_true(client_checkpoint(ann->client, &saved));
    assert_true(saved.checkpoint.level == 3 && saved.settings.first_level == 4);
    client_end_match(ann->client);
    rig_run(rig, MOMENT);
    assert_int_equal(rig->disk->record_count, 0);
    rig_destroy(rig);
}

static void a_continued_run_keeps_its_teammates_points_and_its_board(void **state) {
    (void)state;
    RoomSettings settings = private_room(MODE_COOP);
    settings.bots = 1;
    RigPlayerConfig host = player_config("Ann", create_and_start(settings));
    host.client.keys = key_pair_from_secret((uint8_t[KEY_SIZE]){0, 1});
    ServerConfig config = server_config_default();
    config.has_host = true;
    config.host_key = host.client.keys.public_key;
    Rig *rig = scenario_with_disk(&config);
    RigPlayer *ann = arrive_as(rig, host);
    AWAIT(rig, MOMENT, is_playing(ann));
    Scene second;
    play_to_second_level(ann, &second);
    int32_t total = scene_team_score(&second, SIDE_BOTTOM);
    assert_true(total > second.players[0].score);
    RoomRequest saved;
    assert_true(client_checkpoint(ann->client, &saved));

    saved.settings.bots = 0;
    enter_room(ann, saved);
    AWAIT(rig, MOMENT, is_playing(ann));
    assert_int_equal(scene_team_score(scene_of(ann), SIDE_BOTTOM), total);
    AWAIT(rig, SECONDS(30), scene_of(ann)->players[0].score > second.players[0].score);
    rig_run(rig, SECONDS(3));
    enter_room(ann, browse());
    rig_run(rig, MOMENT);
    assert_true(rig->disk->record_count == 1 && rig->disk->records[0].score > total);
    assert_int_equal(rig->disk->records[0].team_size, 2);
    rig_destroy(rig);
}

static void a_client_with_other_rules_is_told_once_with_the_link(void **state) {
    (void)state;
    for (int serves_web = 0; serves_web < 2; serves_web++) {
        ServerConfig config = server_config_default();
        config.serves_web = serves_web;
        Rig *rig = scenario_begin(&config);
        RigPlayerConfig older = player_config("Old", quick_play(MODE_COOP));
        RigPlayer *old = rig_add(rig, &older);
        old->client->login.rules_version = RULES_VERSION - 1;
        RigPlayer *ann = arrive(rig, "Ann", quick_play(MODE_COOP));
        rig_run(rig, SECONDS(3));
        assert_true(ann->state->notice_count == 0 && old->state->notice_count == 1);
        assert_int_equal(old->state->notice.kind, NOTICE_OTHER_RULES);
        char address[ADDRESS_TEXT_SIZE];
        address_format(&rig->server_host->address, address);
        assert_int_equal(strstr(old->state->web_link, address) != NULL, serves_web);
        assert_int_equal(strstr(old->state->notice.text, "http://") != NULL, serves_web);
        rig_destroy(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_duel_is_played_on_the_rooms_terms_and_not_ranked),
        cmocka_unit_test(a_daily_run_is_the_same_for_all_and_has_its_own_board),
        cmocka_unit_test(short_runs_differ_and_need_no_date),
        cmocka_unit_test(a_run_from_a_later_level_is_on_no_board),
        cmocka_unit_test(a_continued_run_keeps_its_teammates_points_and_its_board),
        cmocka_unit_test(a_client_with_other_rules_is_told_once_with_the_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
