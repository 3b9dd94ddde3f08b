// The short run: its levels, the picks between them, and the upgrades.
#include <string.h>

#include "common/game/progress.h"
#include "common/game/upgrades.h"
#include "common/levels/short_run.h"
#include "tests/support/bot_match.h"
#include "tests/unit/court.h"

static Court court;
static Scene *const scene = &court.world.scene;
static Player *const players = court.world.scene.players;

static WorldConfig short_run_config(uint32_t seed, uint32_t occupied) {
    WorldConfig config = world_config_default(MODE_COOP);
    config.short_run = true;
    config.seed = seed;
    config.occupied = occupied;
    return config;
}

static void clear_first_level(uint32_t occupied) {
    level_clear(&court.level);
    court.level.bricks[0][0] = 'd';
    court_begin(&court, short_run_config(7, occupied));
    court.inputs.next_level = &court.level;
    court_knock(&court, 1, 1);
    assert_int_equal(scene->status.phase, PHASE_LEVEL_CLEAR);
}

static void a_seed_gives_one_run_and_each_day_another(void **state) {
    (void)state;
    LevelSet today;
    LevelSet again;
    LevelSet tomorrow;
    assert_true(short_run_set(short_run_daily_seed(20000), &today));
    assert_true(short_run_set(short_run_daily_seed(20000), &again));
    assert_true(short_run_set(short_run_daily_seed(20001), &tomorrow));
    assert_int_equal(today.level_count, SHORT_RUN_LEVELS);
    for (int index = 0; index < SHORT_RUN_LEVELS; index++) {
        Level levels[3];
        level_set_get(&today, index, &levels[0]);
        level_set_get(&again, index, &levels[1]);
        level_set_get(&tomorrow, index, &levels[2]);
        assert_memory_equal(&levels[0], &levels[1], sizeof(Level));
        assert_memory_not_equal(&levels[0], &levels[2], sizeof(Level));
    }
    level_set_destroy(&today);
    level_set_destroy(&again);
    level_set_destroy(&tomorrow);
}

static void a_press_takes_the_offer_that_the_paddle_points_at(void **state) {
    (void)state;
    for (int offer = 0; offer < UPGRADE_OFFERS; offer++) {
        clear_first_level(1);
        Upgrade wanted = players[0].offers[offer];
        assert_int_not_equal(wanted, players[0].offers[(offer + 1) % UPGRADE_OFFERS]);
        // A button that is down from the end of the level on picks nothing.
        court.inputs.seats[0] = (Input){player_offer_target(&players[0], offer), BUTTON_SERVE};
        court_run(&court, BONUS_TICKS + SECOND);
        court.inputs.seats[0].buttons = 0;
        court_run(&court, 1);
        assert_true(player_is_picking(scene, &players[0]));
        court.inputs.seats[0].buttons = BUTTON_SERVE;
        court_run_until(&court, EVENT_LEVEL, SECOND);
        assert_int_equal(players[0].upgrades, 1 << wanted);
    }
}

static void the_run_waits_for_every_pick_but_not_for_ever(void **state) {
    (void)state;
    clear_first_level(3);
    Upgrade middle = players[1].offers[1];
    court_run(&court, BONUS_TICKS);
    court.inputs.seats[0].buttons = BUTTON_SERVE;
    court_run(&court, PICK_TICKS - 1);
    assert_int_equal(scene->status.level, 0);
    court_run_until(&court, EVENT_LEVEL, 1);
    assert_true(player_has(&players[1], middle));
}

static void a_restart_between_levels_keeps_the_offers_and_pays_no_bonus_twice(void **state) {
    (void)state;
    clear_first_level(1);
    players[0].upgrades = 1 << UPGRADE_BROAD;
    Scene before = *scene;
    Progress progress = world_progress(&court.world);
    WorldConfig config = world_config_default(MODE_COOP);
    config.progress = &progress;
    court_begin(&court, config);
    court_run(&court, BONUS_TICKS);
    assert_true(player_is_picking(scene, &players[0]));
    assert_memory_equal(players[0].offers, before.players[0].offers, sizeof players[0].offers);
    assert_true(players[0].half_width > before.players[0].half_width);
    assert_int_equal(players[0].score, before.players[0].score);
    assert_int_equal(players[0].clean_bonus, before.players[0].clean_bonus);
    assert_int_equal(scene->status.lives, before.status.lives);
    assert_int_equal(court.world.rules.state.seed, 7);
}

static void four_bots_pick_their_way_through_a_run(void **state) {
    (void)state;
    static BotMatch match;
    const Scene *played = &match.world.scene;
    bot_match_start(&match, short_run_config(3, 0xF), STRENGTH_STRONG, STRENGTH_MEDIUM);
    while (bot_match_step(&match)) {
        match.world.scene.status.lives = 9;
        assert_true(world_is_valid(&match.world));
        assert_true(played->status.cleared_at == 0 ||
                    played->tick - played->status.cleared_at < PICK_TICKS);
    }
    assert_int_equal(played->status.outcome, OUTCOME_SET_CLEARED);
    assert_int_equal(played->status.level, SHORT_RUN_LEVELS - 1);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        assert_int_equal(__builtin_popcount(played->players[seat].upgrades), SHORT_RUN_LEVELS - 1);
    }
}

// The score and lives after a run in which a bot owns only `upgrade`.
static int64_t result_with(Upgrade upgrade) {
    static BotMatch match;
    Scene *played = &match.world.scene;
    bot_match_start(&match, short_run_config(1, 1), STRENGTH_MEDIUM, STRENGTH_MEDIUM);
    played->status.lives = 50;
    do {
        played->players[0].upgrades = 1 << upgrade;
        memset(played->players[0].offers, 0, sizeof played->players[0].offers);
    } while (bot_match_step(&match));
    return played->players[0].score * INT64_C(100) + played->status.lives;
}

static void every_upgrade_changes_a_run_and_can_be_shown(void **state) {
    (void)state;
    int64_t plain = result_with(UPGRADE_NONE);
    assert_int_equal(result_with(UPGRADE_NONE), plain);
    for (Upgrade upgrade = UPGRADE_NONE + 1; upgrade < UPGRADE_COUNT; upgrade++) {
        const UpgradeKind *kind = upgrade_kind(upgrade);
        print_message("%s\n", kind->name);
        assert_in_range(strlen(kind->description), 10, 60);
        assert_int_not_equal(result_with(upgrade), plain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_gives_one_run_and_each_day_another),
        cmocka_unit_test(a_press_takes_the_offer_that_the_paddle_points_at),
        cmocka_unit_test(the_run_waits_for_every_pick_but_not_for_ever),
        cmocka_unit_test(a_restart_between_levels_keeps_the_offers_and_pays_no_bonus_twice),
        cmocka_unit_test(four_bots_pick_their_way_through_a_run),
        cmocka_unit_test(every_upgrade_changes_a_run_and_can_be_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
