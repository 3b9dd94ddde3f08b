// Co-op, duels, lanes, serving and help.
#include <string.h>

#include "common/base/macros.h"
#include "tests/unit/court.h"

static Court court;
static Scene *const scene = &court.world.scene;
static Player *const players = court.world.scene.players;
static MatchStatus *const status = &court.world.scene.status;

static void begin_with_one_brick(Mode mode) {
    level_clear(&court.level);
    court.level.bricks[0][0] = 'd';
    court_begin(&court, world_config_default(mode));
}

static void a_serve_waits_for_the_countdown_and_leans_with_the_paddle(void **state) {
    (void)state;
    for (int way = -1; way <= 1; way += 2) {
        begin_with_one_brick(MODE_COOP);
        court.inputs.seats[0] = (Input){FIXED(320) + way * FIXED(150), BUTTON_SERVE};
        court_run(&court, 3 * SECOND);
        assert_true(scene->balls[0].look & BALL_HELD);
        court_run(&court, 1);
        assert_true(scene->balls[0].body.velocity.x * way > FIXED(2));
    }
}

static void a_serve_fires_by_itself(void **state) {
    (void)state;
    begin_with_one_brick(MODE_DUEL);
    court_run(&court, 5 * SECOND);
    assert_true(scene->balls[0].body.velocity.y < 0);
    assert_true(scene->balls[1].body.velocity.y > 0);
}

static void lanes_are_equal_and_a_paddle_covers_a_third_at_most(void **state) {
    (void)state;
    for (int count = 1; count <= MAX_SEATS; count++) {
        court_open(&court, MODE_COOP, (1U << count) - 1);
        static const int LINE_PX[MAX_SEATS] = {560, 560, 720, 880};
        Fixed line = LINE_PX[count - 1] * FIXED_ONE;
        Fixed edge = FIXED(40);
        for (int seat = 0; seat < count; seat++) {
            const Player *player = &players[seat];
            Fixed lane = player->lane_right - player->lane_left;
            assert_int_equal(player->lane_left, edge);
            assert_true(fixed_abs(lane - line / count) <= PADDLE_GRID);
            assert_true(2 * player->half_width <= lane / 3);
            edge = player->lane_right;
        }
        assert_int_equal(edge, FIXED(40) + line);
    }
}

static void a_paddle_obeys_its_speed_and_its_lane(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 3);
    court.inputs.seats[0].target = INT32_MAX;
    court.inputs.seats[1].target = INT32_MIN;
    court_run(&court, 1);
    assert_int_equal(players[0].x, FIXED(180) + PADDLE_TOP_SPEED);
    court_run(&court, 10);
    assert_int_equal(players[0].x, FIXED(320) - players[0].half_width - BALL_RADIUS);
    assert_int_equal(players[1].x, FIXED(320) + players[1].half_width + BALL_RADIUS);

    const Ball *ball = court_throw(&court, 321, 470, 0, 5);
    assert_int_equal(court_run_until(&court, EVENT_RETURN, 5).seat, 1);
    assert_int_equal(ball->owner, 1);
}

static void lose_a_ball(double speed) {
    memset(scene->balls, 0, sizeof scene->balls);
    double line = (double)players[speed > 0 ? 0 : 1].line / FIXED_ONE;
    const Ball *ball = court_throw(&court, 100, line - 2 * speed, 0, speed);
    court_run_until(&court, EVENT_MISS, 6);
    court_run(&court, 7);
    assert_int_not_equal(ball->body.id, 0);
    for (int tick = 0; tick < SECOND && ball->body.id != 0; tick++) {
        court_run(&court, 1);
    }
    assert_int_equal(ball->body.id, 0);
}

static void a_lost_ball_costs_a_life_and_returns_quickly(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 1);
    for (int lives = 4; lives > 0; lives--) {
        lose_a_ball(12);
        assert_int_equal(status->lives, lives);
        court_run(&court, ANNOUNCE_TICKS - 1);
        assert_int_equal(court_count_balls(&court), 0);
        court_run(&court, 1);
        assert_int_equal(court_count_balls(&court), 1);
    }
    lose_a_ball(12);
    court_run(&court, ANNOUNCE_TICKS - 1);
    assert_int_equal(status->phase, PHASE_PLAY);
    court_run_until(&court, EVENT_OVER, 1);
    assert_int_equal(status->outcome, OUTCOME_OUT_OF_LIVES);
}

static void a_miss_ends_a_combo(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 1);
    court_place(&court, 7, 9, 'd', EXTRA_NONE);
    court_knock(&court, 7, 9);
    assert_int_equal(players[0].combo, 1);
    lose_a_ball(12);
    assert_int_equal(players[0].combo, 0);
    assert_int_equal(players[0].best_combo, 1);
}

