// What each extra does, to whom, and when.
#include <string.h>

#include "common/base/macros.h"
#include "tests/unit/court.h"

static Court court;
static Scene *const scene = &court.world.scene;
static Player *const players = court.world.scene.players;

static const char ALL_EXTRAS[] = "012345g+-lbsmwp*<>}{j!&?fdc~W";

static int open_solo(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 1);
    return 0;
}

static void files_hold_exactly_the_29_extras(void **state) {
    (void)state;
    for (int code = 1; code < 256; code++) {
        assert_int_equal(extra_is_in_files(code), strchr(ALL_EXTRAS, code) != NULL);
    }
}

static void a_hidden_extra_falls_toward_the_side_that_freed_it(void **state) {
    (void)state;
    court_open(&court, MODE_DUEL, 3);
    for (int seat = 0; seat < 2; seat++) {
        court_place(&court, 8, 18, 'd', EXTRA_GUN);
        Ball *ball = court_throw(&court, 340, 388, 0, -5);
        ball->owner = seat;
        court_run(&court, 1);
        *ball = (Ball){0};
        court_run(&court, 3 * SECOND);
        assert_int_equal(players[seat].catches, 1);
        assert_true(players[seat].look & PADDLE_ARMED);
    }
}

static void no_extra_changes_play_before_its_announcement_is_over(void **state) {
    (void)state;
    static Court quiet;
    for (const char *code = ALL_EXTRAS; *code; code++) {
        court_open(&court, MODE_DUEL, 3);
        court_give(&court, 0, EXTRA_SLOW);
        court_place(&court, 5, 36, BRICK_NONE, EXTRA_NONE);
        court_throw(&court, 300, 400, 3, 4);
        quiet = court;
        court_catch(&court, 0, *code);
        court_run(&court, ANNOUNCE_TICKS - 1);
        court_run(&quiet, ANNOUNCE_TICKS);
        quiet.world.scene.players[0].catches++;
        memcpy(quiet.world.scene.effects, scene->effects, sizeof scene->effects);
        assert_memory_equal(&quiet.world, &court.world, sizeof court.world);
    }
}

static void timed_extras_last_their_time_and_reach_the_right_seats(void **state) {
    (void)state;
    enum {
        SELF = 0x2,
        TEAM = 0xA,
        ALL = 0xF
    };
    static const int CASES[][3] = {
        {'g', 20, TEAM}, {'s', 20, SELF}, {'m', 5, TEAM},  {'w', 10, TEAM}, {'p', 5, SELF},
        {'*', 10, TEAM}, {'<', 20, ALL},  {'>', 20, ALL},  {'}', 20, SELF}, {'{', 20, SELF},
        {'f', 1, SELF},  {'d', 20, SELF}, {'c', 10, TEAM}, {'~', 20, SELF}, {'W', 10, TEAM},
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        int extra = CASES[index][0];
        court_open(&court, MODE_DUEL, ALL);
        court_give(&court, 1, extra);
        court_run(&court, CASES[index][1] * SECOND - 1);
        assert_int_equal(court_effect(&court, extra)->seats, CASES[index][2]);
        court_run(&court, 1);
        assert_null(court_effect(&court, extra));
        assert_int_equal(players[1].look, 0);
    }
}

static void ball_extras_follow_the_side_that_hit_last(void **state) {
    (void)state;
    static const int CASES[][2] = {
        {'m', BALL_ENERGY}, {'*', BALL_EXPLOSIVE}, {'W', BALL_WEAK}, {'c', BALL_CHAOTIC}};
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        court_open(&court, MODE_DUEL, 3);
        const Ball *ball = court_throw(&court, 320, 400, 0, -6);
        court_give(&court, 0, CASES[index][0]);
        assert_int_equal(ball->look, CASES[index][1]);
        court_run_until(&court, EVENT_RETURN, SECOND);
        assert_int_equal(ball->look, 0);
    }
}

