// What each paddle rule does to a ball, and the rules' text form.
#include <math.h>
#include <string.h>

#include "common/base/macros.h"
#include "common/physics/paddle.h"
#include "tests/support/dice.h"
#include "tests/support/testing.h"

enum {
    SEED = 11,
    STEPS = 40
};

#define HALF_WIDTH FIXED(35)
#define RADIUS FIXED(5)
#define REACH (HALF_WIDTH + RADIUS)
#define ROUNDING 0.002 // in degrees, or px per tick

#define assert_near(a, b, tolerance) assert_true(fabs((a) - (b)) <= (tolerance))

static Vec bounce(const PaddleRule *rule, Vec velocity, Fixed offset) {
    Paddle paddle = {.half_width = HALF_WIDTH, .facing = velocity.y > 0 ? FACING_UP : FACING_DOWN};
    Flight flight = {{offset, 0}, velocity, RADIUS, 0};
    return paddle_bounce(rule, &paddle, &flight);
}

static double speed_of(Vec velocity) {
    return hypot(velocity.x, velocity.y) / FIXED_ONE;
}

// Degrees from vertical, positive to the right.
static double angle_of(Vec velocity) {
    return atan2(velocity.x, fabs((double)velocity.y)) * 180 / acos(-1);
}

static Vec falling(double degrees, double speed) {
    double radians = degrees * acos(-1) / 180;
    return (Vec){FIXED(speed * sin(radians)), FIXED(speed * cos(radians))};
}

static PaddleRule random_rule(Dice *dice, PaddleRuleKind kind) {
    PaddleRule rule = paddle_rule_default();
    rule.kind = kind;
    for (int i = 0; i < PADDLE_PARAMETER_COUNT; i++) {
        const PaddleParameter *parameter = &PADDLE_PARAMETERS[i];
        Fixed beyond = (parameter->high - parameter->low) / 8;
        if (paddle_rule_uses(kind, parameter)) {
            paddle_rule_set(&rule, parameter,
                            dice_between(dice, parameter->low - beyond, parameter->high + beyond));
        }
    }
    assert_true(paddle_rule_is_valid(&rule));
    return rule;
}

static Vec random_entry(Dice *dice) {
    double degrees = 178 * dice_share(dice) - 89;
    return falling(degrees, 0.5 + 40 * dice_share(dice));
}

static void every_rule_mirrors_and_stays_within_its_speeds(void **state) {
    (void)state;
    Dice dice = {SEED};
    for (int i = 0; i < 40000; i++) {
        PaddleRule rule = random_rule(&dice, i % PADDLE_RULE_COUNT);
        Vec entry = random_entry(&dice);
        Fixed offset = i % 7 ? dice_between(&dice, -REACH, REACH) : 0;
        Vec exit = bounce(&rule, entry, offset);
        Vec mirrored = bounce(&rule, (Vec){-entry.x, -entry.y}, -offset);
        assert_int_equal(mirrored.x, -exit.x);
        assert_int_equal(mirrored.y, -exit.y);
        assert_true(exit.y < 0);
        assert_in_range(vec_length(exit), rule.min_speed - 3, rule.max_speed + 3);
        if (rule.kind == PADDLE_RULE_CLASSIC) {
            assert_true(fabs(angle_of(exit)) <= 90 - (double)rule.limit / FIXED_ONE + ROUNDING);
        }
    }
}

static void edge_grows_flatter_and_faster_toward_the_side_that_was_hit(void **state) {
    (void)state;
    Dice dice = {SEED};
    for (int i = 0; i < 3000; i++) {
        PaddleRule rule = random_rule(&dice, PADDLE_RULE_EDGE);
        Vec entry = random_entry(&dice);
        Vec inner = bounce(&rule, entry, 1);
        for (int step = 1; step <= STEPS; step++) {
            Vec exit = bounce(&rule, entry, REACH / STEPS * step);
            assert_true(angle_of(exit) >= angle_of(inner) - ROUNDING);
            assert_true(speed_of(exit) >= speed_of(inner) - ROUNDING);
            assert_in_range(exit.x / speed_of(exit), rule.lean - 2, rule.cap + 2);
            inner = exit;
        }
    }
}

static void the_outer_half_flattens_and_the_middle_steepens(void **state) {
    (void)state;
    PaddleRule rule = paddle_rule_default();
    for (int degrees = -69; degrees <= 69; degrees++) {
        for (int speed = 4; speed < 12; speed++) {
            Vec entry = falling(degrees, speed);
            for (int step = STEPS / 2 + 1; step <= STEPS; step++) {
                Vec exit = bounce(&rule, entry, REACH / STEPS * step);
                assert_true(angle_of(exit) > fabs(angle_of(entry)));
                assert_true(speed_of(exit) > speed_of(entry));
            }
            // Steep again, but never so steep that a resting paddle holds it in a loop.
            assert_near(fabs(angle_of(bounce(&rule, entry, 0))), 4.014, 0.01);
        }
    }
}

