// A party's referee, on scenes that the tests set and on whole rounds among bots.
#include <string.h>

#include "common/ai/targeting.h"
#include "common/game/board_summary.h"
#include "tests/support/bot_party.h"
#include "tests/support/dice.h"
#include "tests/support/testing.h"

static Party party;
static PartyPlayer *const players = party.players;
static Scene boards[PARTY_BOARDS];
static const Scene *scenes[PARTY_BOARDS];

static void run(int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        party_step(&party, scenes);
        assert_true(party_is_valid(&party));
    }
}

static void begin(int count) {
    World world;
    WorldConfig config = world_config_default(MODE_PARTY);
    world_init(&world, &config);
    world.scene.status.phase = PHASE_PLAY;
    for (int board = 0; board < count; board++) {
        boards[board] = world.scene;
        scenes[board] = &boards[board];
    }
    party_init(&party, count, 7);
    run(1);
}

static void lose(int board) {
    boards[board].status.phase = PHASE_OVER;
    boards[board].status.outcome = OUTCOME_TOP_WINS;
}

static Inputs deliver(int board) {
    Inputs inputs = {0};
    bool any = party_deliver(&party, board, &inputs);
    assert_int_equal(any, inputs.rows > 0 || inputs.verdict != OUTCOME_NONE);
    return inputs;
}

// Returns who got them.
static int send_rows(int board, int rows) {
    boards[board].rows.sent += rows;
    run(1);
    return players[board].target;
}

static void rows_go_to_the_target_once(void **state) {
    (void)state;
    begin(2);
    send_rows(0, 2);
    run(5);
    assert_int_equal(deliver(0).rows, 0);
    assert_int_equal(deliver(1).rows, 2);
    assert_int_equal(deliver(1).rows, 0);
}

static void each_way_of_targeting_finds_its_rival(void **state) {
    (void)state;
    begin(6);
    boards[2].players[0].score = 900;
    boards[3].status.lives = 1;
    party_set_targeting(&party, 0, TARGET_LEADER);
    party_set_targeting(&party, 1, TARGET_WEAKEST);
    run(1);
    assert_true(players[0].target == 2 && players[1].target == 3);
    players[4].knockouts = 1;
    party_set_targeting(&party, 3, TARGET_ATTACKERS);
    for (int board = 2; board < 6; board += 1 + (board == 2)) {
        party_set_targeting(&party, board, TARGET_LEADER);
    }
    run(10 * TICK_RATE);
    assert_int_equal(players[0].target, 4);
    assert_int_equal(party_attackers(&party, 3), 1 << 1);
    assert_int_equal(players[3].target, 1);
}

static void random_targets_reach_everyone_else(void **state) {
    (void)state;
    begin(4);
    int seen = 0;
    for (int second = 0; second < 120; second++) {
        run(TICK_RATE);
        seen |= 1 << players[0].target;
    }
    assert_int_equal(seen, 0xE);
}

static void a_rival_whose_queue_is_full_is_spared(void **state) {
    (void)state;
    begin(3);
    for (int index = 0; index < ROW_QUEUE_SIZE; index++) {
        boards[1].rows.queue[index] = 1000;
    }
    party_set_targeting(&party, 0, TARGET_WEAKEST);
    run(1);
    assert_int_equal(players[0].target, 2);
}

static void a_knockout_goes_to_the_last_attacker_and_makes_them_stronger(void **state) {
    (void)state;
    begin(3);
    int victim = send_rows(0, 1);
    lose(victim);
    run(1);
    assert_true(players[victim].place == 3 && players[victim].out_by == 0);
    assert_int_equal(players[0].knockouts, 1);
    assert_int_equal(deliver(send_rows(0, 4)).rows, 5);
    assert_int_equal(party_strength(PARTY_BOARDS), 2 * party_strength(0));
}

static void an_attack_long_ago_earns_nothing(void **state) {
    (void)state;
    begin(3);
    int victim = send_rows(0, 1);
    run(30 * TICK_RATE);
    lose(victim);
    run(1);
    assert_true(players[victim].out_by == NO_BOARD && players[0].knockouts == 0);
}

static void the_last_one_in_wins_and_the_feed_has_the_rest(void **state) {
    (void)state;
    begin(3);
    scenes[2] = NULL;
    run(1);
    assert_int_equal(party_winner(&party), NO_BOARD);
    lose(0);
    run(1);
    assert_true(party_is_over(&party) && party_winner(&party) == 1);
    assert_int_equal(deliver(1).verdict, OUTCOME_BOTTOM_WINS);
    Knockout feed[3];
    assert_int_equal(party_feed(&party, feed, 3), 2);
    assert_true(feed[0].board == 0 && feed[0].place == 2 && feed[1].board == 2);
    assert_int_equal(party_feed(&party, feed, 1), 1);
}

static void those_who_fall_together_are_placed_by_score_or_tie(void **state) {
    (void)state;
    begin(3);
    boards[2].players[0].score = 100;
    for (int board = 0; board < 3; board++) {
        lose(board);
    }
    run(1);
    assert_true(players[2].place == 1 && players[0].place == 2 && players[1].place == 2);
    assert_int_equal(players[2].out_at, 0);
}

