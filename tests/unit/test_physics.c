// The collision core's own promises. tests/integration/test_sweep.py checks its accuracy.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/physics/paddle.h"
#include "tests/support/dice.h"
#include "tests/support/testing.h"

enum {
    SEED = 7,
    SIDE = 8
};

#define PX(x, y) ((Vec){FIXED(x), FIXED(y)})
#define assert_vec_equal(a, b) (assert_int_equal((a).x, (b).x), assert_int_equal((a).y, (b).y))

static const bool SOLID[256] = {['#'] = true};

static Grid grid_of(const char *cells, int cols) {
    int rows = (int)strlen(cells) / cols;
    return (Grid){(const uint8_t *)cells, SOLID, cols, rows, FIXED(32), FIXED(16)};
}

// Flies one tick among unbreakable bricks, and returns the number of hits.
static int fly(const Grid *grid, Flight *flight) {
    flight->now = 0;
    int hits = 0;
    for (; hits < SWEEP_MAX_HITS; hits++) {
        Hit hit;
        bool found = sweep_find_hit(grid, flight, &hit);
        assert_in_range(hit.time, flight->now, FRACTION_ONE);
        flight_advance(flight, hit.time);
        if (!found) {
            break;
        }
        flight->velocity = hit_reflect(&hit, flight->velocity);
    }
    return hits;
}

static void scatter_in_walls(Dice *dice, char cells[SIDE * SIDE + 1]) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        bool wall = i < SIDE || i >= SIDE * (SIDE - 1) || i % SIDE == 0 || i % SIDE == SIDE - 1;
        cells[i] = wall || dice_share(dice) < 0.25 ? '#' : '.';
    }
    cells[SIDE * SIDE] = '\0';
}

static Vec random_vec(Dice *dice, Fixed limit) {
    Fixed x = dice_between(dice, -limit, limit);
    return (Vec){x, dice_between(dice, -limit, limit)};
}

static void square_roots_are_exact(void **state) {
    (void)state;
    assert_int_equal(isqrt(0), 0);
    assert_int_equal(isqrt(UINT64_MAX), UINT32_MAX);
    Dice dice = {SEED};
    for (int i = 0; i < 20000; i++) {
        uint64_t root = dice_roll(&dice) >> (32 + i % 32) | 1;
        assert_int_equal(isqrt(root * root), root);
        assert_int_equal(isqrt(root * root - 1), root - 1);
        assert_int_equal(isqrt(root * root + 2 * root), root);
    }
}

static void halves_round_away_from_zero(void **state) {
    (void)state;
    assert_int_equal(fixed_mul(3, FIXED(0.5)), 2);
    assert_int_equal(fixed_mul(-3, FIXED(0.5)), -2);
    assert_int_equal(fixed_scale(-1, FRACTION_ONE / 2), -1);
    assert_int_equal(fixed_div(FIXED(-2), FIXED(3)), -43691);
}

static void rotation_agrees_with_trigonometry(void **state) {
    (void)state;
    for (int degrees = -90; degrees <= 90; degrees++) {
        Vec turned = vec_rotate(PX(100, 0), FIXED(degrees));
        double radians = degrees * acos(-1) / 180;
        assert_true(fabs(turned.x - FIXED(100) * cos(radians)) < 1);
        assert_true(fabs(turned.y - FIXED(100) * sin(radians)) < 1);
    }
}

static void a_corner_is_round(void **state) {
    (void)state;
    Grid grid = grid_of("#", 1);
    // Contact is 3 px right of the corner and 4 below it, so the normal is (0.6, 0.8).
    Flight flight = {PX(35, 25), PX(0, -10), FIXED(5), 0};
    assert_int_equal(fly(&grid, &flight), 1);
    assert_vec_equal(flight.velocity, ((Vec){629146, 183501})); // 9.6, 2.8

    Flight past = {PX(46, 10), PX(-20, 20), FIXED(5), 0}; // a square corner would stop this one
    assert_int_equal(fly(&grid, &past), 0);
}

static void a_ball_leaves_a_wall_that_it_overlaps_and_ignores_its_seams(void **state) {
    (void)state;
    Grid grid = grid_of("###", 3);
    Flight flight = {PX(48, 19), PX(2, -0.25), FIXED(5), 0};
    int hits = 0;
    for (int tick = 0; tick < 12; tick++) {
        hits += fly(&grid, &flight);
        assert_int_equal(flight.velocity.y, FIXED(0.25));
    }
    assert_int_equal(hits, 1);
    assert_false(grid_overlaps(&grid, flight.position, flight.radius));
}

