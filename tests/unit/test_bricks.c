// What each kind of brick does, and how balls behave among bricks and paddles.
#include <string.h>

#include "common/base/macros.h"
#include "tests/unit/court.h"

static Court court;
static Scene *const scene = &court.world.scene;
static Player *const players = court.world.scene.players;

static int open_solo(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 1);
    return 0;
}

static void each_brick_takes_its_hits_and_pays_its_points(void **state) {
    static const struct {
        const char *codes;
        int hits, points;
    } CASES[] = {
        {"adefghijkFGHIJK", 1, 100},
        {"b", 2, 200},
        {"c", 3, 300},
        {"v", 4, 400},
        {"x*!", 1, 200},
        {"y", 2, 400},
        {"z", 3, 600},
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        for (const char *code = CASES[index].codes; *code; code++) {
            open_solo(state);
            court_place(&court, 7, 9, *code, EXTRA_NONE);
            for (int hit = 0; hit < CASES[index].hits; hit++) {
                assert_int_not_equal(court_brick(&court, 7, 9), BRICK_NONE);
                court_knock(&court, 7, 9);
                assert_false(brick_kind(court_brick(&court, 7, 9))->traits & BRICK_INVISIBLE);
            }
            assert_int_equal(court_brick(&court, 7, 9), BRICK_NONE);
            assert_int_equal(players[0].score, CASES[index].points);
            assert_int_equal(players[0].bricks, 1);
        }
    }
}

static void only_an_energy_ball_breaks_stone_and_nothing_breaks_steel(void **state) {
    (void)state;
    static const char WALLS[] = "E#@";
    for (int index = 0; index < 3; index++) {
        court_place(&court, 3 + 3 * index, 9, WALLS[index], EXTRA_NONE);
        court_knock(&court, 3 + 3 * index, 9);
        assert_int_equal(court_brick(&court, 3 + 3 * index, 9), WALLS[index]);
    }
    court_give(&court, 0, EXTRA_ENERGY);
    for (int index = 0; index < 3; index++) {
        court_knock(&court, 3 + 3 * index, 9);
        assert_int_equal(court_brick(&court, 3 + 3 * index, 9), index == 0 ? BRICK_STEEL : 0);
    }
    assert_int_equal(players[0].score, 2000);
}

static int count_deflections(int brick) {
    int deflections = 0;
    court_place(&court, 7, 9, brick, EXTRA_NONE);
    for (int shot = 0; shot < 20; shot++) {
        Ball *ball = court_throw(&court, 300, 208, 0, -5);
        court_run(&court, 1);
        assert_true(ball->body.velocity.y > 0);
        deflections += ball->body.velocity.x != 0;
        *ball = (Ball){0};
    }
    return deflections;
}

static void chaos_stone_and_the_chaos_extra_scatter_a_ball(void **state) {
    (void)state;
    assert_int_equal(count_deflections(BRICK_STONE), 0);
    assert_int_equal(count_deflections(BRICK_CHAOS_STONE), 20);
    court_give(&court, 0, EXTRA_CHAOS);
    assert_int_equal(count_deflections(BRICK_STONE), 20);
}

static void a_damaged_brick_heals_every_four_seconds_up_to_three(void **state) {
    (void)state;
    court_place(&court, 7, 9, 'y', EXTRA_NONE);
    court_place(&court, 9, 9, 'x', EXTRA_NONE);
    court_knock(&court, 7, 9);
    for (const char *code = "xyzz"; *code; code++) {
        assert_int_equal(court_brick(&court, 7, 9), *code);
        court_run(&court, 4 * SECOND - 1);
        assert_int_equal(court_brick(&court, 7, 9), *code);
        court_run(&court, 1);
    }
    assert_int_equal(court_brick(&court, 9, 9), 'x');
}

static void bombs_chain_within_the_tick_and_spare_walls(void **state) {
    (void)state;
    static const char ROW[] = "#**cd";
    for (int index = 0; ROW[index]; index++) {
        court_place(&court, 4 + index, 9, ROW[index], EXTRA_NONE);
    }
    court_knock(&court, 5, 9);
    assert_memory_equal(&scene->cells[court_cell(4, 9)], "#\0\0\0d", 5);
    assert_int_equal(court.events.count, 3);
    assert_int_equal(court.events.list[2].cause, CAUSE_BLAST);
    assert_int_equal(court.events.list[2].ball, 0);
}

