// What rewards skill: combos, bonuses, the smash, passes and rescues, and a duel's bricks.
#include <string.h>

#include "common/game/waves.h"
#include "tests/unit/court.h"

static Court court;
static Scene *const scene = &court.world.scene;
static Player *const players = court.world.scene.players;
static MatchStatus *const status = &court.world.scene.status;

static void break_bricks(int count) {
    for (int brick = 0; brick < count; brick++) {
        court_place(&court, 7, 12, 'd', EXTRA_NONE);
        court_knock(&court, 7, 12);
    }
}

static void press(int seat, Button button) {
    court.inputs.seats[seat].buttons = button;
    court_run(&court, 1);
    court.inputs.seats[seat].buttons = 0;
}

// A ball that has hit a brick, and will land on the middle of a paddle in that many ticks.
static Ball *drop_onto(int seat, int ticks) {
    const Player *player = &players[seat];
    Ball *ball = court_throw(&court, (double)player->x / FIXED_ONE,
                             (double)player->line / FIXED_ONE - 5 - 6 * ticks, 0, 6);
    court.world.rules.state.scoring_balls = UINT32_MAX;
    return ball;
}

static void a_combo_multiplies_points_and_outlasts_a_return(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 1);
    break_bricks(COMBO_STEP + 1);
    assert_int_equal(players[0].score, COMBO_STEP * 100 + 200);
    drop_onto(0, 1);
    court_run(&court, 1);
    assert_int_equal(players[0].returns, 1);
    assert_int_equal(players[0].multiplier, 2);
    memset(scene->balls, 0, sizeof scene->balls);
    break_bricks(100);
    assert_int_equal(players[0].multiplier, TOP_MULTIPLIER);
}

static void a_flight_that_hits_no_brick_halves_the_combo(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 1);
    break_bricks(10);
    drop_onto(0, 1);
    court_run_until(&court, EVENT_RETURN, 1);
    assert_int_equal(players[0].combo, 10);
    court_run_until(&court, EVENT_BESIDE, 5 * SECOND);
    assert_int_equal(players[0].combo, 5);
}

static void after_a_lost_life_bricks_score_only_from_the_next_return(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 1);
    court_throw(&court, 100, 480, 0, 12);
    court_run(&court, 15);
    assert_int_equal(status->lives, 4);
    break_bricks(1);
    assert_int_equal(players[0].score, 0);
    drop_onto(0, 1);
    court_run(&court, 1);
    break_bricks(1);
    assert_int_equal(players[0].score, 100);
}

static void a_level_pays_for_speed_and_for_losing_no_life(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 3);
    court_throw(&court, 330, 480, 0, 12);
    court_run(&court, 15);
    court_run(&court, status->par_ends - scene->tick - 10 * SECOND - 1);
    memset(scene->balls, 0, sizeof scene->balls);
    court_knock(&court, 1, 1);
    assert_int_equal(status->cleared_at, scene->tick);
    assert_int_equal(players[0].speed_bonus, 2000);
    assert_int_equal(players[0].clean_bonus, 5000);
    assert_int_equal(players[1].clean_bonus, 0);
    assert_int_equal(players[1].score, 2000);
}

static void a_ball_comes_back_from_the_front_half_of_the_paddles_end(void **state) {
    (void)state;
    // The paddle's reach ends at x = 370. The ball passes the line outside it, flying inward.
    for (int x = 372; x <= 392; x += 4) {
        court_open(&court, MODE_COOP, 1);
        const Ball *ball = court_throw(&court, x + 4, 481, -4, 3);
        court_run_until(&court, EVENT_BESIDE, 1);
        court_run(&court, 5);
        bool touches = x - 16 <= 370;
        assert_int_equal(ball->returns, touches);
        assert_int_equal(ball->misses, !touches);
        assert_int_equal(ball->body.velocity.y < 0, touches);
    }
}

