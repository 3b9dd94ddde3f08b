// From asking for a game to its results and the rematch.
#include "tests/sim/scenario.h"

#include "server/match/schedule.h"

#include <string.h>

static void quick_play_pairs_duellists_and_starts_at_once(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", quick_play(MODE_DUEL));
    RigPlayer *cat = arrive(rig, "Cat", quick_play(MODE_COOP));
    RigPlayer *ben = arrive(rig, "Ben", quick_play(MODE_DUEL));
    AWAIT(rig, MOMENT, is_playing(ann) && is_playing(ben));
    assert_string_equal(ann->state->room.code, ben->state->room.code);
    assert_string_not_equal(ann->state->room.code, cat->state->room.code);
    assert_int_equal(ann->state->room.member_count, 2);
    assert_int_not_equal(scene_of(ann)->players[ann->state->seat].side,
                         scene_of(ann)->players[ben->state->seat].side);

    RigPlayer *dan = arrive(rig, "Dan", quick_play(MODE_DUEL));
    assert_string_not_equal(dan->state->room.code, ann->state->room.code);
    rig_run(rig, SECONDS(3));
    assert_in_range(as_seen_by(ann, ben)->ping_ms, 30, 70);
    rig_destroy(rig);
}

static void a_lone_duellist_meets_a_bot_within_three_seconds(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayerConfig config = player_config("Ann", quick_play(MODE_DUEL));
    config.line.delay = MILLISECONDS(100);
    RigPlayer *ann = rig_add(rig, &config);
    AWAIT(rig, SECONDS(3), is_playing(ann));
    assert_int_equal(room_state_seated(&ann->state->room, 1)->kind, MEMBER_BOT);
    AWAIT(rig, SECONDS(60), scene_of(ann)->players[1].returns > 0);

    RigPlayer *ben = arrive(rig, "Ben", quick_play(MODE_DUEL));
    AWAIT(rig, MOMENT, is_playing(ben) && as_seen_by(ann, ben));
    assert_int_equal(ben->state->seat, 1);
    assert_int_equal(ann->state->room.member_count, 2);

    client_disconnect(ben->client);
    AWAIT(rig, MOMENT, room_state_seated(&ann->state->room, 1)->kind == MEMBER_BOT);
    rig_destroy(rig);
}

static void solo_play_waits_for_nobody(void **state) {
    (void)state;
    ServerConfig config = server_config_default();
    config.solo = true;
    Rig *rig = scenario_begin(&config);
    RigPlayer *ann = arrive(rig, "Ann", quick_play(MODE_COOP));
    assert_int_equal(ann->state->room.stage, ROOM_PLAYING);
    rig_destroy(rig);
}

static void newcomers_drop_in_to_coop_until_it_is_full(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", quick_play(MODE_COOP));
    AWAIT(rig, SECONDS(3), is_playing(ann));
    rig_run(rig, SECONDS(5));
    for (int seat = 1; seat < MAX_SEATS; seat++) {
        RigPlayer *other = arrive(rig, "Other", quick_play(MODE_COOP));
        AWAIT(rig, SECONDS(2), is_playing(other) && scene_of(ann)->players[seat].present);
    }
    assert_int_equal(server_stats(rig->server).matches_started, 1);
    RigPlayer *fifth = arrive(rig, "Fifth", quick_play(MODE_COOP));
    assert_string_not_equal(fifth->state->room.code, ann->state->room.code);

    client_disconnect(rig->players[1]->client);
    AWAIT(rig, SECONDS(2), !scene_of(ann)->players[1].present);
    rig_destroy(rig);
}

typedef struct Books {
    int records, began, scenes, ended;
    MatchRecord record;
    Tick last_tick;
    uint64_t score_ticket;
    ScoreQuery score_query;
} Books;

static void store(void *context, const Write *write) {
    Books *books = context;
    books->records++;
    books->record = write->record;
}

static void query_scores(void *context, uint64_t ticket, const ScoreQuery *query) {
    Books *books = context;
    books->score_ticket = ticket;
    books->score_query = *query;
}

static void *match_began(void *context, const RoomState *room) {
    Books *books = context;
    assert_string_equal(room_state_seated(room, 0)->name, "Ann");
    books->began++;
    books->last_tick = 0;
    return &books->scenes;
}

