// What a player sees on a bad network. bench-lag measures the same at length.
#include <string.h>

#include "tests/sim/scenario.h"
#include "tests/support/lag_trial.h"

enum {
    SEED = 250
};

static LagResult trial(Mode mode, int seats, Netcode netcode, int round_trip_ms, int hits) {
    LagCase bad = {mode, seats, netcode, .line = {.jitter = MILLISECONDS(20), .loss = 0.05},
                   .frame_rate = 60};
    for (int seat = 0; seat < seats; seat++) {
        bad.round_trips_ms[seat] = round_trip_ms;
    }
    print_message("seed %d\n", SEED);
    LagResult result = lag_trial_run(&bad, SEED, hits);
    assert_true(result.screens.seen_hits >= (uint64_t)hits);
    assert_in_range(result.screens.unverified_hits, 0, seats + hits / 50);
    assert_int_equal(result.screens.desyncs, 0);
    assert_int_equal(result.disconnects, 0);
    return result;
}

static void a_seen_hit_is_a_hit_at_250_ms(void **state) {
    (void)state;
    const StreamStats seen[] = {trial(MODE_DUEL, 2, NETCODE_PREDICT, 250, 150).screens,
                                trial(MODE_COOP, 4, NETCODE_PREDICT, 250, 150).screens};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(seen[i].phantom_misses, 0);
        assert_int_equal(seen[i].phantom_losses, 0);
        assert_in_range(seen[i].jumps, 0, 2);
        assert_in_range(seen[i].bricks_returned, 0, 1);
        assert_true(seen[i].paddle_misses > 0 && seen[i].bricks_broken > 150);
    }
}

static void a_seen_hit_is_a_hit_for_each_paddle_on_a_couch(void **state) {
    (void)state;
    for (Mode mode = 0; mode <= MODE_DUEL; mode++) {
        LagCase couch = {mode,
                         MAX_SEATS,
                         NETCODE_PREDICT,
                         {250, 250},
                         .frame_rate = 60,
                         .couch = 3,
                         .line = {.jitter = MILLISECONDS(20), .loss = 0.05}};
        LagResult result = lag_trial_run(&couch, SEED, 200);
        assert_true(result.players[0].seen_hits > 2 * result.players[1].seen_hits);
        assert_true(result.screens.seen_hits >= 200);
        assert_int_equal(result.screens.phantom_misses, 0);
        assert_int_equal(result.screens.desyncs, 0);
    }
}

static void the_textbook_design_shows_hits_that_are_misses(void **state) {
    (void)state;
    StreamStats seen = trial(MODE_DUEL, 2, NETCODE_INTERPOLATE, 150, 150).screens;
    assert_true(percent(seen.phantom_misses, seen.seen_hits) > 10);
}

static void a_duel_keeps_to_the_byte_budget(void **state) {
    (void)state;
    LagResult result = trial(MODE_DUEL, 2, NETCODE_PREDICT, 50, 100);
    const Traffic *traffic = &result.traffic;
    assert_in_range((double)traffic->bytes_in / result.player_seconds, 800, 1200);
    assert_in_range((double)traffic->bytes_out / result.player_seconds, 800, 1200);
    assert_in_range((double)traffic->packets_in / result.player_seconds, 19, 23);
    assert_in_range((double)traffic->packets_out / result.player_seconds, 24, 33);
    assert_true(result.others_jerk < 1.1 * result.own_jerk);
}

static LagCase duel_on(Line line, Hand hand) {
    return (LagCase){MODE_DUEL, 2, NETCODE_PREDICT, {50, 50}, line, TICK_RATE, .hand = hand};
}

// Dropouts are three times as frequent here as in the benchmark.
static void a_late_hand_is_not_robbed_by_a_stall(void **state) {
    (void)state;
    const Line lines[] = {
        {.dropout = MILLISECONDS(300), .dropout_period = SECONDS(4)},
        {.dropout = MILLISECONDS(300), .dropout_period = SECONDS(4), .uplink_drops_alone = true},
        {.loss = 0.01, .tcp = true},
    };
    for (int i = 0; i < 3; i++) {
        LagCase stalling = duel_on(lines[i], HAND_SMASH);
        StreamStats seen = lag_trial_run(&stalling, SEED, 250).screens;
        assert_true(seen.seen_hits >= 250 && seen.seen_smashes > 100);
        // Now and then TCP loses the same segment twice, and that stall outlasts a hold.
        assert_in_range(seen.phantom_smashes, 0, lines[i].tcp ? 1 : 0);
        assert_in_range(seen.phantom_misses, 0, lines[i].tcp ? 1 : 0);
        assert_int_equal(seen.desyncs, 0);
    }
}