static void points_go_to_the_catcher(void **state) {
    (void)state;
    static const int POINTS[] = {200, 500, 1000, 2000, 5000, 10000};
    for (int index = 0; index < 6; index++) {
        court_open(&court, MODE_COOP, 3);
        court_give(&court, 1, '0' + index);
        assert_int_equal(players[0].score, 0);
        assert_int_equal(players[1].score, POINTS[index]);
    }
    players[1].score = MAX_SCORE - 1;
    court_give(&court, 1, EXTRA_POINTS_200);
    assert_int_equal(players[1].score, MAX_SCORE);
}

static void gold_falls_from_bricks_that_hide_nothing(void **state) {
    (void)state;
    court_place(&court, 3, 9, 'd', EXTRA_NONE);
    court_place(&court, 5, 9, 'd', EXTRA_GUN);
    court_give(&court, 0, EXTRA_GOLD);
    court_knock(&court, 3, 9);
    court_knock(&court, 5, 9);
    assert_int_equal(scene->drops[0].extra, EXTRA_POINTS_1000);
    assert_int_equal(scene->drops[1].extra, EXTRA_GUN);
}

static void width_has_limits_and_stays_in_the_lane(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 0xF);
    Fixed usual = players[0].half_width;
    court.inputs.seats[0].target = 0;
    for (int count = 0; count < 8; count++) {
        court_give(&court, 0, EXTRA_WIDER);
        assert_int_equal(players[0].x - players[0].half_width, players[0].lane_left + BALL_RADIUS);
    }
    assert_in_range(players[0].half_width, usual * 17 / 10, usual * 19 / 10);
    for (int count = 0; count < 12; count++) {
        court_give(&court, 0, EXTRA_NARROWER);
    }
    assert_in_range(players[0].half_width, usual * 5 / 10, usual * 7 / 10);
    assert_int_equal(players[1].half_width, usual);
}

static void a_life_is_shared_in_coop_and_mends_the_wall_in_a_duel(void **state) {
    (void)state;
    int lives = scene->status.lives;
    court_give(&court, 0, EXTRA_LIFE);
    assert_int_equal(scene->status.lives, lives + 1);

    court_open(&court, MODE_DUEL, 3);
    court_place(&court, 5, 1, BRICK_NONE, EXTRA_NONE);
    court_place(&court, 5, 36, BRICK_NONE, EXTRA_NONE);
    court_give(&court, 1, EXTRA_LIFE);
    assert_int_equal(court_brick(&court, 5, 1), BRICK_GUARD);
    assert_int_equal(court_brick(&court, 5, 36), BRICK_NONE);
}

static void extra_balls_have_their_own_ids_and_stop_at_the_limit(void **state) {
    (void)state;
    for (int row = 0; row < SCENE_BALLS + 4; row++) {
        scene->drops[row] = (Drop){{row + 1, {players[0].x, players[0].line}, {0, 1}}, EXTRA_BALL};
    }
    court_run(&court, 1 + ANNOUNCE_TICKS);
    assert_int_equal(court_count_balls(&court), SCENE_BALLS);
    for (int row = 1; row < SCENE_BALLS; row++) {
        assert_true(scene->balls[row].body.id > scene->balls[row - 1].body.id);
    }
}

static void a_sticky_paddle_carries_the_ball_until_it_is_served(void **state) {
    (void)state;
    court_give(&court, 0, EXTRA_STICKY);
    const Ball *ball = court_throw(&court, 330, 470, 0, 5);
    court_run_until(&court, EVENT_RETURN, 5);
    court.inputs.seats[0].target = FIXED(220);
    court_run(&court, 20);
    assert_int_equal(ball->body.position.x, FIXED(230));
    court.inputs.seats[0].buttons = BUTTON_SERVE;
    court_run(&court, 1);
    assert_true(ball->body.velocity.y < 0);
}

static void an_energy_ball_flies_straight_through(void **state) {
    (void)state;
    court_give(&court, 0, EXTRA_ENERGY);
    for (int row = 7; row <= 9; row++) {
        court_place(&court, 7, row, BRICK_TOUGH_3, EXTRA_NONE);
    }
    const Ball *ball = court_throw(&court, 300, 220, 0, -5);
    court_run(&court, 20);
    assert_int_equal(players[0].bricks, 3);
    assert_in_range(ball->body.position.y, FIXED(119.99), FIXED(120.01));
}