static void match_scene(void *context, void *recording, const RoomState *room, const Scene *scene) {
    (void)room;
    Books *books = context;
    assert_in_range(scene->tick - books->last_tick, 1, SNAPSHOT_INTERVAL);
    books->last_tick = scene->tick;
    ++*(int *)recording;
}

static void match_ended(void *context, void *recording) {
    Books *books = context;
    assert_ptr_equal(recording, &books->scenes);
    books->ended++;
}

static Rig *begin_with_books(Books *books, int levels) {
    ServerConfig config = server_config_default();
    config.catalog = catalog_with_short_set("Short", levels);
    config.hooks = (ServerHooks){
        .store = store,
        .query_scores = query_scores,
        .match_began = match_began,
        .match_scene = match_scene,
        .match_ended = match_ended,
        .context = books,
    };
    Rig *rig = scenario_begin(&config);
    catalog_release(config.catalog);
    return rig;
}

static RoomSettings short_run(void) {
    RoomSettings settings = room_settings_default(MODE_COOP);
    strcpy(settings.set, "short");
    return settings;
}

static void a_run_goes_through_its_levels_to_saved_results(void **state) {
    (void)state;
    Books books = {0};
    Rig *rig = begin_with_books(&books, 2);
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(short_run()));
    const ClientState *seen = ann->state;
    assert_string_equal(seen->room.level_title, "Level 1");
    AWAIT(rig, SECONDS(60), seen->room.level == 1);
    assert_string_equal(seen->room.level_title, "Level 2");
    AWAIT(rig, SECONDS(60), seen->room.stage == ROOM_RESULTS);

    assert_true(seen->has_results);
    assert_null(client_view(ann->client));
    assert_int_equal(seen->results.outcome, OUTCOME_SET_CLEARED);
    assert_int_equal(seen->results.levels_cleared, 2);
    assert_in_range(seen->results.rows[0].bricks, 2, 2 * LEVEL_COLS);
    assert_int_equal(books.records, 1);
    assert_string_equal(books.record.set, "Short");
    assert_int_equal(books.record.score, seen->results.rows[0].score);
    assert_true(key_equal(&books.record.players[0].key, &ann->config.client.keys.public_key));
    assert_true(books.began == 1 && books.scenes > 0 && books.ended == 1);

    assert_int_equal(seen->results.saving, SAVING_PENDING);
    server_confirm_write(rig->server, rig_now(rig), true);
    AWAIT(rig, MOMENT, seen->results.saving == SAVING_DONE);

    RunId first_id = books.record.id;
    client_set_ready(ann->client, true);
    AWAIT(rig, MOMENT, is_playing(ann));
    assert_true(!seen->has_results && seen->room.level == 0 && seen->matches_entered == 2);
    AWAIT(rig, SECONDS(120), seen->matches_finished == 2);
    assert_int_equal(books.records, 2);
    assert_memory_not_equal(&books.record.id, &first_id, sizeof first_id);
    rig_destroy(rig);
}

static void a_run_with_a_rule_of_its_own_is_not_ranked(void **state) {
    (void)state;
    Books books = {0};
    Rig *rig = begin_with_books(&books, 1);
    RoomSettings settings = short_run();
    strcpy(settings.paddle_rule, "edge,max=5");
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(settings));
    AWAIT(rig, SECONDS(60), ann->state->has_results);
    assert_int_equal(ann->state->results.saving, SAVING_NONE);
    assert_int_equal(books.records, 0);
    rig_destroy(rig);
}

static void a_run_left_to_a_stand_in_is_not_ranked(void **state) {
    (void)state;
    Books books = {0};
    Rig *rig = begin_with_books(&books, 2);
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(short_run()));
    rig_crash(ann);
    AWAIT(rig, SECONDS(60), server_stats(rig->server).matches_finished == 1);
    assert_int_equal(books.records, 0);
    rig_launch(ann);
    AWAIT(rig, SECONDS(1), ann->state->has_results);
    rig_destroy(rig);
}

