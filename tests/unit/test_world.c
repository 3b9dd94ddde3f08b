// Promises that hold all through whole matches: those that prediction relies on, safety against
// forged worlds, and how well the bots play.
#include <string.h>

#include "common/base/macros.h"
#include "common/game/random_hash.h"
#include "common/game/upgrades.h"
#include "common/levels/ball_audit.h"
#include "tests/support/bot_match.h"
#include "tests/unit/court.h"

static BotMatch match;
static Scene *const scene = &match.world.scene;

// Every third cell has a brick of any kind, and every brick hides an extra.
static void start_wild_match(Mode mode, uint32_t occupied, uint32_t seed) {
    static const char BRICKS[] = "E#@abcvxyzdk*!";
    static const char EXTRAS[] = "05g+-lbbsmwp*<>}{j!&?fdc~W";
    Level level;
    level_clear(&level);
    for (uint32_t cell = 0; cell < LEVEL_ROWS * LEVEL_COLS; cell++) {
        uint32_t random = random_hash(seed, cell);
        if (random % 3 == 0) {
            level.bricks[cell / LEVEL_COLS][cell % LEVEL_COLS] =
                BRICKS[random_below(random, sizeof BRICKS - 1)];
            level.extras[cell / LEVEL_COLS][cell % LEVEL_COLS] =
                EXTRAS[random_below(random_hash(random, 0), sizeof EXTRAS - 1)];
        }
    }
    WorldConfig config = world_config_default(mode);
    config.occupied = occupied;
    config.seed = seed;
    config.level = &level;
    config.paddle_rule.kind = (int32_t)(seed / 2 % PADDLE_RULE_COUNT);
    config.paddle_rule.max_speed = PADDLE_RULE_TOP_SPEED;
    bot_match_start(&match, config, STRENGTH_STRONG, STRENGTH_STRONG);
}

static void check_ball(const Ball *before, const Ball *ball) {
    static const Ball UNUSED;
    if (ball->body.id == 0) {
        assert_int_equal(memcmp(ball, &UNUSED, sizeof UNUSED), 0);
    } else if (scene->status.mode == MODE_DUEL) {
        assert_true(vec_length(ball->body.velocity) <= FIXED(12));
    }
    if (ball->body.id != 0 && ball->body.id == before->body.id) {
        assert_in_range(ball->returns + ball->misses - before->returns - before->misses, 0, 1);
    }
}

static void the_positions_reached_replay_a_match_exactly(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 8; seed++) {
        print_message("seed %u\n", seed);
        start_wild_match(seed % MODE_COUNT, seed < 4 ? 0xF : 0x3, seed);
        World replay = match.world;
        while (scene->tick < 90 * SECOND && bot_match_step(&match)) {
            Inputs reached = match.inputs;
            for (int seat = 0; seat < MAX_SEATS; seat++) {
                reached.seats[seat].target = scene->players[seat].x;
                assert_int_equal(scene->players[seat].x % PADDLE_GRID, 0);
            }
            for (int row = 0; row < SCENE_BALLS; row++) {
                check_ball(&replay.scene.balls[row], &scene->balls[row]);
            }
            Events events;
            world_step(&replay, &reached, &events);
            assert_int_equal(memcmp(&replay, &match.world, sizeof replay), 0);
            assert_true(world_is_valid(&replay));
            assert_true(audit_balls(scene));
        }
    }
}