static void a_press_smashes_only_a_ball_that_lands_within_the_window(void **state) {
    (void)state;
    for (int ticks = 1; ticks <= SMASH_WINDOW + 2; ticks++) {
        court_open(&court, MODE_COOP, 1);
        break_bricks(10);
        const Ball *ball = drop_onto(0, ticks);
        press(0, BUTTON_SERVE);
        court_run(&court, ticks - 1);
        bool in_time = ticks <= SMASH_WINDOW;
        assert_int_equal(ball->returns, 1);
        assert_int_equal(players[0].swing, in_time ? SWING_SMASHED : SWING_EARLY);
        assert_int_equal(players[0].combo, in_time ? 10 : 5);
        assert_int_equal(ball->body.velocity.y < FIXED(-7), in_time);
    }
}

static void a_late_press_costs_too_and_holding_or_mashing_smashes_nothing(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 1);
    break_bricks(10);
    drop_onto(0, 1);
    court_run(&court, 3);
    press(0, BUTTON_SERVE);
    assert_int_equal(players[0].swing, SWING_LATE);
    assert_int_equal(players[0].combo, 5);

    drop_onto(0, SWING_RECOVERY / 2);
    while (players[0].returns < 2) {
        court_run(&court, 1);
        press(0, BUTTON_SERVE);
    }
    court.inputs.seats[0].buttons = BUTTON_SERVE;
    drop_onto(0, SWING_RECOVERY);
    court_run(&court, SWING_RECOVERY);
    assert_int_equal(players[0].returns, 3);
    assert_int_equal(players[0].smashes, 0);
}

static void a_press_that_serves_is_no_swing(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 1);
    court_give(&court, 0, EXTRA_BALL);
    press(0, BUTTON_SERVE);
    court_run(&court, 5);
    press(0, BUTTON_SERVE);
    assert_false(scene->balls[0].look & BALL_HELD);
    assert_int_equal(players[0].swing, SWING_NONE);
}

static void a_smash_goes_through_three_bricks_for_double_points(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 1);
    for (int row = 12; row <= 17; row++) {
        court_place(&court, 8, row, 'c', EXTRA_NONE);
    }
    const Ball *ball = drop_onto(0, 1);
    press(0, BUTTON_SERVE);
    court_run(&court, 35);
    assert_int_equal(players[0].bricks, 3);
    assert_int_equal(players[0].score, 2 * (3 * 300 + 100));
    assert_int_equal(ball->look, 0);
    assert_in_range(ball->body.velocity.y, FIXED(4), FIXED(6));
}

static void passes_build_a_multiplier_that_a_lost_life_ends(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 3);
    for (int pass = 0; pass < 2 * PASSES_PER_STEP; pass++) {
        Ball *ball = drop_onto(pass % 2, 1);
        court_run_until(&court, EVENT_RETURN, 1);
        *ball = (Ball){0};
    }
    assert_int_equal(status->passes, PASSES_PER_STEP);
    break_bricks(1);
    assert_int_equal(players[0].score, 200);
    court_throw(&court, 330, 480, 0, 12);
    court_run(&court, 15);
    assert_int_equal(status->team_multiplier, 1);

    court.inputs.occupied = 2;
    court_run(&court, 1 + ANNOUNCE_TICKS);
    assert_false(players[0].present);
    assert_int_equal(scene_team_score(scene, SIDE_BOTTOM), 200);
}

static void a_rescue_spends_combo_on_an_announced_floor_for_teammates(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 3);
    break_bricks(RESCUE_COST - 1);
    press(0, BUTTON_RESCUE);
    assert_null(court_effect(&court, EXTRA_RESCUE));
    break_bricks(2);
    press(0, BUTTON_RESCUE);
    assert_int_equal(players[0].combo, 1);
    court_run(&court, ANNOUNCE_TICKS - 1);
    assert_int_equal(players[1].look, 0);
    court_run(&court, 1);
    assert_int_equal(players[1].look, PADDLE_HAS_FLOOR);
    assert_int_equal(players[0].look, 0);
}

static void a_team_that_grows_gets_a_wider_field_with_the_next_level(void **state) {
    (void)state;
    court_open(&court, MODE_COOP, 1);
    court.inputs.occupied = 0xF;
    court.inputs.next_level = &court.level;
    court.level.bricks[0][LEVEL_COLS - 1] = 'd';
    court.level.extras[0][0] = court.level.extras[0][LEVEL_COLS - 1] = EXTRA_GUN;
    court_knock(&court, 1, 1);
    court_run_until(&court, EVENT_LEVEL, BONUS_TICKS);
    assert_int_equal(scene->field.cols, 24);
    assert_int_equal(players[3].lane_right, FIXED(920));
    assert_memory_equal(&scene->cells[24], "|dd", 3);
    assert_memory_equal(&scene->cells[45], "dd|", 3);
    assert_memory_equal(&court.world.rules.extras[25], "p", 2);
    assert_memory_equal(&court.world.rules.extras[45], "\0p", 2);
}