static void two_who_were_left_alone_find_each_other_for_the_rematch(void **state) {
    (void)state;
    Pair pair = pair_begin(NULL, MODE_DUEL);
    RigPlayer *cat = arrive(pair.rig, "Cat", quick_play(MODE_DUEL));
    client_disconnect(pair.ben->client);
    cat->manual = pair.ann->manual = true;
    AWAIT(pair.rig, SECONDS(400), pair.ann->state->has_results && cat->state->has_results);
    client_set_ready(pair.ann->client, true);
    rig_run(pair.rig, SECONDS(1));
    client_set_ready(cat->client, true);
    AWAIT(pair.rig, MOMENT, in_same_room(pair.ann, cat) && is_playing(cat));
    rig_destroy(pair.rig);
}

static void high_scores_are_answered_later(void **state) {
    (void)state;
    Books books = {0};
    Rig *rig = begin_with_books(&books, 1);
    RigPlayer *ann = arrive(rig, "Ann", browse());
    client_ask_scores(ann->client, &(ScoreQuery){.set = "SHORT", .team_size = 2});
    AWAIT(rig, MOMENT, books.score_query.team_size == 2);
    assert_string_equal(books.score_query.set, "Short");
    ScoreTable table = {books.score_query, true, 1, {{"Ann, Ben", 1234, 5}}};
    server_answer_scores(rig->server, rig_now(rig), books.score_ticket, &table);
    AWAIT(rig, MOMENT, ann->state->scores_received == 1);
    assert_int_equal(ann->state->scores.rows[0].score, 1234);

    client_disconnect(ann->client);
    rig_run(rig, MOMENT);
    RigPlayer *ben = arrive(rig, "Ben", browse());
    server_answer_scores(rig->server, rig_now(rig), books.score_ticket, &table);
    rig_run(rig, MOMENT);
    assert_int_equal(ben->state->scores_received, 0);
    rig_destroy(rig);
}

static void a_duel_credits_its_winner_and_a_rematch_does_not_wait_for_ever(void **state) {
    (void)state;
    Books books = {0};
    Rig *rig = begin_with_books(&books, 1);
    RigPlayer *ann = arrive(rig, "Ann", quick_play(MODE_DUEL));
    RigPlayer *ben = arrive(rig, "Ben", quick_play(MODE_DUEL));
    brain_init(&ben->brain, STRENGTH_WEAK, 1);
    AWAIT(rig, SECONDS(400), ann->state->has_results && ben->state->has_results);
    assert_int_equal(ben->state->results.outcome, OUTCOME_BOTTOM_WINS);
    assert_int_equal(books.record.player_count, 1);
    assert_string_equal(books.record.players[0].name, "Ann");

    Results results = ann->state->results;
    client_set_ready(ann->client, true);
    rig_run(rig, SECONDS(10));
    assert_true(as_seen_by(ben, ann)->ready && ann->state->room.stage == ROOM_RESULTS);
    AWAIT(rig, SECONDS(6), is_playing(ann) && client_view(ben->client));
    assert_int_equal(ben->state->seat, NO_SEAT);
    assert_int_equal(ben->state->notice.kind, NOTICE_SAT_OUT);
    assert_string_not_equal(ann->state->room.level_title, results.level_title);
    rig_destroy(rig);
}

// Ann plays until she has won once.
static int records_of_a_win_over_the_weakest_bot(bool solo) {
    Books books = {0};
    ServerConfig config = server_config_default();
    config.solo = solo;
    config.hooks = (ServerHooks){.store = store, .context = &books};
    Rig *rig = scenario_begin(&config);
    RoomSettings settings = private_room(MODE_DUEL);
    settings.bot_strength = STRENGTH_WEAK;
    RigPlayerConfig player = player_config("Ann", create_and_start(settings));
    player.strength = STRENGTH_STRONG;
    player.rematches = true;
    const ClientState *seen = arrive_as(rig, player)->state;
    AWAIT(rig, SECONDS(3000), seen->has_results && seen->results.outcome == OUTCOME_BOTTOM_WINS);
    rig_destroy(rig);
    return books.records;
}

static void a_win_over_the_weakest_bot_counts_only_in_solo_play(void **state) {
    (void)state;
    assert_int_equal(records_of_a_win_over_the_weakest_bot(true), 1);
    assert_int_equal(records_of_a_win_over_the_weakest_bot(false), 0);
}