static void worlds_that_break_a_limit_are_refused(void **state) {
    (void)state;
    start_wild_match(MODE_COOP, 1, 1);
    World world;
    const struct {
        int32_t *word;
        int32_t value;
    } FORGERIES[] = {
        {&world.scene.tick, -1},
        {&world.scene.field.rows, 1000},
        {&world.scene.field.cols, 15},
        {&world.scene.field.cell_width, 0},
        {&world.scene.status.mode, MODE_COUNT},
        {&world.scene.players[0].side, SIDE_COUNT},
        {&world.scene.players[MAX_SEATS].present, 1},
        {&world.scene.balls[0].owner, MAX_SEATS},
        {&world.scene.balls[0].body.velocity.x, INT32_MIN},
        {&world.scene.shots[0].owner, -1},
        {&world.scene.effects[0].source, SCENE_PLAYERS},
        {&world.scene.players[0].offers[0], UPGRADE_COUNT},
        {&world.scene.status.handicap, MAX_HANDICAP + 1},
        {&world.scene.status.wave, -1},
        {&world.rules.state.beside[0], MAX_SEATS + 1},
        {&world.rules.state.difficulty, DIFFICULTY_COUNT},
        {&world.rules.state.paddle_rule.neutral, 0},
        {&world.rules.state.healing[0].cell, SCENE_CELLS},
    };
    assert_true(world_is_valid(&match.world));
    for (size_t index = 0; index < COUNT_OF(FORGERIES); index++) {
        world = match.world;
        *FORGERIES[index].word = FORGERIES[index].value;
        assert_false(world_is_valid(&world));
    }
}

// Overwrites words at random, keeping each change that leaves the world valid.
static int forge(World *world, uint32_t random) {
    static const int32_t EXTREMES[] = {0,          1,          -1,          3,
                                       'L',        'X',        255,         FIXED(24),
                                       FIXED(-24), FIXED(640), FIXED(4096), FIXED(-4096),
                                       1 << 30,    INT32_MAX,  INT32_MIN};
    int kept = 0;
    for (uint32_t change = 0; change < 400; change++) {
        random = random_hash(random, change);
        char *word = (char *)world + sizeof(int32_t) * random_below(random, sizeof *world / 4);
        int32_t value = EXTREMES[random % (COUNT_OF(EXTREMES))];
        int32_t before = 0;
        memcpy(&before, word, sizeof before);
        memcpy(word, &value, sizeof value);
        if (world_is_valid(world)) {
            kept++;
        } else {
            memcpy(word, &before, sizeof before);
        }
    }
    return kept;
}

// The sanitizers are the judges here.
static void forged_worlds_that_pass_the_check_are_safe_to_step(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 150; seed++) {
        start_wild_match(seed % MODE_COUNT, 0xF, seed);
        while (scene->tick < 8 * SECOND) {
            bot_match_step(&match);
        }
        assert_true(forge(&match.world, seed) > 100);
        for (int tick = 0; tick < 4 * SECOND; tick++) {
            bot_match_step(&match);
            assert_in_range(match.events.count, 0, MAX_EVENTS);
        }
    }
}

static void stronger_bots_win_more_from_either_side(void **state) {
    (void)state;
    enum {
        DUELS = 16
    };
    for (Strength weaker = STRENGTH_WEAK; weaker < STRENGTH_STRONG; weaker++) {
        assert_true(bot_match_duels(weaker + 1, weaker, DUELS).wins[SIDE_BOTTOM] > DUELS / 2);
        assert_true(bot_match_duels(weaker, weaker + 1, DUELS).wins[SIDE_TOP] > DUELS / 2);
    }
}

static void the_built_in_levels_end_soon_and_help_removes_few_bricks(void **state) {
    (void)state;
    int removed = 0;
    Tick longest = 0;
    bot_match_start(&match, world_config_default(MODE_COOP), STRENGTH_STRONG, STRENGTH_STRONG);
    while (bot_match_step(&match) && longest <= 600 * SECOND) {
        scene->status.lives = 9;
        longest = fixed_max(longest, scene->tick - match.world.rules.state.level_began_at);
        for (int index = 0; index < match.events.count; index++) {
            const Event *event = &match.events.list[index];
            removed += event->kind == EVENT_CELL && event->by_help &&
                       scene->cells[event->cell] == BRICK_NONE;
        }
    }
    print_message("%d levels in %d s, the longest in %d s; help broke %d of %d bricks\n",
                  scene->status.level + 1, scene->tick / SECOND, longest / SECOND, removed,
                  scene->players[0].bricks);
    assert_int_equal(scene->status.outcome, OUTCOME_SET_CLEARED);
    assert_true(20 * removed <= scene->players[0].bricks);
}