static void a_wedged_ball_stops_at_the_hit_limit(void **state) {
    (void)state;
    Grid grid = grid_of("#.#", 1);
    Flight flight = {PX(16, 24), PX(0, 5), FIXED(8), 0};
    assert_int_equal(fly(&grid, &flight), SWEEP_MAX_HITS);
    assert_vec_equal(flight.position, PX(16, 24));
}

static void long_flights_mirror_keep_speed_and_stay_out_of_bricks(void **state) {
    (void)state;
    Dice dice = {SEED};
    int hits = 0;
    for (int shot = 0; shot < 300; shot++) {
        char cells[SIDE * SIDE + 1];
        char mirrored[SIDE * SIDE + 1] = "";
        scatter_in_walls(&dice, cells);
        cells[3 * SIDE + 3] = '.';
        for (int i = 0; i < SIDE * SIDE; i++) {
            mirrored[i] = cells[i - i % SIDE + SIDE - 1 - i % SIDE];
        }
        Grid grid = grid_of(cells, SIDE);
        Grid mirror = grid_of(mirrored, SIDE);
        Flight flight = {PX(112, 56), random_vec(&dice, FIXED(30)), FIXED(5), 0};
        Flight twin = {PX(144, 56), {-flight.velocity.x, flight.velocity.y}, FIXED(5), 0};
        Fixed speed = vec_length(flight.velocity);
        for (int tick = 0; tick < 300; tick++) {
            hits += fly(&grid, &flight);
            fly(&mirror, &twin);
            assert_vec_equal(flight.position,
                             ((Vec){SIDE * FIXED(32) - twin.position.x, twin.position.y}));
            assert_false(grid_overlaps(&grid, flight.position, flight.radius - 2));
        }
        assert_true(abs(vec_length(flight.velocity) - speed) < FIXED(0.001));
    }
    assert_true(hits > 10000);
}

static void count_line(void *lines, Axis axis, Fixed coordinate, Fraction time) {
    (void)axis, (void)coordinate, (void)time;
    ++*(int *)lines;
}

static void ignore_candidate(void *context, Contact contact, Fraction time) {
    (void)context, (void)contact, (void)time;
}

// Sizes of every magnitude up to the limits, with balls inside bricks, for the sanitizers to watch.
static void extreme_shots_are_safe_and_observing_changes_nothing(void **state) {
    (void)state;
    Dice dice = {SEED};
    int lines = 0;
    SweepObserver observer = {&lines, count_line, ignore_candidate};
    for (int shot = 0; shot < 20000; shot++) {
        char cells[SIDE * SIDE + 1];
        scatter_in_walls(&dice, cells);
        Grid grid = grid_of(cells, SIDE);
        grid.cell_width = SWEEP_MAX_COORDINATE / SIDE >> dice_between(&dice, 0, 10);
        grid.cell_height = SWEEP_MAX_COORDINATE / SIDE >> dice_between(&dice, 0, 10);
        Flight flight = {.radius = SWEEP_MAX_RADIUS >> dice_between(&dice, 0, 25)};
        flight.position = random_vec(&dice, SWEEP_MAX_COORDINATE >> dice_between(&dice, 0, 10));
        flight.velocity = random_vec(&dice, SWEEP_MAX_SPEED >> dice_between(&dice, 0, 29));
        Hit plain = {0};
        Hit observed = {0};
        sweep_find_hit(&grid, &flight, &plain);
        sweep_observe(&grid, &flight, &observer, &observed);
        assert_int_equal(plain.time, observed.time);
        assert_int_equal(plain.count, observed.count);
        assert_memory_equal(plain.contacts, observed.contacts, plain.count * sizeof(Contact));

        fly(&grid, &flight);
        Paddle paddle = {0, SWEEP_MAX_COORDINATE, flight.position.y, FIXED(2048), FACING_UP};
        PaddleRule rule = paddle_rule_default();
        rule.kind = shot % PADDLE_RULE_COUNT;
        assert_true(paddle_bounce(&rule, &paddle, &flight).y < 0);
        paddle_push_aside(&paddle, &grid, &flight);
    }
    assert_true(lines > 0);
}

static void a_return_is_decided_where_the_paddle_is_at_that_instant(void **state) {
    (void)state;
    Paddle paddle = {FIXED(100), FIXED(140), FIXED(200), FIXED(30), FACING_UP};
    Flight flight = {PX(75, 193), PX(0, 8), FIXED(5), 0};
    Fraction time;
    assert_false(paddle_find_arrival(&paddle, &flight, FRACTION_ONE / 8, &time));
    assert_true(paddle_find_arrival(&paddle, &flight, FRACTION_ONE, &time));
    assert_int_equal(time, FRACTION_ONE / 4);
    flight_advance(&flight, time);
    assert_int_equal(paddle_offset(&paddle, &flight), FIXED(-35));
    assert_true(paddle_reaches(&paddle, &flight));
    flight.position.x--;
    assert_false(paddle_reaches(&paddle, &flight));

    Flight from_behind = {PX(120, 204), PX(0, -12), FIXED(5), 0};
    assert_false(paddle_find_arrival(&paddle, &from_behind, FRACTION_ONE, &time));
    Grid open = grid_of(".", 1);
    assert_false(paddle_push_aside(&paddle, &open, &from_behind));
}