static void a_seed_grows_everywhere_but_on_a_ball(void **state) {
    (void)state;
    court_place(&court, 7, 9, BRICK_SEED, EXTRA_NONE);
    court_throw(&court, 260, 170, 0, -5);
    court_knock(&court, 7, 9);
    for (int row = 8; row <= 10; row++) {
        for (int col = 6; col <= 8; col++) {
            bool free = (col == 6 && row == 8) || (col == 7 && row >= 9);
            assert_int_equal(brick_kind(court_brick(&court, col, row))->traits & BRICK_IS_GROWN,
                             free ? 0 : BRICK_IS_GROWN);
        }
    }
}

// The court checks that every change is reported.
static void the_largest_chain_keeps_within_every_limit(void **state) {
    (void)state;
    for (int row = 1; row <= LEVEL_ROWS; row++) {
        for (int col = 1; col <= LEVEL_COLS; col++) {
            court_place(&court, col, row, (row + col) % 2 ? BRICK_BOMB : BRICK_SEED, EXTRA_BALL);
        }
    }
    court_knock(&court, 7, LEVEL_ROWS);
    assert_int_equal(players[0].bricks, LEVEL_ROWS * LEVEL_COLS);
    assert_int_equal(court_count_drops(&court), SCENE_DROPS);
    assert_true(court.world.rules.state.bricks_left > 100);
}

static void a_ball_bounces_off_a_corner_once_and_leaves(void **state) {
    (void)state;
    court_place(&court, 7, 9, BRICK_TOUGH_3, EXTRA_NONE);
    const Ball *ball = court_throw(&court, 260, 220, 4, -4);
    court_run(&court, 10);
    assert_int_equal(court_brick(&court, 7, 9), BRICK_CRACKED_2);
    assert_true(ball->body.velocity.x < 0 && ball->body.velocity.y > 0);
}

static void a_paddle_sliding_into_a_missed_ball_pushes_it_aside(void **state) {
    (void)state;
    const Ball *ball = court_throw(&court, 385, 480, 0, 2);
    court_run_until(&court, EVENT_MISS, 8);
    court.inputs.seats[0].target = FIXED(380);
    court_run(&court, 2);
    assert_true(ball->body.position.x > players[0].x + players[0].half_width);
    assert_true(ball->body.velocity.y > 0);
    assert_int_equal(ball->returns, 0);
}

static void a_flat_ball_leaves_a_wall_steeper(void **state) {
    (void)state;
    const Ball *ball = court_throw(&court, 590, 300, 8, 0.01);
    court_run(&court, 1);
    assert_true(ball->body.velocity.x < 0);
    assert_in_range(ball->body.velocity.y, FIXED(2.3), FIXED(2.5));
    assert_in_range(vec_length(ball->body.velocity), FIXED(7.99), FIXED(8.01));
}

static void a_vertical_loop_is_broken(void **state) {
    (void)state;
    court_place(&court, 7, 9, BRICK_STEEL, EXTRA_NONE);
    const Ball *ball = court_throw(&court, 300, 100, 0, 6);
    court_run(&court, 3 * SECOND);
    assert_int_equal(ball->body.position.x, FIXED(300));
    court_run(&court, 8 * SECOND);
    assert_true(court.tally[EVENT_MISS] + court.tally[EVENT_RETURN] > 0);
}

static void a_ball_that_is_boxed_in_is_served_again_for_free(void **state) {
    (void)state;
    for (int place = 0; place < 9; place++) {
        court_place(&court, 6 + place % 3, 8 + place / 3, place == 4 ? 0 : BRICK_STEEL, 0);
    }
    court_throw(&court, 300, 190, 3, 4);
    int lives = scene->status.lives;
    court_run(&court, 16 * SECOND);
    assert_true(scene->balls[0].look & BALL_HELD);
    assert_int_equal(scene->status.lives, lives);
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup(name, open_solo)
    const struct CMUnitTest tests[] = {
        TEST(each_brick_takes_its_hits_and_pays_its_points),
        TEST(only_an_energy_ball_breaks_stone_and_nothing_breaks_steel),
        TEST(chaos_stone_and_the_chaos_extra_scatter_a_ball),
        TEST(a_damaged_brick_heals_every_four_seconds_up_to_three),
        TEST(bombs_chain_within_the_tick_and_spare_walls),
        TEST(a_seed_grows_everywhere_but_on_a_ball),
        TEST(the_largest_chain_keeps_within_every_limit),
        TEST(a_ball_bounces_off_a_corner_once_and_leaves),
        TEST(a_paddle_sliding_into_a_missed_ball_pushes_it_aside),
        TEST(a_flat_ball_leaves_a_wall_steeper),
        TEST(a_vertical_loop_is_broken),
        TEST(a_ball_that_is_boxed_in_is_served_again_for_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