static void a_floor_sends_a_missed_ball_back(void **state) {
    (void)state;
    court_give(&court, 0, EXTRA_FLOOR);
    const Ball *ball = court_throw(&court, 100, 470, 0, 5);
    court_run(&court, 30);
    assert_int_equal(ball->misses, 1);
    assert_true(ball->body.position.y < FIXED(470));
}

static void a_gun_fires_by_itself_and_hits_nothing_at_once(void **state) {
    (void)state;
    court_place(&court, 8, LEVEL_ROWS, 'b', EXTRA_NONE);
    court_give(&court, 0, EXTRA_GUN);
    while (scene->shots[0].body.id == 0) {
        court_run(&court, 1);
    }
    Tick fired_at = scene->tick;
    assert_int_equal(court_run_until(&court, EVENT_CELL, SECOND).cause, CAUSE_SHOT);
    assert_true(scene->tick - fired_at > ANNOUNCE_TICKS);
    assert_int_equal(court_brick(&court, 8, LEVEL_ROWS), BRICK_CRACKED_1);
}

static void an_explosive_ball_takes_the_neighbours_too(void **state) {
    (void)state;
    court_give(&court, 0, EXTRA_EXPLOSIVE);
    for (int col = 5; col <= 9; col++) {
        court_place(&court, col, 9, BRICK_TOUGH_3, EXTRA_NONE);
    }
    court_knock(&court, 7, 9);
    assert_memory_equal(&scene->cells[court_cell(5, 9)], "c\0\0\0c", 5);
}

static void slow_and_fast_replace_each_other(void **state) {
    (void)state;
    const Ball *ball = court_throw(&court, 300, 450, 0, -6);
    court_give(&court, 0, EXTRA_SLOW);
    assert_in_range(vec_length(ball->body.velocity), FIXED(4), FIXED(4.2));
    court_give(&court, 0, EXTRA_FAST);
    assert_in_range(vec_length(ball->body.velocity), FIXED(9.9), FIXED(12));
    assert_null(court_effect(&court, EXTRA_SLOW));
    court_give(&court, 0, EXTRA_CANCEL);
    assert_in_range(vec_length(ball->body.velocity), FIXED(5), FIXED(5.3));
}

static void each_magnet_pulls_its_own_kind(void **state) {
    for (int bad = 0; bad < 2; bad++) {
        open_solo(state);
        court_give(&court, 0, bad ? EXTRA_BAD_MAGNET : EXTRA_GOOD_MAGNET);
        scene->drops[0] = (Drop){{1, {FIXED(100), FIXED(200)}, {0, FIXED(2)}}, EXTRA_STICKY};
        scene->drops[1] = (Drop){{2, {FIXED(500), FIXED(200)}, {0, FIXED(2)}}, EXTRA_DARKNESS};
        court_run(&court, 4 * SECOND);
        assert_int_equal(players[0].look, bad ? PADDLE_IN_DARKNESS : PADDLE_STICKY);
    }
}

static void the_joker_doubles_good_drops_and_removes_bad_ones(void **state) {
    (void)state;
    static const int FALLING[] = {EXTRA_POINTS_500, EXTRA_STICKY, EXTRA_DARKNESS};
    for (int row = 0; row < 3; row++) {
        scene->drops[row] = (Drop){{row + 1, {FIXED(100), FIXED(100)}, {0, 1}}, FALLING[row]};
    }
    court_give(&court, 0, EXTRA_JOKER);
    court_run(&court, ANNOUNCE_TICKS);
    assert_int_equal(court_count_drops(&court), 0);
    assert_int_equal(players[0].score, 1000);
    assert_int_equal(players[0].look, PADDLE_STICKY);
    assert_int_equal(court_effect(&court, EXTRA_STICKY)->ends - scene->tick, 40 * SECOND);
}