static void a_wave_is_announced_and_is_the_same_from_both_sides(void **state) {
    (void)state;
    court_open(&court, MODE_DUEL, 3);
    court_run(&court, SECOND / 2);
    assert_int_equal(status->wave_at - scene->tick, WAVE_WARNING);
    court_run(&court, WAVE_WARNING - 1);
    assert_int_equal(court.tally[EVENT_CELL], 0);
    court_run(&court, 1);
    assert_true(court.tally[EVENT_CELL] >= 20);
    assert_int_equal(status->wave, 1);
    int last = scene->field.cols * scene->field.rows - 1;
    for (int cell = 0; cell <= last; cell++) {
        assert_int_equal(court.world.rules.extras[cell], court.world.rules.extras[last - cell]);
        for (int wave = 0; wave < 10; wave++) {
            assert_int_equal(wave_brick(&scene->field, wave, cell),
                             wave_brick(&scene->field, wave, last - cell));
        }
    }
}

static void bricks_charge_a_goal_which_mends_the_wall(void **state) {
    (void)state;
    court_open(&court, MODE_DUEL, 3);
    court_place(&court, 2, 36, BRICK_NONE, EXTRA_NONE);
    status->charge[SIDE_BOTTOM] = CHARGE_FOR_GOAL - 2;
    break_bricks(2);
    assert_int_equal(status->charge[SIDE_BOTTOM], 0);
    court_run(&court, ANNOUNCE_TICKS - 1);
    assert_int_equal(status->goals[SIDE_BOTTOM], 0);
    court_run(&court, 1);
    assert_int_equal(status->goals[SIDE_BOTTOM], 1);
    assert_int_equal(court_brick(&court, 2, 36), BRICK_GUARD);
}

static void a_duel_has_its_own_goals_time_and_handicap(void **state) {
    (void)state;
    WorldConfig config = world_config_default(MODE_DUEL);
    config.goals_to_win = 1;
    config.duel_seconds = 100000;
    config.handicap = -2;
    level_clear(&court.level);
    court_begin(&court, config);
    court_run(&court, 3 * SECOND);
    assert_int_equal(status->phase_ends - scene->tick, MAX_DUEL_SECONDS * SECOND);
    assert_int_equal(players[0].half_width, FIXED(52));
    assert_int_equal(players[1].half_width, FIXED(72.75));
    court_throw(&court, 100, -1, 0, -5);
    court_run_until(&court, EVENT_OVER, SECOND);
    assert_int_equal(status->outcome, OUTCOME_BOTTOM_WINS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_combo_multiplies_points_and_outlasts_a_return),
        cmocka_unit_test(a_flight_that_hits_no_brick_halves_the_combo),
        cmocka_unit_test(after_a_lost_life_bricks_score_only_from_the_next_return),
        cmocka_unit_test(a_level_pays_for_speed_and_for_losing_no_life),
        cmocka_unit_test(a_ball_comes_back_from_the_front_half_of_the_paddles_end),
        cmocka_unit_test(a_press_smashes_only_a_ball_that_lands_within_the_window),
        cmocka_unit_test(a_late_press_costs_too_and_holding_or_mashing_smashes_nothing),
        cmocka_unit_test(a_press_that_serves_is_no_swing),
        cmocka_unit_test(a_smash_goes_through_three_bricks_for_double_points),
        cmocka_unit_test(passes_build_a_multiplier_that_a_lost_life_ends),
        cmocka_unit_test(a_rescue_spends_combo_on_an_announced_floor_for_teammates),
        cmocka_unit_test(a_team_that_grows_gets_a_wider_field_with_the_next_level),
        cmocka_unit_test(a_wave_is_announced_and_is_the_same_from_both_sides),
        cmocka_unit_test(bricks_charge_a_goal_which_mends_the_wall),
        cmocka_unit_test(a_duel_has_its_own_goals_time_and_handicap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