static void both_rules_follow_their_formulas(void **state) {
    (void)state;
    PaddleRule rule = paddle_rule_default();
    Vec exit = bounce(&rule, falling(30, 8), -REACH);
    assert_near(speed_of(exit), 8 + 0.25 * (12 - 8), ROUNDING);
    assert_near(exit.x, -9 * (0.5 + 0.75 * (0.94 - 0.5)) * FIXED_ONE, 20);
    assert_near(speed_of(bounce(&rule, falling(30, 8), 0)), 8 - 0.25 * (8 - 4), ROUNDING);

    rule.kind = PADDLE_RULE_CLASSIC;
    exit = bounce(&rule, falling(30, 8), -HALF_WIDTH);
    assert_near(speed_of(exit), 8 * 1.25, ROUNDING);
    assert_near(angle_of(exit), 30 - 22.5, ROUNDING); // an edge hit that steepens
    assert_near(angle_of(bounce(&rule, falling(85, 8), HALF_WIDTH)), 60, ROUNDING);
}

static void formatted_rules_read_back_exactly(void **state) {
    (void)state;
    char text[PADDLE_RULE_TEXT_SIZE];
    char error[PADDLE_RULE_TEXT_SIZE];
    PaddleRule rule = paddle_rule_default();
    paddle_rule_format(&rule, text, sizeof text);
    assert_string_equal(text, "edge,neutral=0.5,lean=0.07,floor=0.35,cap=0.94,bite=0.75,"
                              "boost=0.25,calm=0.25,min=4,max=12");
    Dice dice = {SEED};
    for (int i = 0; i < 2000; i++) {
        PaddleRule original = random_rule(&dice, i % PADDLE_RULE_COUNT);
        paddle_rule_format(&original, text, sizeof text);
        assert_true(paddle_rule_parse(text, &rule, error, sizeof error));
        assert_memory_equal(&rule, &original, sizeof rule);
    }
}

static void spaces_and_case_do_not_matter(void **state) {
    (void)state;
    PaddleRule expected = paddle_rule_default();
    expected.kind = PADDLE_RULE_CLASSIC;
    expected.turn = FIXED(60.5);
    PaddleRule rule;
    char error[PADDLE_RULE_TEXT_SIZE];
    assert_true(paddle_rule_parse(" Classic , TURN = 60.50 ,\r\n", &rule, error, sizeof error));
    assert_memory_equal(&rule, &expected, sizeof rule);
}

static void refusals_name_the_cause(void **state) {
    (void)state;
    char endless[PADDLE_RULE_TEXT_SIZE + 1] = "";
    memset(endless, ',', PADDLE_RULE_TEXT_SIZE);
    const char *const cases[][2] = {
        {"", "edge or classic"},
        {"spin", "'spin'"},
        {"edge,bite=1.01", "bite must be a number from 0 to 1, not '1.01'"},
        {"edge,bite=-0.00001", "bite must"},
        {"edge,bite=nan", "bite must"},
        {"edge,max=1e99", "max must"},
        {"edge,bite=0.5x", "bite must"},
        {"edge,bite", "bite must"},
        {"edge,bite=0,5", "'5' has no name; write name=value, with a point"},
        {"edge,turn=30", "edge has no parameter 'turn'"},
        {"edge,cap=0.5,cap=0.6", "cap is given twice"},
        {"classic,min=13", "min (13) must not be above max (12)"},
        {endless, "at most 255"},
    };
    const PaddleRule standard = paddle_rule_default();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        PaddleRule rule = standard;
        char error[PADDLE_RULE_TEXT_SIZE];
        assert_false(paddle_rule_parse(cases[i][0], &rule, error, sizeof error));
        if (!strstr(error, cases[i][1])) {
            fail_msg("'%s' gave: %s", cases[i][0], error);
        }
        assert_memory_equal(&rule, &standard, sizeof rule);
    }
}

static void every_word_of_a_rule_is_validated(void **state) {
    (void)state;
    for (size_t word = 0; word < sizeof(PaddleRule) / sizeof(int32_t); word++) {
        for (int32_t bad = -1; bad <= FIXED(1000); bad += FIXED(1000)) {
            PaddleRule rule = paddle_rule_default();
            memcpy((char *)&rule + word * sizeof bad, &bad, sizeof bad);
            assert_false(paddle_rule_is_valid(&rule));
        }
    }
    PaddleRule rule = paddle_rule_default();
    rule.min_speed = rule.max_speed + 1;
    assert_false(paddle_rule_is_valid(&rule));
}

int main(void) {
    print_message("seed %d\n", SEED);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_mirrors_and_stays_within_its_speeds),
        cmocka_unit_test(edge_grows_flatter_and_faster_toward_the_side_that_was_hit),
        cmocka_unit_test(the_outer_half_flattens_and_the_middle_steepens),
        cmocka_unit_test(both_rules_follow_their_formulas),
        cmocka_unit_test(formatted_rules_read_back_exactly),
        cmocka_unit_test(spaces_and_case_do_not_matter),
        cmocka_unit_test(refusals_name_the_cause),
        cmocka_unit_test(every_word_of_a_rule_is_validated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