static void when_time_is_up_on_every_board_the_safest_wins(void **state) {
    (void)state;
    begin(2);
    boards[0].status.lives = 1;
    boards[0].players[0].score = 5000;
    boards[0].tick = boards[0].status.phase_ends;
    run(1);
    assert_false(party_is_over(&party));
    boards[1].tick = boards[1].status.phase_ends;
    run(1);
    assert_int_equal(party_winner(&party), 1);
    assert_int_equal(deliver(0).verdict, OUTCOME_DRAW);
}

// As after a restart in the last seconds, with one board a little behind.
static void a_board_that_stops_at_the_time_limit_ends_the_round(void **state) {
    (void)state;
    begin(2);
    boards[0].status.phase = PHASE_OVER;
    boards[0].status.outcome = OUTCOME_DRAW;
    boards[1].status.phase = PHASE_COUNTDOWN;
    run(1);
    assert_true(party_is_over(&party));
}

static void a_better_place_never_earns_less(void **state) {
    (void)state;
    for (int count = 2; count <= PARTY_BOARDS; count++) {
        assert_true(party_points(count, 1, 0) > party_points(count, 2, 0));
        for (int place = 2; place < count; place++) {
            assert_true(party_points(count, place, 0) >= party_points(count, place + 1, 0));
        }
        assert_int_equal(party_points(count, count, 3), 3);
    }
}

static void bots_leave_the_weakest_alone_in_a_crowd(void **state) {
    (void)state;
    begin(PARTY_BOARDS);
    for (int board = 0; board < PARTY_BOARDS; board++) {
        Targeting expected = party_attackers(&party, board) ? TARGET_ATTACKERS : TARGET_RANDOM;
        assert_int_equal(targeting_choose(STRENGTH_STRONG, &party, board), expected);
    }
    begin(4);
    assert_int_equal(targeting_choose(STRENGTH_STRONG, &party, 0), TARGET_WEAKEST);
}

static void check_round(const BotParty *round) {
    assert_true(party_is_valid(&round->party));
    for (int board = 0; board < round->party.count; board++) {
        int target = round->party.players[board].target;
        assert_true(party_is_in(&round->party, board) ? target != board && target != NO_BOARD &&
                                                            party_is_in(&round->party, target)
                                                      : target == NO_BOARD);
        const World *world = &round->boards[board].world;
        assert_true(world_is_valid(world) && scene_lowest_row(&world->scene) <= PARTY_ROWS);
    }
}

static void any_round_ends_in_time_with_a_place_for_everyone(void **state) {
    (void)state;
    static BotParty round;
    for (uint32_t seed = 0; seed < 6; seed++) {
        print_message("seed %u\n", seed);
        int count = 2 + (int)seed;
        int seconds = seed < 2 ? MAX_PARTY_SECONDS : MIN_PARTY_SECONDS * (int)(seed - 1);
        bot_party_start(&round, count, seed, seconds);
        Tick ticks = 1;
        for (; bot_party_step(&round); ticks++) {
            check_round(&round);
        }
        assert_true(party_is_over(&round.party) && ticks <= (seconds + 5) * TICK_RATE);
        for (int board = 0; board < count; board++) {
            int better = 0;
            for (int other = 0; other < count; other++) {
                better += round.party.players[other].place < round.party.players[board].place;
            }
            assert_int_equal(round.party.players[board].place, better + 1);
        }
    }
}

// A prediction knows nothing of the rows that rivals have sent since its last snapshot.
static void rows_from_rivals_move_nothing_for_two_seconds(void **state) {
    (void)state;
    static BotParty round;
    static Events events;
    bot_party_start(&round, 1, STRENGTH_MEDIUM, 0);
    BotMatch *real = &round.boards[0];
    Dice dice = {5};
    print_message("seed %d\n", (int)dice.state);
    while (real->world.scene.status.phase != PHASE_OVER) {
        World predicted = real->world;
        for (int tick = 0; tick < 2 * TICK_RATE; tick++) {
            real->inputs.rows = dice_between(&dice, 0, 150) == 0 ? 2 : 0;
            bot_match_step(real);
            Inputs own = real->inputs;
            own.rows = 0;
            world_step(&predicted, &own, &events);
        }
        assert_memory_equal(predicted.scene.cells, real->world.scene.cells, SCENE_CELLS);
        assert_memory_equal(predicted.scene.balls, real->world.scene.balls,
                            sizeof predicted.scene.balls);
    }
    assert_true(real->world.scene.rows.landed > 0 && real->world.scene.rows.cancelled > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_go_to_the_target_once),
        cmocka_unit_test(each_way_of_targeting_finds_its_rival),
        cmocka_unit_test(random_targets_reach_everyone_else),
        cmocka_unit_test(a_rival_whose_queue_is_full_is_spared),
        cmocka_unit_test(a_knockout_goes_to_the_last_attacker_and_makes_them_stronger),
        cmocka_unit_test(an_attack_long_ago_earns_nothing),
        cmocka_unit_test(the_last_one_in_wins_and_the_feed_has_the_rest),
        cmocka_unit_test(those_who_fall_together_are_placed_by_score_or_tie),
        cmocka_unit_test(when_time_is_up_on_every_board_the_safest_wins),
        cmocka_unit_test(a_board_that_stops_at_the_time_limit_ends_the_round),
        cmocka_unit_test(a_better_place_never_earns_less),
        cmocka_unit_test(bots_leave_the_weakest_alone_in_a_crowd),
        cmocka_unit_test(any_round_ends_in_time_with_a_place_for_everyone),
        cmocka_unit_test(rows_from_rivals_move_nothing_for_two_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