static void losing_a_spare_ball_is_free(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 1);
    court_throw(&court, 100, 470, 0, 6);
    court_throw(&court, 300, 400, 0, -5);
    court_run(&court, SECOND);
    assert_int_equal(court_count_balls(&court), 1);
    assert_int_equal(status->lives, 5);
}

static void a_run_goes_from_level_to_level(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 1);
    court_place(&court, 7, 9, BRICK_STONE, EXTRA_NONE);
    court_knock(&court, 1, 1);
    assert_int_equal(status->phase, PHASE_LEVEL_CLEAR);
    court_run(&court, 5 * SECOND);
    assert_int_equal(status->level, 0);

    court.inputs.next_level = &court.level;
    court_run_until(&court, EVENT_LEVEL, 1);
    assert_int_equal(status->level, 1);
    assert_int_equal(court_brick(&court, 7, 9), BRICK_NONE);
    assert_int_equal(court_count_balls(&court), 1);

    court.inputs.last_level = true;
    court_knock(&court, 1, 1);
    court_run_until(&court, EVENT_OVER, BONUS_TICKS);
    assert_int_equal(status->outcome, OUTCOME_SET_CLEARED);
    assert_int_equal(players[0].bricks, 2);
}

static void a_run_can_be_resumed(void **state) {
    (void)state;
    WorldConfig config = world_config_default(MODE_COOP);
    config.levels_played = 7;
    config.lives = 2;
    config.score = 12345;
    level_clear(&court.level);
    court_begin(&court, config);
    assert_int_equal(status->level, 7);
    assert_int_equal(status->lives, 2);
    assert_int_equal(players[0].score, 12345);
}

// In tenths of a px per tick.
static int serve_speed_after(int levels_played) {
    WorldConfig config = world_config_default(MODE_COOP);
    config.levels_played = levels_played;
    begin_with_one_brick(MODE_COOP);
    court_begin(&court, config);
    court_run(&court, 5 * SECOND);
    return (vec_length(scene->balls[0].body.velocity) + FIXED(0.05)) / FIXED(0.1);
}

static void a_run_speeds_up_for_twenty_levels(void **state) {
    (void)state;
    assert_true(serve_speed_after(0) < serve_speed_after(10));
    assert_true(serve_speed_after(10) < serve_speed_after(20));
    assert_int_equal(serve_speed_after(20), serve_speed_after(300));
}

static void each_player_brings_lives(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 0xB);
    assert_int_equal(status->lives, 15);
}

static void harder_means_fewer_lives_a_narrower_paddle_and_a_faster_ball(void **state) {
    (void)state;
    Scene easier = {0};
    begin_with_one_brick(MODE_COOP);
    for (Difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        WorldConfig config = world_config_default(MODE_COOP);
        config.difficulty = difficulty;
        court_begin(&court, config);
        court_run(&court, 5 * SECOND);
        if (difficulty > 0) {
            assert_true(status->lives < easier.status.lives);
            assert_true(players[0].half_width < easier.players[0].half_width);
            assert_true(scene->balls[0].body.velocity.y < easier.balls[0].body.velocity.y);
        }
        easier = *scene;
    }
}

static void joining_and_leaving_are_announced(void **state) {
    (void)state;
    begin_with_one_brick(MODE_COOP);
    court_give(&court, 0, EXTRA_FLOOR);
    court.inputs.occupied = 0x5;
    court_run(&court, ANNOUNCE_TICKS);
    assert_int_equal(world_occupied(&court.world), 0x5);
    assert_false(players[2].present);
    court_run(&court, 1);
    assert_int_equal(players[2].lane_left, FIXED(320));
    assert_int_equal(players[2].look, PADDLE_HAS_FLOOR);
    assert_int_equal(scene->balls[1].owner, 2);

    court_run(&court, 5 * SECOND - scene->tick);
    court.inputs.occupied = 0x4;
    court_run(&court, 1 + ANNOUNCE_TICKS);
    assert_false(players[0].present);
    assert_int_equal(players[2].lane_left, FIXED(40));
    assert_int_equal(scene->balls[0].owner, 2);

    court.inputs.occupied = 0;
    court_run(&court, 1 + ANNOUNCE_TICKS);
    assert_true(players[2].present);
}