// Bursts are three times as frequent here as in the benchmark.
static void a_seen_hit_is_a_hit_through_bursts_of_loss(void **state) {
    (void)state;
    LagCase bursts = duel_on((Line){.loss = 0.15, .burst = 4}, HAND_SMASH);
    bursts.round_trips_ms[0] = bursts.round_trips_ms[1] = 250;
    StreamStats seen = lag_trial_run(&bursts, SEED, 600).screens;
    assert_true(seen.seen_hits >= 600);
    assert_in_range(seen.phantom_misses, 0, 1);
}

static void withheld_input_neither_freezes_nor_robs_the_others(void **state) {
    (void)state;
    LagCase cheating = duel_on((Line){0}, HAND_FLICK);
    cheating.withholding = MILLISECONDS(700);
    cheating.spectator = true;
    LagResult result = lag_trial_run(&cheating, SEED, 100);
    assert_int_equal(result.pauses[1].clock.frames, 0);
    assert_in_range(result.pauses[1].others.longest, MILLISECONDS(100), MILLISECONDS(450));
    assert_true(result.pauses[LAG_SPECTATOR].frames > 1000);
    assert_int_equal(result.pauses[LAG_SPECTATOR].clock.frames, 0);
    assert_int_equal(result.players[1].phantom_misses, 0);
    assert_true(result.players[0].paddle_misses > 2 * result.players[1].paddle_misses);
}

static void thin_and_narrow_lines_play_again_soon_after_a_gap(void **state) {
    (void)state;
    const Line lines[] = {{.bytes_per_second = 8000, .queue = SECONDS(2)}, {.mtu = 548}};
    for (int i = 0; i < 2; i++) {
        Recovery recovery = lag_trial_recover(lines[i], MILLISECONDS(1500), SEED);
        assert_in_range(recovery.time, 1, SECONDS(3));
    }
    Recovery distant = lag_trial_recover((Line){.delay = MILLISECONDS(600)}, 0, SEED);
    assert_in_range(distant.peak_offered, 1000, 5000);
    assert_true(distant.snapshots >= 8);
}

static RigPlayerConfig distant_player(RoomRequest room_request) {
    RigPlayerConfig config = player_config("Ann", room_request);
    config.client.netcode = NETCODE_PREDICT;
    config.line = (Line){MILLISECONDS(125), MILLISECONDS(20), .loss = 0.05, .duplicates = 0.05};
    return config;
}

static RoomRequest alone(void) {
    return create_and_start(room_settings_default(MODE_COOP));
}

static uint64_t packets_sent_in(RigPlayer *player, Micros span) {
    uint64_t before = client_stats(player->client).traffic.packets_out;
    rig_run(player->rig, span);
    return client_stats(player->client).traffic.packets_out - before;
}

static void input_is_repeated_only_while_it_is_lost_and_within_a_limit(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive_as(rig, distant_player(alone()));
    rig_run(rig, SECONDS(5));
    ann->host->down.dropout_ends = rig_now(rig) + SECONDS(2);
    rig_run(rig, MILLISECONDS(300));
    assert_in_range(packets_sent_in(ann, MILLISECONDS(250)), 28, 34);
    rig_run(rig, MILLISECONDS(950));
    assert_in_range(packets_sent_in(ann, MILLISECONDS(500)), 2, 10);
    rig_run(rig, SECONDS(3));
    assert_in_range(packets_sent_in(ann, SECONDS(10)), 200, 330);
    rig_destroy(rig);
}

typedef struct Swings {
    Tick last_at;
    int smashed, mistimed;
} Swings;

static void count_swings(void *context, RigPlayer *player, const View *view) {
    (void)player;
    Swings *swings = context;
    const Player *own = &view->scene.players[0];
    if (own->swing != SWING_OPEN && own->swing_at != swings->last_at) {
        swings->last_at = own->swing_at;
        swings->smashed += own->swing == SWING_SMASHED;
        swings->mistimed += own->swing != SWING_SMASHED;
    }
}

static void a_seen_smash_is_a_smash_at_250_ms(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    Swings swings = {0};
    RigPlayerConfig config = distant_player(alone());
    config.frame = count_swings;
    config.context = &swings;
    RigPlayer *ann = arrive_as(rig, config);
    AWAIT(rig, SECONDS(300), swings.smashed == 50);
    ann->manual = true;
    ann->intent.buttons = 0;
    rig_run(rig, SECONDS(1));
    print_message("%d smashes, %d mistimed\n", swings.smashed, swings.mistimed);
    assert_int_equal(scene_of(ann)->players[0].smashes, swings.smashed);
    assert_in_range(swings.mistimed, 0, swings.smashed / 2);
    rig_destroy(rig);
}

