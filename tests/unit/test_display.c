// Input logs, a timeline and a display, joined to a bare world that stands in for the server.
#include <math.h>

#include "client/netcode/display.h"
#include "tests/support/bot_match.h"
#include "tests/support/testing.h"

enum {
    SEED = 7,
    // How far the client's clocks are from the server's tick.
    LEAD = 10,
    BUFFER = 4,
    MATCH_TICKS = 60 * TICK_RATE,
};

static double fly(FrameTime *now, double time, Crossing next, int frames, double rate) {
    for (int frame = 0; frame < frames; frame++) {
        now->confirmed++;
        now->predicted++;
        double advanced = time_warp_advance(now, time, next);
        assert_true(fabs(advanced - time - rate) < 1e-9);
        time = advanced;
    }
    return time;
}

// The example in time_warp.h.
static void a_ball_meets_each_paddle_on_its_clock(void **state) {
    (void)state;
    static Timeline timeline = {.own_seats = 1 << 0};
    FrameTime now = {&timeline, .confirmed = 100, .predicted = 112, .elapsed = 1};
    double time = fly(&now, 100, (Crossing){.id = 1, .tick = 143, .seat = 0}, 30, 1.4);
    assert_true(now.confirmed == 130 && time == 142 && now.predicted == 142);
    time = fly(&now, time, (Crossing){.id = 1, .tick = 191, .seat = 1}, 60, 0.8);
    assert_true(now.confirmed == 190 && time == 190 && now.predicted == 202);
}

static void a_ball_between_two_own_seats_keeps_its_real_speed(void **state) {
    (void)state;
    static Timeline timeline = {.own_seats = 1 << 0 | 1 << 1};
    FrameTime now = {&timeline, .confirmed = 130, .predicted = 142, .elapsed = 1};
    fly(&now, 142, (Crossing){.id = 1, .tick = 191, .seat = 1}, 48, 1);
}

// As after a gap in the snapshots: 45 ticks of flight are left, and only 6 to show them in.
static void a_ball_that_is_far_behind_still_meets_an_own_paddle_on_its_clock(void **state) {
    (void)state;
    static Timeline timeline = {.own_seats = 1 << 0};
    FrameTime now = {&timeline, .confirmed = 100, .predicted = 140, .elapsed = 1};
    Crossing next = {.id = 1, .tick = 146, .seat = 0};
    double time = fly(&now, time_warp_advance(&now, 100, next), next, 5, MAX_TIME_RATE);
    assert_true(time == 145 && now.predicted == 145);
}

typedef struct Couch {
    BotMatch server;
    InputHistory applied;
    Brain hands[MAX_SEATS];
    InputLog logs[MAX_SEATS];
    Timeline timeline;
    Display display;
    View view;
    AccuracyMeter meter;
    StreamStats stats;
    Fixed drawn_x[MATCH_TICKS + LEAD + 1][MAX_SEATS]; // by the predicted clock
    Fixed real_x[MATCH_TICKS + 1][MAX_SEATS];
} Couch;

static void run_server_tick(Couch *couch) {
    BotMatch *server = &couch->server;
    const Scene *scene = &server->world.scene;
    bot_match_think(server);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (view_owns(&couch->view, seat)) {
            server->inputs.seats[seat] =
                input_log_at(&couch->logs[seat], scene->tick + 1, &scene->players[seat]);
        }
    }
    world_step(&server->world, &server->inputs, &server->events);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        couch->real_x[scene->tick][seat] = scene->players[seat].x;
        couch->applied.applied[input_history_slot(scene->tick)][seat] =
            (Input){scene->players[seat].x, server->inputs.seats[seat].buttons};
    }
    if (scene->tick % SNAPSHOT_INTERVAL == 0) {
        const Scene *before = &timeline_at(&couch->timeline, couch->timeline.known)->world.scene;
        accuracy_record_snapshot(&couch->meter, before, scene, couch->view.own_seats,
                                 &couch->stats);
        timeline_confirm(&couch->timeline, &server->world, &couch->applied);
    }
}

// Each own seat is steered from what the previous frame showed.
static void run_frame(Couch *couch, Tick tick) {
    View *view = &couch->view;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (view_owns(view, seat)) {
            input_log_extend(&couch->logs[seat], tick + LEAD + 1,
                             brain_think(&couch->hands[seat], &view->scene, seat));
        }
    }
    timeline_predict(&couch->timeline, couch->logs, tick + LEAD + 1);
    Scene before = view->scene;
    FrameTime now = {&couch->timeline, fmax(tick - BUFFER, 0), tick + LEAD, .elapsed = 1};
    display_build(&couch->display, &now, &view->scene, &couch->stats);
    accuracy_record_frame(&couch->meter, &before, view, &couch->stats);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        couch->drawn_x[tick + LEAD][seat] = view->scene.players[seat].x;
    }
}

// Four play, and those in `own_seats` share a screen.
static void play_on_one_couch(Mode mode, SeatMask own_seats) {
    print_message("seed %d\n", SEED);
    Couch *couch = test_calloc(1, sizeof *couch);
    WorldConfig config = world_config_default(mode);
    config.occupied = 0xF;
    config.seed = SEED;
    bot_match_start(&couch->server, config, STRENGTH_STRONG, STRENGTH_STRONG);
    const Scene *real = &couch->server.world.scene;
    couch->view = (View){.scene = *real, .own_seats = own_seats};
    timeline_start(&couch->timeline, own_seats, &couch->server.world);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        brain_init(&couch->hands[seat], STRENGTH_STRONG, SEED + seat);
        input_log_start(&couch->logs[seat], 0, real->players[seat].x);
    }

    while (real->tick < MATCH_TICKS && real->status.phase != PHASE_LEVEL_CLEAR &&
           real->status.phase != PHASE_OVER) {
        Tick tick = real->tick;
        run_frame(couch, tick);
        for (int seat = 0; seat < MAX_SEATS && tick > LEAD; seat++) {
            if (view_owns(&couch->view, seat)) {
                assert_int_equal(couch->drawn_x[tick][seat], couch->real_x[tick][seat]);
            } else {
                assert_int_equal(couch->view.scene.players[seat].x,
                                 couch->real_x[tick - BUFFER][seat]);
            }
        }
        run_server_tick(couch);
    }

    int returns = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (view_owns(&couch->view, seat)) {
            assert_true(real->players[seat].returns >= 3);
            returns += real->players[seat].returns;
        }
    }
    assert_in_range(couch->stats.seen_hits, returns - 1, returns);
    assert_int_equal(couch->stats.phantom_misses, 0);
    assert_int_equal(couch->stats.phantom_losses, 0);
    test_free(couch);
}

static void two_own_teammates_are_both_predicted(void **state) {
    (void)state;
    play_on_one_couch(MODE_COOP, seat_mask(1) | seat_mask(2));
}

static void two_own_rivals_are_both_predicted(void **state) {
    (void)state;
    play_on_one_couch(MODE_DUEL, seat_mask(0) | seat_mask(3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_meets_each_paddle_on_its_clock),
        cmocka_unit_test(a_ball_that_is_far_behind_still_meets_an_own_paddle_on_its_clock),
        cmocka_unit_test(a_ball_between_two_own_seats_keeps_its_real_speed),
        cmocka_unit_test(two_own_teammates_are_both_predicted),
        cmocka_unit_test(two_own_rivals_are_both_predicted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