static void a_missed_ball_chews_the_wall_and_one_that_gets_through_scores(void **state) {
    (void)state;
    court_open(&court, MODE_DUEL, 3);
    assert_true(players[0].line - players[1].line >= FIXED(560));
    const Ball *ball = court_throw(&court, 100, 120, 0, -8);
    court_run_until(&court, EVENT_MISS, 5);
    court_run_until(&court, EVENT_CELL, 20);
    assert_int_equal(court_brick(&court, 2, 1), BRICK_NONE);
    court.inputs.seats[1].target = FIXED(100);
    court_run(&court, 20);
    assert_true(ball->body.position.y > players[1].line && ball->returns == 0);

    court.inputs.seats[1].target = FIXED(400);
    court_run(&court, 20);
    court_knock(&court, 2, 0);
    assert_int_equal(status->goals[SIDE_BOTTOM], 0);
    for (int goals = 1; goals <= GOALS_TO_WIN; goals++) {
        lose_a_ball(-12);
        assert_int_equal(status->goals[SIDE_BOTTOM], goals);
    }
    court_run_until(&court, EVENT_OVER, ANNOUNCE_TICKS);
    assert_int_equal(status->outcome, OUTCOME_BOTTOM_WINS);
}

static void the_leader_wins_after_three_minutes(void **state) {
    (void)state;
    court_open(&court, MODE_DUEL, 3);
    assert_int_equal(status->phase_ends - scene->tick, 180 * SECOND);
    status->goals[SIDE_TOP] = 1;
    scene->tick = status->phase_ends - 1;
    court_run_until(&court, EVENT_OVER, 1 + ANNOUNCE_TICKS);
    assert_int_equal(status->outcome, OUTCOME_TOP_WINS);
}

static void a_tie_goes_to_sudden_death(void **state) {
    (void)state;
    court_open(&court, MODE_DUEL, 3);
    Fixed usual = players[0].half_width;
    scene->tick = status->phase_ends - 1;
    court_run(&court, ANNOUNCE_TICKS);
    assert_int_equal(status->phase, PHASE_SUDDEN_DEATH);
    assert_int_equal(court_brick(&court, 2, 36), BRICK_GUARD);
    court_run(&court, 11 * SECOND);
    assert_int_equal(court_brick(&court, 2, 36), BRICK_NONE);
    assert_true(players[0].half_width < usual * 2 / 3);
    lose_a_ball(12);
    court_run_until(&court, EVENT_OVER, ANNOUNCE_TICKS);
    assert_int_equal(status->outcome, OUTCOME_TOP_WINS);
}

static void a_match_ends_before_its_tick_could_wrap(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 1);
    scene->tick = MATCH_TICK_LIMIT - SECOND;
    court_give(&court, 0, EXTRA_BALL);
    court_run_until(&court, EVENT_OVER, SECOND);
    court_run(&court, SECOND);
    assert_int_equal(court.tally[EVENT_OVER], 1);
}

static void fill_top_row(int bricks) {
    for (int col = 1; col <= bricks; col++) {
        court_place(&court, col, 1, 'd', EXTRA_NONE);
    }
}

// Balls are taken away as they come, so that only the passing of time can break a brick.
static int run_without_balls_until_help(HelpStage stage) {
    Tick start = scene->tick;
    while (status->help != (int32_t)stage && scene->tick < start + 60 * SECOND) {
        memset(scene->balls, 0, sizeof scene->balls);
        court_run(&court, 1);
    }
    return (scene->tick - start) / SECOND;
}

static void open_stalled_level(int bricks, int returns) {
    court_open(&court, MODE_COOP, 1);
    fill_top_row(bricks);
    for (int count = 0; count < returns; count++) {
        Ball *ball = court_throw(&court, 320, 470, 0, 5);
        court_run_until(&court, EVENT_RETURN, 5);
        *ball = (Ball){0};
    }
    court_run(&court, 3 * SECOND);
    court.hold_help = false;
}

static void help_escalates_through_a_stall(void **state) {
    (void)state;
    static const int STAGES[][3] = {
        {HELP_BALLS, 12, EXTRA_BALL},
        {HELP_ENERGY, 5, EXTRA_ENERGY},
        {HELP_GUN, 5, EXTRA_GUN},
        {HELP_DEMOLITION, 8, EXTRA_DEMOLITION},
    };
    open_stalled_level(6, 2);
    for (size_t index = 0; index < COUNT_OF(STAGES); index++) {
        assert_in_range(run_without_balls_until_help(STAGES[index][0]), STAGES[index][1] - 1,
                        STAGES[index][1]);
        assert_int_equal(court_effect(&court, STAGES[index][2])->source, NO_SEAT);
        assert_int_equal(court.tally[EVENT_CELL], 0);
    }
    assert_int_equal(court_run_until(&court, EVENT_CELL, ANNOUNCE_TICKS).cause, CAUSE_HELP);
    assert_int_equal(court.world.rules.state.bricks_left, 5);
}