static void your_own_paddle_answers_at_once(void **state) {
    (void)state;
    for (Netcode netcode = NETCODE_PREDICT; netcode <= NETCODE_INTERPOLATE; netcode++) {
        Rig *rig = scenario_begin(NULL);
        RigPlayerConfig config = distant_player(alone());
        config.client.netcode = netcode;
        RigPlayer *ann = arrive_as(rig, config);
        AWAIT(rig, SECONDS(3), is_playing(ann));
        ann->manual = true;
        ann->intent = (Input){.target = FIXED(300)};
        rig_run(rig, SECONDS(2));
        ann->intent.target = FIXED(320);
        AWAIT(rig, MILLISECONDS(51), scene_of(ann)->players[0].x == FIXED(320));
        rig_destroy(rig);
    }
}

static void only_the_player_on_a_poor_line_is_told(void **state) {
    (void)state;
    const Line poor[] = {
        {.loss = 0.3},
        {.delay = MILLISECONDS(300)},
        {.dropout = MILLISECONDS(350), .dropout_period = SECONDS(2), .uplink_drops_alone = true},
        {.loss = 0.05, .tcp = true},
    };
    Rig *rig = scenario_begin(NULL);
    RigPlayerConfig config = distant_player(alone());
    config.line.loss = 0.02;
    RigPlayer *ann = arrive_as(rig, config);
    RigPlayer *bob = arrive_as(rig, player_config("Bob", join(ann)));
    AWAIT(rig, SECONDS(10), is_playing(bob) && !ann->state->connection_is_poor);
    for (int i = 0; i < 4; i++) {
        bob->host->line = (Line){0};
        AWAIT(rig, SECONDS(10), !bob->state->connection_is_poor);
        bob->host->line = poor[i];
        AWAIT(rig, SECONDS(15), bob->state->connection_is_poor || ann->state->connection_is_poor);
        assert_false(ann->state->connection_is_poor);
    }
    rig_destroy(rig);
}

static void a_stand_in_is_seen_to_move_the_paddle(void **state) {
    (void)state;
    for (Netcode netcode = NETCODE_PREDICT; netcode <= NETCODE_INTERPOLATE; netcode++) {
        Rig *rig = scenario_begin(NULL);
        RigPlayerConfig config = distant_player(alone());
        config.client.netcode = netcode;
        config.client.room_request.settings.is_private = false;
        RigPlayer *ann = arrive_as(rig, config);
        ann->manual = true;
        ann->intent = (Input){.target = FIXED(320)};
        AWAIT(rig, SECONDS(30), client_member(ann->client)->kind == MEMBER_AWAY);
        AWAIT(rig, SECONDS(20), fixed_abs(scene_of(ann)->players[0].x - FIXED(320)) > FIXED(60));

        ann->intent.target = FIXED(200);
        AWAIT(rig, SECONDS(2), client_member(ann->client)->kind == MEMBER_HUMAN);
        rig_run(rig, SECONDS(1));
        ann->intent.target = FIXED(220);
        AWAIT(rig, MILLISECONDS(51), scene_of(ann)->players[0].x == FIXED(220));
        rig_destroy(rig);
    }
}

static void the_game_runs_at_one_speed_on_any_screen(void **state) {
    (void)state;
    const int rates[] = {30, 60, 144};
    for (int i = 0; i < 3; i++) {
        Rig *rig = scenario_begin(NULL);
        RigPlayerConfig config = distant_player(alone());
        config.frame_rate = rates[i];
        config.drift = 2e-4;
        RigPlayer *ann = arrive_as(rig, config);
        rig_run(rig, SECONDS(3));
        Tick start = scene_of(ann)->tick;
        rig_run(rig, SECONDS(10));
        assert_in_range(scene_of(ann)->tick - start, 10 * TICK_RATE - 4, 10 * TICK_RATE + 4);
        rig_destroy(rig);
    }
}

static void count_cues(void *context, RigPlayer *player, const View *view) {
    (void)player;
    for (int i = 0; i < view->cue_count; i++) {
        ((int *)context)[view->cues[i].kind]++;
    }
}

