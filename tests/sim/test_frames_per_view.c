// A client that builds fewer views, as breakout-bot does, must load a server like any other.
#include "tests/sim/scenario.h"

typedef struct Tally {
    int new_views, return_cues;
    Fixed ball_y;
} Tally;

static void count(void *context, RigPlayer *player, const View *view) {
    Tally *tally = context;
    tally->new_views += view->scene.balls[0].body.position.y != tally->ball_y;
    tally->ball_y = view->scene.balls[0].body.position.y;
    for (int i = 0; i < view->cue_count; i++) {
        const Cue *cue = &view->cues[i];
        tally->return_cues += cue->kind == CUE_RETURN && cue->seat == player->state->seat;
    }
}

static void half_the_views_send_all_the_input_and_give_each_cue_once(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    Tally tallies[2] = {0};
    for (int i = 0; i < 2; i++) {
        RigPlayerConfig config = player_config("Ann", quick_play(MODE_DUEL));
        config.client.frames_per_view = 1 + i;
        config.frame = count;
        config.context = &tallies[i];
        rig_add(rig, &config);
    }
    rig_run(rig, SECONDS(30));
    ClientStats full = client_stats(rig->players[0]->client);
    ClientStats half = client_stats(rig->players[1]->client);
    assert_in_range(100 * tallies[1].new_views / tallies[0].new_views, 45, 55);
    // Input is sent more often while a ball is near, and the two are not sent the same balls.
    assert_in_range(100 * half.traffic.packets_out / full.traffic.packets_out, 90, 110);
    assert_true(half.stream.paddle_hits > 2);
    assert_in_range(tallies[1].return_cues, half.stream.paddle_hits - 1, half.stream.paddle_hits);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_the_views_send_all_the_input_and_give_each_cue_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