static void more_time_extends_and_cancel_ends(void **state) {
    (void)state;
    Fixed usual = players[0].half_width;
    court_give(&court, 0, EXTRA_WIDER);
    court_give(&court, 0, EXTRA_FLOOR);
    Tick ends = court_effect(&court, EXTRA_FLOOR)->ends;
    court_give(&court, 0, EXTRA_MORE_TIME);
    assert_int_equal(court_effect(&court, EXTRA_FLOOR)->ends, ends + 7 * SECOND);
    court_give(&court, 0, EXTRA_CANCEL);
    assert_int_equal(players[0].look, 0);
    assert_int_equal(players[0].half_width, usual);
}

static void a_random_extra_can_be_any_other(void **state) {
    (void)state;
    bool seen[EXTRA_CODES] = {0};
    for (int count = 0; count < 400; count++) {
        court_catch(&court, 0, EXTRA_RANDOM);
        seen[scene->effects[0].extra] = true;
        scene->effects[0] = (Effect){0};
    }
    for (int code = 0; code < EXTRA_CODES; code++) {
        assert_int_equal(seen[code], extra_is_in_files(code) && code != EXTRA_RANDOM);
    }
}

static void a_frozen_paddle_stays_put(void **state) {
    (void)state;
    court_give(&court, 0, EXTRA_FROZEN);
    court.inputs.seats[0].target = FIXED(310);
    court_run(&court, SECOND - 1);
    assert_int_equal(players[0].x, FIXED(320));
    court_run(&court, 1);
    assert_int_equal(players[0].x, FIXED(310));
}

static void a_ghost_returns_balls_only_while_it_moves(void **state) {
    (void)state;
    court_give(&court, 0, EXTRA_GHOST);
    court_run(&court, SECOND);
    assert_int_equal(players[0].look, PADDLE_VANISHED);
    Ball *ball = court_throw(&court, 320, 470, 0, 5);
    court_run_until(&court, EVENT_MISS, 6);
    *ball = (Ball){0};
    court_throw(&court, 320, 470, 0, 5);
    court.inputs.seats[0].target += FIXED(1);
    court_run_until(&court, EVENT_RETURN, 5);
}

static void two_in_five_weak_hits_do_nothing(void **state) {
    (void)state;
    court_give(&court, 0, EXTRA_WEAK);
    for (int hit = 0; hit < 500; hit++) {
        court_place(&court, 7, 9, 'd', EXTRA_NONE);
        court_knock(&court, 7, 9);
    }
    assert_in_range(players[0].bricks, 265, 335);
}

static void an_unknown_extra_does_nothing(void **state) {
    (void)state;
    court_catch(&court, 0, 200);
    court_catch(&court, 0, EXTRA_SUDDEN_DEATH);
    assert_int_equal(scene->effects[0].extra, EXTRA_NONE);
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup(name, open_solo)
    const struct CMUnitTest tests[] = {
        TEST(files_hold_exactly_the_29_extras),
        TEST(a_hidden_extra_falls_toward_the_side_that_freed_it),
        TEST(no_extra_changes_play_before_its_announcement_is_over),
        TEST(timed_extras_last_their_time_and_reach_the_right_seats),
        TEST(ball_extras_follow_the_side_that_hit_last),
        TEST(points_go_to_the_catcher),
        TEST(gold_falls_from_bricks_that_hide_nothing),
        TEST(width_has_limits_and_stays_in_the_lane),
        TEST(a_life_is_shared_in_coop_and_mends_the_wall_in_a_duel),
        TEST(extra_balls_have_their_own_ids_and_stop_at_the_limit),
        TEST(a_sticky_paddle_carries_the_ball_until_it_is_served),
        TEST(an_energy_ball_flies_straight_through),
        TEST(a_floor_sends_a_missed_ball_back),
        TEST(a_gun_fires_by_itself_and_hits_nothing_at_once),
        TEST(an_explosive_ball_takes_the_neighbours_too),
        TEST(slow_and_fast_replace_each_other),
        TEST(each_magnet_pulls_its_own_kind),
        TEST(the_joker_doubles_good_drops_and_removes_bad_ones),
        TEST(more_time_extends_and_cancel_ends),
        TEST(a_random_extra_can_be_any_other),
        TEST(a_frozen_paddle_stays_put),
        TEST(a_ghost_returns_balls_only_while_it_moves),
        TEST(two_in_five_weak_hits_do_nothing),
        TEST(an_unknown_extra_does_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