// Each tick is simulated about ten times at this lag. The server's totals trail the screen a
// little.
static void each_sound_plays_once(void **state) {
    (void)state;
    int heard[CUE_COUNT] = {0};
    Rig *rig = scenario_begin(NULL);
    RigPlayerConfig config = distant_player(alone());
    config.frame = count_cues;
    config.context = heard;
    RigPlayer *ann = arrive_as(rig, config);
    AWAIT(rig, SECONDS(600), is_playing(ann) && scene_of(ann)->status.phase == PHASE_LEVEL_CLEAR);
    const Player *served = &scene_of(ann)->players[0];
    assert_true(served->returns > 5 && served->bricks > 10);
    assert_in_range(heard[CUE_RETURN], served->returns, served->returns + 2);
    assert_in_range(heard[CUE_CATCH], served->catches, served->catches + 2);
    assert_int_equal(heard[CUE_BRICK_BROKEN], served->bricks);
    rig_destroy(rig);
}

typedef struct Crowd {
    int balls, drops;
} Crowd;

static void count_crowd(void *context, RigPlayer *player, const View *view) {
    (void)player;
    Crowd now = {0};
    for (int row = 0; row < SCENE_DROPS; row++) {
        now.balls += row < SCENE_BALLS && view->scene.balls[row].body.id;
        now.drops += view->scene.drops[row].body.id != 0;
    }
    Crowd *most = context;
    most->balls = fixed_max(most->balls, now.balls);
    most->drops = fixed_max(most->drops, now.drops);
}

static Catalog *catalog_with_a_crowded_level(void) {
    Level level;
    level_clear(&level);
    for (int row = 0; row < LEVEL_ROWS; row++) {
        memset(level.bricks[row], row < LEVEL_ROWS / 2 ? 'c' : 'e', LEVEL_COLS);
        memcpy(level.extras[row], "bbpbb*bbwbbgbb", LEVEL_COLS);
    }
    LevelSet set = level_set_make("Crowd", MODE_COOP);
    Catalog *catalog = catalog_create();
    assert_true(level_set_append(&set, &level) && catalog_add(catalog, &set));
    return catalog;
}

static void a_world_at_its_limits_reaches_the_screen(void **state) {
    (void)state;
    ServerConfig server = server_config_default();
    server.catalog = catalog_with_a_crowded_level();
    Rig *rig = scenario_begin(&server);
    catalog_release(server.catalog);
    Crowd most = {0};
    RigPlayerConfig config = distant_player(alone());
    strcpy(config.client.room_request.settings.set, "Crowd");
    config.client.room_request.settings.bots = MAX_SEATS - 1;
    config.frame = count_crowd;
    config.context = &most;
    RigPlayer *ann = arrive_as(rig, config);
    AWAIT(rig, SECONDS(60), most.balls == SCENE_BALLS && most.drops == SCENE_DROPS);

    // A newcomer has no base, so it needs the whole of such a world, in pieces.
    RigPlayer *bob = arrive_as(rig, distant_player(join(ann)));
    AWAIT(rig, SECONDS(2), is_playing(bob));
    rig_run(rig, SECONDS(3));
    assert_int_equal(client_stats(ann->client).stream.desyncs, 0);
    assert_int_equal(client_stats(bob->client).stream.desyncs, 0);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seen_hit_is_a_hit_at_250_ms),
        cmocka_unit_test(a_seen_hit_is_a_hit_for_each_paddle_on_a_couch),
        cmocka_unit_test(the_textbook_design_shows_hits_that_are_misses),
        cmocka_unit_test(a_duel_keeps_to_the_byte_budget),
        cmocka_unit_test(a_late_hand_is_not_robbed_by_a_stall),
        cmocka_unit_test(a_seen_hit_is_a_hit_through_bursts_of_loss),
        cmocka_unit_test(input_is_repeated_only_while_it_is_lost_and_within_a_limit),
        cmocka_unit_test(withheld_input_neither_freezes_nor_robs_the_others),
        cmocka_unit_test(thin_and_narrow_lines_play_again_soon_after_a_gap),
        cmocka_unit_test(only_the_player_on_a_poor_line_is_told),
        cmocka_unit_test(a_stand_in_is_seen_to_move_the_paddle),
        cmocka_unit_test(a_seen_smash_is_a_smash_at_250_ms),
        cmocka_unit_test(your_own_paddle_answers_at_once),
        cmocka_unit_test(the_game_runs_at_one_speed_on_any_screen),
        cmocka_unit_test(each_sound_plays_once),
        cmocka_unit_test(a_world_at_its_limits_reaches_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