static void an_arrival_counts_once_however_the_tick_is_split(void **state) {
    (void)state;
    Dice dice = {SEED};
    for (int shot = 0; shot < 5000; shot++) {
        Paddle paddle = {.line = FIXED(200), .facing = shot % 2 ? FACING_UP : FACING_DOWN};
        Fixed speed = dice_between(&dice, 1, FIXED(12) >> shot % 19);
        Fixed y = paddle.line + paddle.facing * (FIXED(5) + dice_between(&dice, 1, speed));
        Flight flight = {{0, y}, {0, -paddle.facing * speed}, FIXED(5), 0};
        int arrivals = 0;
        for (int leg = 0; leg < 12; leg++) {
            flight.now = leg % 4 ? flight.now : 0;
            Fraction until =
                leg % 4 < 2 ? dice_between(&dice, flight.now, FRACTION_ONE) : FRACTION_ONE;
            arrivals += paddle_find_arrival(&paddle, &flight, until, &until);
            flight_advance(&flight, until);
        }
        assert_int_equal(arrivals, 1);
    }
}

static double distance_from_body(const Paddle *paddle, Vec point) {
    Fixed half_spine = paddle->half_width - PADDLE_THICKNESS / 2;
    return hypot(fixed_max(fixed_abs(point.x - paddle->to_x) - half_spine, 0),
                 point.y - paddle->line + paddle->facing * PADDLE_THICKNESS / 2.0) -
           PADDLE_THICKNESS / 2.0;
}

// The paddle runs at a missed ball, and on to the wall behind it.
static void a_paddle_neither_swallows_a_ball_nor_squeezes_it_into_a_wall(void **state) {
    (void)state;
    Grid grid = grid_of("#......#", SIDE);
    grid.cell_height = FIXED(400);
    Dice dice = {SEED};
    int pushes = 0;
    for (int shot = 0; shot < 3000; shot++) {
        Fixed half_width = dice_between(&dice, FIXED(10), FIXED(40));
        Fixed step = dice_between(&dice, FIXED(1), FIXED(30));
        Paddle paddle = {0, FIXED(100), FIXED(200), half_width, shot % 2 ? FACING_UP : FACING_DOWN};
        Flight flight = {.position.y = paddle.line + paddle.facing * FIXED(5), .radius = FIXED(5)};
        flight.position.x = dice_between(&dice, FIXED(106) + half_width, FIXED(219));
        flight.velocity.x = dice_between(&dice, FIXED(-11), FIXED(11));
        flight.velocity.y = -paddle.facing * dice_between(&dice, FIXED(0.5), FIXED(6));
        for (int tick = 0; tick < 20; tick++) {
            paddle.from_x = paddle.to_x;
            paddle.to_x = fixed_min(paddle.to_x + step, FIXED(224) - half_width);
            fly(&grid, &flight);
            Flight before = flight;
            if (paddle_push_aside(&paddle, &grid, &flight)) {
                pushes++;
                assert_true(flight.position.x >= before.position.x);
            }
            assert_int_equal(flight.velocity.y, before.velocity.y);
            assert_true(distance_from_body(&paddle, flight.position) > flight.radius - 3);
            assert_false(grid_overlaps(&grid, flight.position, flight.radius));
        }
    }
    assert_true(pushes > 1000);
}

int main(void) {
    print_message("seed %d\n", SEED);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(square_roots_are_exact),
        cmocka_unit_test(halves_round_away_from_zero),
        cmocka_unit_test(rotation_agrees_with_trigonometry),
        cmocka_unit_test(a_corner_is_round),
        cmocka_unit_test(a_ball_leaves_a_wall_that_it_overlaps_and_ignores_its_seams),
        cmocka_unit_test(a_wedged_ball_stops_at_the_hit_limit),
        cmocka_unit_test(long_flights_mirror_keep_speed_and_stay_out_of_bricks),
        cmocka_unit_test(extreme_shots_are_safe_and_observing_changes_nothing),
        cmocka_unit_test(a_return_is_decided_where_the_paddle_is_at_that_instant),
        cmocka_unit_test(an_arrival_counts_once_however_the_tick_is_split),
        cmocka_unit_test(a_paddle_neither_swallows_a_ball_nor_squeezes_it_into_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
