// The accuracy meter, fed by hand with frames and snapshots of one ball near one paddle.
#include "client/netcode/accuracy.h"
#include "tests/support/testing.h"

enum {
    OWN = 0,
    RIVAL = 1,
    LINE = 400,
    PADDLE_X = 100,
};

typedef struct Fixture {
    AccuracyMeter meter;
    StreamStats stats;
    View view;
    Scene server;
} Fixture;

static int set_up(void **state) {
    Fixture *fixture = *state = test_calloc(1, sizeof *fixture);
    fixture->server.players[OWN] = (Player){.present = true,
                                            .side = SIDE_BOTTOM,
                                            .x = FIXED(PADDLE_X),
                                            .line = FIXED(LINE),
                                            .half_width = FIXED(30)};
    fixture->server.balls[0] =
        (Ball){.body = {.id = 1, .position = {FIXED(PADDLE_X), FIXED(LINE - 10)}},
               .radius = BALL_RADIUS,
               .owner = RIVAL};
    fixture->view.scene = fixture->server;
    view_set_seat(&fixture->view, OWN);
    return 0;
}

static int tear_down(void **state) {
    test_free(*state);
    return 0;
}

typedef void Change(Scene *scene);

static void we_return(Scene *scene) {
    scene->balls[0].returns++;
    scene->balls[0].owner = OWN;
    scene->players[OWN].returns++;
}

static void rival_returns(Scene *scene) {
    scene->balls[0].returns++;
    scene->balls[0].owner = RIVAL;
}

static void we_miss(Scene *scene) {
    scene->balls[0].misses++;
    scene->players[OWN].misses++;
}

static void ball_goes_through_paddle(Scene *scene) {
    scene->balls[0].body.position.y = FIXED(LINE);
}

static void ball_vanishes(Scene *scene) {
    scene->balls[0] = (Ball){0};
}

static void we_miss_and_ball_leaves(Scene *scene) {
    we_miss(scene);
    ball_vanishes(scene);
}

static void return_is_taken_back(Scene *scene) {
    scene->balls[0].returns--;
}

static void screen_shows(Fixture *fixture, Change *change) {
    Scene before = fixture->view.scene;
    change(&fixture->view.scene);
    accuracy_record_frame(&fixture->meter, &before, &fixture->view, &fixture->stats);
}

static void server_says(Fixture *fixture, Change *change) {
    Scene before = fixture->server;
    change(&fixture->server);
    accuracy_record_snapshot(&fixture->meter, &before, &fixture->server, fixture->view.own_seats,
                             &fixture->stats);
}

static void expect_hits(const Fixture *fixture, int confirmed, int phantom, int unverified) {
    assert_int_equal(fixture->stats.seen_hits - fixture->stats.phantom_misses, confirmed);
    assert_int_equal(fixture->stats.phantom_misses, phantom);
    assert_int_equal(fixture->stats.unverified_hits, unverified);
}

static void a_seen_hit_is_a_success_only_once_the_server_agrees(void **state) {
    screen_shows(*state, we_return);
    expect_hits(*state, 0, 0, 1);
    server_says(*state, we_return);
    expect_hits(*state, 1, 0, 0);
}

static void the_verdict_may_come_before_the_frame(void **state) {
    server_says(*state, we_return);
    expect_hits(*state, 0, 0, 0);
    screen_shows(*state, we_return);
    expect_hits(*state, 1, 0, 0);
}

static void a_seen_hit_that_the_server_calls_a_miss_is_a_phantom_miss(void **state) {
    screen_shows(*state, we_return);
    server_says(*state, we_miss);
    expect_hits(*state, 0, 1, 0);
}

static void a_ball_drawn_through_the_paddle_is_a_seen_hit(void **state) {
    server_says(*state, we_miss);
    screen_shows(*state, ball_goes_through_paddle);
    expect_hits(*state, 0, 1, 0);
}

static void a_miss_during_lost_snapshots_is_still_a_phantom_miss(void **state) {
    screen_shows(*state, we_return);
    server_says(*state, we_miss_and_ball_leaves);
    expect_hits(*state, 0, 1, 0);
}

static void a_hit_on_a_ball_that_the_server_removed_is_no_success(void **state) {
    screen_shows(*state, we_return);
    server_says(*state, ball_vanishes);
    expect_hits(*state, 0, 0, 1);
}

static void hits_that_overflow_the_meter_are_no_success(void **state) {
    for (int i = 0; i < 2 * ARRIVAL_RECORDS; i++) {
        screen_shows(*state, we_return);
    }
    server_says(*state, we_return);
    expect_hits(*state, 0, 0, 2 * ARRIVAL_RECORDS);
}

static void a_correction_does_not_excuse_what_was_seen_first(void **state) {
    screen_shows(*state, we_return);
    screen_shows(*state, return_is_taken_back);
    screen_shows(*state, we_miss);
    server_says(*state, we_miss);
    expect_hits(*state, 0, 1, 0);
}

static void a_seen_miss_that_the_server_calls_a_return_is_a_phantom_loss(void **state) {
    Fixture *fixture = *state;
    screen_shows(fixture, we_miss);
    server_says(fixture, we_return);
    assert_int_equal(fixture->stats.phantom_losses, 1);
    assert_int_equal(fixture->stats.real_returns, 1);
    expect_hits(fixture, 0, 0, 0);
}

static void a_return_by_someone_else_is_no_seen_hit(void **state) {
    screen_shows(*state, rival_returns);
    server_says(*state, rival_returns);
    expect_hits(*state, 0, 0, 0);
}

static void a_second_own_seat_is_measured_like_the_first(void **state) {
    Fixture *fixture = *state;
    view_set_seat(&fixture->view, RIVAL);
    fixture->view.own_seats |= seat_mask(OWN);
    screen_shows(fixture, ball_goes_through_paddle);
    server_says(fixture, we_miss_and_ball_leaves);
    expect_hits(fixture, 0, 1, 0);
    assert_int_equal(fixture->stats.paddle_misses, 1);
}

#define METER_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        METER_TEST(a_seen_hit_is_a_success_only_once_the_server_agrees),
        METER_TEST(the_verdict_may_come_before_the_frame),
        METER_TEST(a_seen_hit_that_the_server_calls_a_miss_is_a_phantom_miss),
        METER_TEST(a_ball_drawn_through_the_paddle_is_a_seen_hit),
        METER_TEST(a_miss_during_lost_snapshots_is_still_a_phantom_miss),
        METER_TEST(a_hit_on_a_ball_that_the_server_removed_is_no_success),
        METER_TEST(hits_that_overflow_the_meter_are_no_success),
        METER_TEST(a_correction_does_not_excuse_what_was_seen_first),
        METER_TEST(a_seen_miss_that_the_server_calls_a_return_is_a_phantom_loss),
        METER_TEST(a_return_by_someone_else_is_no_seen_hit),
        METER_TEST(a_second_own_seat_is_measured_like_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
