// How long the server waits for overdue input, whatever a client does.
#include "server/match/hold.h"
#include "tests/support/testing.h"

typedef struct Table {
    Scene scene;
    PlayerStream stream;
    Hold hold;
    Tick due;
} Table;

static Table ball_at(int ticks_away) {
    Table table = {
        .scene.tick = 300, .due = 300, .stream = {.seats = 1, .inputs = {{.newest = 300}}}};
    table.scene.players[0] =
        (Player){.present = true, .line = FIXED(600), .lane_right = FIXED(300)};
    table.scene.balls[0].body = (Body){1, {FIXED(100), FIXED(600 - 8 * ticks_away)}, {0, FIXED(8)}};
    return table;
}

// Takes one turn as a match does, with a ball that stays where it is. Returns how far behind it is.
static int take_turn(Table *table) {
    table->due += SNAPSHOT_INTERVAL;
    while (table->scene.tick < table->due &&
           !hold_is_needed(&table->hold, &table->scene, &table->stream, 0, table->due)) {
        table->scene.tick++;
    }
    return table->due - table->scene.tick;
}

static void only_a_ball_near_the_own_lane_is_waited_for(void **state) {
    (void)state;
    Table near = ball_at(5);
    Table far = ball_at(20);
    Table next_lane = ball_at(5);
    Table leaving = ball_at(5);
    next_lane.scene.balls[0].body.position.x = FIXED(400);
    leaving.scene.balls[0].body.velocity.y *= -1;
    assert_int_equal(take_turn(&near), SNAPSHOT_INTERVAL);
    assert_int_equal(take_turn(&far) + take_turn(&next_lane) + take_turn(&leaving), 0);

    near.stream.inputs[0].newest += 2 * SNAPSHOT_INTERVAL;
    assert_int_equal(take_turn(&near), 0);
}

static void the_wait_begins_sooner_for_a_paddle_that_has_long_been_guessed(void **state) {
    (void)state;
    Table guessed = ball_at(18);
    Table far = ball_at(25);
    guessed.stream.inputs[0].newest = far.stream.inputs[0].newest = 270;
    assert_int_equal(take_turn(&guessed), SNAPSHOT_INTERVAL);
    assert_int_equal(take_turn(&far), 0);
}

static void a_silent_player_is_soon_given_up(void **state) {
    (void)state;
    Table table = ball_at(5);
    int longest = 0;
    for (int turn = 0; turn < TICK_RATE / SNAPSHOT_INTERVAL; turn++) {
        longest = fixed_max(longest, take_turn(&table));
    }
    assert_int_equal(longest, MAX_HOLD_TICKS);
    assert_int_equal(take_turn(&table), 0);
}

static void a_player_who_withholds_at_every_chance_is_seldom_waited_for(void **state) {
    (void)state;
    const int ticks = 600 * TICK_RATE;
    Table table = ball_at(5);
    int waited = 0;
    for (int turn = 0; turn < ticks / SNAPSHOT_INTERVAL; turn++) {
        table.stream.inputs[0].newest =
            turn % 8 == 0 ? table.due + SNAPSHOT_INTERVAL : table.stream.inputs[0].newest;
        waited += take_turn(&table) > 0 ? SNAPSHOT_INTERVAL : 0;
    }
    assert_in_range(waited, HOLD_ALLOWANCE + 1, HOLD_ALLOWANCE + ticks / TICKS_TO_EARN_ONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_ball_near_the_own_lane_is_waited_for),
        cmocka_unit_test(the_wait_begins_sooner_for_a_paddle_that_has_long_been_guessed),
        cmocka_unit_test(a_silent_player_is_soon_given_up),
        cmocka_unit_test(a_player_who_withholds_at_every_chance_is_seldom_waited_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