static void help_comes_sooner_for_the_last_five_bricks(void **state) {
    (void)state;
    open_stalled_level(5, 2);
    assert_in_range(run_without_balls_until_help(HELP_BALLS), 3, 4);
    assert_int_equal(run_without_balls_until_help(HELP_GUN), 8);
}

static void help_does_not_come_to_a_player_who_returns_nothing(void **state) {
    (void)state;
    open_stalled_level(6, 2);
    lose_a_ball(12);
    assert_int_equal(run_without_balls_until_help(HELP_BALLS), 60);
    assert_int_equal(court.world.rules.state.bricks_left, 6);
}

static void help_stands_down_when_a_player_breaks_a_brick_without_it(void **state) {
    (void)state;
    open_stalled_level(6, 2);
    run_without_balls_until_help(HELP_BALLS);
    court_run(&court, ANNOUNCE_TICKS);
    const Ball *gift = &scene->balls[0];
    assert_true(gift->look & BALL_FROM_HELP);

    court_throw(&court, 60, 48, 0, -5)->look = BALL_FROM_HELP;
    assert_true(court_run_until(&court, EVENT_CELL, 1).by_help);
    assert_int_equal(status->help, HELP_BALLS);
    assert_int_equal(players[0].combo, 0);

    court_throw(&court, 140, 48, 0, -5);
    assert_false(court_run_until(&court, EVENT_CELL, 1).by_help);
    assert_int_equal(status->help, HELP_NONE);
    court_run(&court, ANNOUNCE_TICKS - 1);
    assert_int_equal(court_count_balls(&court), 3);
    court_run(&court, 1);
    assert_int_equal(court_count_balls(&court), 1);
}

static void help_comes_to_a_level_that_drags_though_bricks_break(void **state) {
    (void)state;
    open_stalled_level(6, 2);
    Tick began = scene->tick;
    while (status->help == HELP_NONE && scene->tick < 400 * SECOND) {
        court_place(&court, 7, 9, 'd', EXTRA_NONE);
        court_knock(&court, 7, 9);
        court_run(&court, SECOND);
    }
    assert_in_range(scene->tick - began, 299 * SECOND, 302 * SECOND);
}

static void only_bricks_sealed_in_steel_are_removed_at_once(void **state) {
    (void)state;
    static const char WALLS[] = {BRICK_STONE, BRICK_STEEL};
    for (int steel = 0; steel < 2; steel++) {
        court_open(&court, MODE_COOP, 1);
        court_place(&court, 2, 1, WALLS[steel], EXTRA_NONE);
        court_place(&court, 1, 2, WALLS[steel], EXTRA_NONE);
        court.hold_help = false;
        court_run(&court, 3 * SECOND);
        assert_int_equal(status->phase, steel ? PHASE_LEVEL_CLEAR : PHASE_PLAY);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_serve_waits_for_the_countdown_and_leans_with_the_paddle),
        cmocka_unit_test(a_serve_fires_by_itself),
        cmocka_unit_test(lanes_are_equal_and_a_paddle_covers_a_third_at_most),
        cmocka_unit_test(a_paddle_obeys_its_speed_and_its_lane),
        cmocka_unit_test(a_lost_ball_costs_a_life_and_returns_quickly),
        cmocka_unit_test(a_miss_ends_a_combo),
        cmocka_unit_test(losing_a_spare_ball_is_free),
        cmocka_unit_test(a_run_goes_from_level_to_level),
        cmocka_unit_test(a_run_can_be_resumed),
        cmocka_unit_test(a_run_speeds_up_for_twenty_levels),
        cmocka_unit_test(each_player_brings_lives),
        cmocka_unit_test(harder_means_fewer_lives_a_narrower_paddle_and_a_faster_ball),
        cmocka_unit_test(joining_and_leaving_are_announced),
        cmocka_unit_test(a_missed_ball_chews_the_wall_and_one_that_gets_through_scores),
        cmocka_unit_test(the_leader_wins_after_three_minutes),
        cmocka_unit_test(a_tie_goes_to_sudden_death),
        cmocka_unit_test(a_match_ends_before_its_tick_could_wrap),
        cmocka_unit_test(help_escalates_through_a_stall),
        cmocka_unit_test(help_comes_sooner_for_the_last_five_bricks),
        cmocka_unit_test(help_does_not_come_to_a_player_who_returns_nothing),
        cmocka_unit_test(help_stands_down_when_a_player_breaks_a_brick_without_it),
        cmocka_unit_test(help_comes_to_a_level_that_drags_though_bricks_break),
        cmocka_unit_test(only_bricks_sealed_in_steel_are_removed_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
