// A server's own paddle rule reaches its clients, in words and in what they predict.
#include "tests/sim/scenario.h"

#define RULE "classic,turn=100,limit=12.5,gain=0.5,min=3,max=3.5"

static void clients_are_told_the_rule_and_predict_with_it(void **state) {
    (void)state;
    ServerConfig config = server_config_default();
    char error[PADDLE_RULE_TEXT_SIZE];
    assert_true(paddle_rule_parse(RULE, &config.paddle_rule, error, sizeof error));
    Pair pair = pair_begin(&config, MODE_DUEL);
    assert_string_equal(pair.ann->state->room.settings.paddle_rule, RULE);

    // Ann sees her returns before the server tells of them. The default rule's are 4 or faster.
    for (uint64_t hits = 1; hits <= 3; hits++) {
        AWAIT(pair.rig, SECONDS(60), client_stats(pair.ann->client).stream.seen_hits >= hits);
        for (int row = 0; row < SCENE_BALLS; row++) {
            assert_true(vec_length(scene_of(pair.ann)->balls[row].body.velocity) <= FIXED(3.5));
        }
    }
    assert_int_equal(client_stats(pair.ann->client).stream.jumps, 0);
    rig_destroy(pair.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clients_are_told_the_rule_and_predict_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