static void let_bot_play(Court *court, int ticks) {
    Brain brain;
    brain_init(&brain, STRENGTH_STRONG, 1);
    for (int tick = 0; tick < ticks; tick++) {
        court->inputs.seats[0] = brain_think(&brain, &court->world.scene, 0);
        court_run(court, 1);
    }
}

static void a_bot_fetches_good_extras_and_dodges_bad_ones(void **state) {
    (void)state;
    static Court court;
    court_open(&court, MODE_COOP, 1);
    Drop *drops = court.world.scene.drops;
    drops[0] = (Drop){{1, {FIXED(320), FIXED(350)}, {0, FIXED(2.5)}}, EXTRA_DARKNESS};
    let_bot_play(&court, 2 * SECOND);
    drops[0] = (Drop){{2, {FIXED(80), FIXED(350)}, {0, FIXED(2.5)}}, EXTRA_STICKY};
    let_bot_play(&court, 2 * SECOND);
    assert_int_equal(court.world.scene.players[0].look, PADDLE_STICKY);
}

static void a_bot_reacts_no_faster_than_a_person(void **state) {
    (void)state;
    static Court court;
    court_open(&court, MODE_COOP, 1);
    court_throw(&court, 100, 300, 0, 5);
    let_bot_play(&court, SECOND / 5);
    assert_int_equal(court.world.scene.players[0].x, FIXED(320));
}

// Counts hits on a lone brick with the first return. If `hidden`, it appears only after that.
static int count_first_hits(bool hidden) {
    static Court court;
    int hits = 0;
    for (int round = 0; round < 120; round++) {
        int col = 2 + round % 12;
        court_open(&court, MODE_COOP, 1);
        court_throw(&court, 200 + 2 * round, 250, 0, 5);
        Brain brain;
        brain_init(&brain, STRENGTH_STRONG, (uint32_t)round);
        for (int tick = 0; tick < 2 * SECOND; tick++) {
            if (tick == (hidden ? SECOND : 0)) {
                court_place(&court, col, 12, 'd', EXTRA_NONE);
            }
            court.inputs.seats[0] = brain_think(&brain, &court.world.scene, 0);
            court_run(&court, 1);
        }
        hits += court.world.scene.players[0].bricks > 0 && court_brick(&court, col, 12) == 0;
    }
    return hits;
}

static void a_bot_aims_at_bricks(void **state) {
    (void)state;
    int aimed = count_first_hits(false);
    int by_chance = count_first_hits(true);
    print_message("%d hits with aim, %d by chance\n", aimed, by_chance);
    assert_true(aimed > 2 * by_chance);
}

static void the_audit_finds_a_ball_in_a_brick_or_off_the_field(void **state) {
    (void)state;
    static const struct {
        double x, y;
        bool fine;
    } CASES[] = {
        {300, 206, true}, {300, 205.9, false}, {325, 205, true},  {324, 204, false},
        {45, 300, false}, {-50, 300, false},   {300, -50, false}, {300, 530, true},
    };
    static Court court;
    court_open(&court, MODE_COOP, 1);
    court_place(&court, 7, 9, 'd', EXTRA_NONE);
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        Ball *ball = court_throw(&court, CASES[index].x, CASES[index].y, 0, 5);
        assert_int_equal(audit_balls(&court.world.scene), CASES[index].fine);
        *ball = (Ball){0};
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_positions_reached_replay_a_match_exactly),
        cmocka_unit_test(worlds_that_break_a_limit_are_refused),
        cmocka_unit_test(forged_worlds_that_pass_the_check_are_safe_to_step),
        cmocka_unit_test(stronger_bots_win_more_from_either_side),
        cmocka_unit_test(the_built_in_levels_end_soon_and_help_removes_few_bricks),
        cmocka_unit_test(a_bot_fetches_good_extras_and_dodges_bad_ones),
        cmocka_unit_test(a_bot_reacts_no_faster_than_a_person),
        cmocka_unit_test(a_bot_aims_at_bricks),
        cmocka_unit_test(the_audit_finds_a_ball_in_a_brick_or_off_the_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