static void only_the_host_can_resume_a_run(void **state) {
    (void)state;
    Books books = {0};
    Rig *rig = begin_with_books(&books, 3);
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(short_run()));
    AWAIT(rig, SECONDS(60), ann->state->room.level == 1);
    RoomRequest saved;
    assert_true(client_checkpoint(ann->client, &saved));
    assert_true(saved.checkpoint.level == 1 && saved.checkpoint.score > 0);
    enter_room(ann, saved);
    assert_int_equal(ann->state->room.level, 0);

    rig_crash(ann);
    rig_stop_server(rig, false);
    rig->server_config.catalog = catalog_with_short_set("Short", 3);
    rig->server_config.has_host = true;
    rig->server_config.host_key = ann->config.client.keys.public_key;
    rig_start_server(rig);
    catalog_release(rig->server_config.catalog);
    ann->config.client.room_request = saved;
    rig_launch(ann);
    AWAIT(rig, SECONDS(1), is_playing(ann));
    assert_string_equal(ann->state->room.level_title, "Level 2");
    assert_int_equal(scene_of(ann)->status.level, 1);
    assert_int_equal(scene_of(ann)->status.lives, saved.checkpoint.lives);
    assert_int_equal(scene_of(ann)->players[0].score, saved.checkpoint.score);
    assert_memory_equal(&ann->state->room.checkpoint.run, &saved.checkpoint.run, sizeof(RunId));
    rig_destroy(rig);
}

static void only_someone_alone_can_pause(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(room_settings_default(MODE_DUEL)));
    AWAIT(rig, MOMENT, is_playing(ann));
    client_set_paused(ann->client, true);
    AWAIT(rig, MOMENT, ann->state->room.paused);
    uint64_t ticks = server_stats(rig->server).ticks;
    rig_run(rig, SECONDS(20));
    assert_int_equal(server_stats(rig->server).ticks, ticks);
    assert_true(server_is_healthy(rig->server, rig_now(rig)));

    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    AWAIT(rig, MOMENT, !ann->state->room.paused && is_playing(ben));
    client_set_paused(ann->client, true);
    rig_run(rig, SECONDS(2));
    assert_false(ben->state->room.paused);
    assert_in_range(scene_of(ann)->tick - ticks, 100, 160);
    rig_destroy(rig);
}

// Each tick looks ahead to the next matches of its phase, and to their players.
static void matches_that_share_a_phase_all_run_though_some_players_are_gone(void **state) {
    (void)state;
    enum {
        MATCHES = 4 * SCHEDULE_PHASES
    };
    Rig *rig = scenario_begin(NULL);
    for (int i = 0; i < MATCHES; i++) {
        RigPlayerConfig config = player_config("Ann", create_and_start(private_room(MODE_DUEL)));
        rig_add(rig, &config);
    }
    AWAIT(rig, SECONDS(5), server_stats(rig->server).matches == MATCHES);
    for (int i = 1; i < MATCHES; i++) {
        rig_crash(rig->players[i]);
    }
    AWAIT(rig, 2 * LINK_TIMEOUT, server_stats(rig->server).players == 1);
    assert_int_equal(server_stats(rig->server).matches, MATCHES);
    assert_keeps_time(rig->players[0], 2);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quick_play_pairs_duellists_and_starts_at_once),
        cmocka_unit_test(a_lone_duellist_meets_a_bot_within_three_seconds),
        cmocka_unit_test(solo_play_waits_for_nobody),
        cmocka_unit_test(newcomers_drop_in_to_coop_until_it_is_full),
        cmocka_unit_test(a_run_goes_through_its_levels_to_saved_results),
        cmocka_unit_test(a_run_with_a_rule_of_its_own_is_not_ranked),
        cmocka_unit_test(a_run_left_to_a_stand_in_is_not_ranked),
        cmocka_unit_test(two_who_were_left_alone_find_each_other_for_the_rematch),
        cmocka_unit_test(high_scores_are_answered_later),
        cmocka_unit_test(a_duel_credits_its_winner_and_a_rematch_does_not_wait_for_ever),
        cmocka_unit_test(a_win_over_the_weakest_bot_counts_only_in_solo_play),
        cmocka_unit_test(only_the_host_can_resume_a_run),
        cmocka_unit_test(only_someone_alone_can_pause),
        cmocka_unit_test(matches_that_share_a_phase_all_run_though_some_players_are_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
