// Which matches count for the high scores, and for whom.
#include "common/base/macros.h"
#include "tests/sim/scenario.h"

#include <string.h>

static int32_t team_score(const RigPlayer *player) {
    int32_t score = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        score += scene_of(player)->players[seat].score;
    }
    return score;
}

static void leave(RigPlayer *player) {
    enter_room(player, browse());
}

static void stand_up(RigPlayer *player) {
    client_take_seat(player->client, NO_SEAT);
}

static void pause_and_vanish(RigPlayer *player) {
    client_set_paused(player->client, true);
    rig_run(player->rig, MOMENT);
    rig_crash(player);
}

static void stop_server(RigPlayer *player) {
    rig_stop_server(player->rig, true);
}

static void crash_with_server(RigPlayer *player) {
    rig_run(player->rig, SECONDS(1));
    rig_crash(player);
    rig_stop_server(player->rig, false);
    rig_start_server(player->rig);
}

static void a_run_keeps_its_score_however_it_ends(void **state) {
    (void)state;
    void (*const endings[])(RigPlayer *) = {leave,     stand_up,    pause_and_vanish,
                                            rig_crash, stop_server, crash_with_server};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        Rig *rig = scenario_with_disk(NULL);
        RigPlayer *ann = arrive(rig, "Ann", quick_play(MODE_COOP));
        rig_run(rig, SECONDS(15));
        int32_t score = team_score(ann);
        assert_true(score > 0);
        endings[i](ann);
        AWAIT(rig, SECONDS(75), rig->disk->record_count == 1);
        assert_true(rig->disk->records[0].score >= score);
        assert_string_equal(rig->disk->records[0].players[0].name, "Ann");
        rig_destroy(rig);
    }
}

static void a_run_is_ranked_by_the_team_that_played_it(void **state) {
    (void)state;
    static const char *const NAMES[MAX_SEATS] = {"Ann", "Ben", "Cat", "Dan"};
    Rig *rig = scenario_with_disk(NULL);
    for (int i = 0; i < MAX_SEATS; i++) {
        arrive(rig, NAMES[i], quick_play(MODE_COOP));
    }
    RigPlayer *dan = rig->players[3];
    rig_run(rig, SECONDS(15));
    int32_t others = team_score(dan) - scene_of(dan)->players[3].score;
    assert_true(others > 0);
    for (int i = 0; i < 3; i++) {
        client_disconnect(rig->players[i]->client);
    }
    rig_run(rig, SECONDS(60));
    int32_t total = scene_team_score(scene_of(dan), SIDE_BOTTOM);
    assert_true(total >= others + team_score(dan));
    leave(dan);
    rig_run(rig, MOMENT);
    const MatchRecord *record = &rig->disk->records[0];
    assert_int_equal(rig->disk->record_count, 1);
    assert_int_equal(record->team_size, 4);
    assert_int_equal(record->player_count, 4);
    assert_in_range(record->score, total, total + 3000);
    for (int i = 0; i < MAX_SEATS; i++) {
        assert_string_equal(record->players[i].name, NAMES[i]);
    }
    rig_destroy(rig);
}

static void a_passer_by_changes_neither_the_team_nor_its_board(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *ann = arrive(rig, "Ann", quick_play(MODE_COOP));
    rig_run(rig, SECONDS(20));
    for (int i = 0; i < 2; i++) {
        RigPlayer *ben = arrive(rig, "Ben", quick_play(MODE_COOP));
        rig_run(rig, SECONDS(1));
        client_disconnect(ben->client);
    }
    rig_run(rig, SECONDS(5));
    leave(ann);
    rig_run(rig, MOMENT);
    assert_int_equal(rig->disk->records[0].team_size, 1);
    assert_int_equal(rig->disk->records[0].player_count, 1);
    rig_destroy(rig);
}

static void a_stand_in_alone_adds_little_to_a_score(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *ann = arrive(rig, "Ann", quick_play(MODE_COOP));
    rig_run(rig, SECONDS(10));
    ann->manual = true;
    ann->intent.buttons = 0;
    rig_run(rig, SECONDS(45));
    int32_t score = team_score(ann);
    AWAIT(rig, SECONDS(60), team_score(ann) > score + 1000);
    leave(ann);
    rig_run(rig, MOMENT);
    assert_in_range(rig->disk->records[0].score, 1, score);
    rig_destroy(rig);
}

// Like the desktop client with nobody at it, whose target follows the lane.
static void keep_target_in_reach(void *context, RigPlayer *player, const View *view) {
    (void)context;
    const Player *paddle = &view->scene.players[view->seat];
    player->intent.target =
        fixed_clamp(player->intent.target, paddle->lane_left + paddle->half_width,
                    paddle->lane_right - paddle->half_width);
}

static RigPlayer *idler_arrives(Rig *rig, RoomRequest room_request) {
    RigPlayerConfig config = player_config("Idler", room_request);
    config.frame = keep_target_in_reach;
    RigPlayer *player = rig_add(rig, &config);
    player->manual = true;
    player->intent.target = FIXED(500);
    AWAIT(rig, SECONDS(1), player->state->in_room);
    return player;
}

static void a_bot_stands_in_for_an_idle_player_until_they_move(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *idler = idler_arrives(rig, quick_play(MODE_COOP));
    AWAIT(rig, SECONDS(3), is_playing(idler));
    rig_run(rig, SECONDS(8));
    RigPlayer *ann = arrive(rig, "Ann", quick_play(MODE_COOP)); // which moves the idler's lane
    AWAIT(rig, SECONDS(11), as_seen_by(ann, idler)->kind == MEMBER_AWAY);
    AWAIT(rig, MOMENT, idler->state->notice.kind == NOTICE_STAND_IN);
    int returns = scene_of(ann)->players[0].returns;
    AWAIT(rig, SECONDS(60), scene_of(ann)->players[0].returns > returns + 2);

    idler->intent.target = FIXED(150);
    AWAIT(rig, MOMENT, as_seen_by(ann, idler)->kind == MEMBER_HUMAN);
    AWAIT(rig, SECONDS(1), scene_of(ann)->players[0].x == FIXED(150));
    rig_destroy(rig);
}

static void a_stand_in_outlasts_a_restart(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *idler = idler_arrives(rig, quick_play(MODE_COOP));
    AWAIT(rig, SECONDS(25), client_member(idler->client)->kind == MEMBER_AWAY);
    rig_run(rig, MOMENT);
    rig_stop_server(rig, false);
    rig_start_server(rig);
    AWAIT(rig, SECONDS(4), idler->state->matches_entered == 2);
    for (int second = 0; second < 6; second++) {
        assert_int_equal(client_member(idler->client)->kind, MEMBER_AWAY);
        rig_run(rig, SECONDS(1));
    }
    idler->intent.target = FIXED(150);
    AWAIT(rig, MOMENT, client_member(idler->client)->kind == MEMBER_HUMAN);
    rig_destroy(rig);
}

static void a_latecomer_does_not_inherit_a_stand_ins_points(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *idler = idler_arrives(rig, create_and_start(room_settings_default(MODE_COOP)));
    rig_run(rig, SECONDS(40));
    int32_t counted = team_score(idler);
    rig_run(rig, SECONDS(60));
    int32_t by_stand_in = team_score(idler) - counted;
    assert_true(by_stand_in > 1000);
    RigPlayer *ben = arrive(rig, "Ben", join(idler));
    rig_run(rig, SECONDS(35));
    client_end_match(idler->client);
    int32_t total = team_score(ben);
    AWAIT(rig, MOMENT, rig->disk->record_count == 1);
    assert_in_range(rig->disk->records[0].score, 1, total - by_stand_in + 1000);
    rig_destroy(rig);
}

static void someone_who_never_moves_is_not_ranked(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(private_room(MODE_COOP)));
    RigPlayer *idler = idler_arrives(rig, join(ann));
    RigPlayer *loner = idler_arrives(rig, quick_play(MODE_COOP));
    rig_run(rig, SECONDS(25));
    assert_int_equal(as_seen_by(ann, idler)->kind, MEMBER_HUMAN); // the room is private
    assert_true(team_score(loner) > 0);
    rig_stop_server(rig, true);
    assert_int_equal(rig->disk->record_count, 1);
    assert_int_equal(rig->disk->records[0].player_count, 1);
    assert_string_equal(rig->disk->records[0].players[0].name, "Ann");
    rig_destroy(rig);
}

typedef enum Opponent {
    OPPONENT_PLAYS,
    OPPONENT_HAS_SAME_KEY,
    OPPONENT_NEVER_MOVES,
    OPPONENT_NEVER_MOVES_AND_LEAVES,
} Opponent;

static int wins_against(Opponent opponent) {
    Rig *rig = scenario_with_disk(NULL);
    // Ann needs prediction to time her smashes, and so to beat the bot that stands in for Ben.
    RigPlayerConfig config = player_config("Ann", create(private_room(MODE_DUEL)));
    config.client.netcode = NETCODE_PREDICT;
    RigPlayer *ann = arrive_as(rig, config);
    config = player_config("Ben", join(ann));
    config.strength = STRENGTH_WEAK;
    if (opponent == OPPONENT_HAS_SAME_KEY) {
        config.client.keys = ann->config.client.keys;
    }
    RigPlayer *ben =
        opponent >= OPPONENT_NEVER_MOVES ? idler_arrives(rig, join(ann)) : arrive_as(rig, config);
    client_start_match(ann->client);
    AWAIT(rig, SECONDS(1), is_playing(ann));
    const MatchStatus *status = &scene_of(ann)->status;
    if (opponent == OPPONENT_NEVER_MOVES_AND_LEAVES) {
        AWAIT(rig, SECONDS(200), status->goals[SIDE_BOTTOM] == GOALS_TO_WIN - 1);
        client_disconnect(ben->client);
    } else {
        // Ben soon stops trying.
        rig_run(rig, SECONDS(8));
        ben->manual = true;
    }
    AWAIT(rig, SECONDS(300), ann->state->has_results);
    assert_int_equal(ann->state->results.outcome, OUTCOME_BOTTOM_WINS);
    int wins = rig->disk->record_count;
    rig_destroy(rig);
    return wins;
}

static void a_win_counts_only_against_another_key_that_played(void **state) {
    (void)state;
    assert_int_equal(wins_against(OPPONENT_PLAYS), 1);
    assert_int_equal(wins_against(OPPONENT_HAS_SAME_KEY), 0);
    assert_int_equal(wins_against(OPPONENT_NEVER_MOVES), 0);
    assert_int_equal(wins_against(OPPONENT_NEVER_MOVES_AND_LEAVES), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_keeps_its_score_however_it_ends),
        cmocka_unit_test(a_run_is_ranked_by_the_team_that_played_it),
        cmocka_unit_test(a_passer_by_changes_neither_the_team_nor_its_board),
        cmocka_unit_test(a_stand_in_alone_adds_little_to_a_score),
        cmocka_unit_test(a_bot_stands_in_for_an_idle_player_until_they_move),
        cmocka_unit_test(a_stand_in_outlasts_a_restart),
        cmocka_unit_test(a_latecomer_does_not_inherit_a_stand_ins_points),
        cmocka_unit_test(someone_who_never_moves_is_not_ranked),
        cmocka_unit_test(a_win_counts_only_against_another_key_that_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
