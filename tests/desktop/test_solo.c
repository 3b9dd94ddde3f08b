// Solo play in the frame's own thread: its clock, its scores, and a platform with few services.
#include "client/app/program.h"
#include "client/app/recorder.h"
#include "client/app/session.h"
#include "client/app/solo.h"
#include "client/profile/saved_run.h"
#include "client/screens/navigation.h"
#include "client/screens/replay/viewer.h"
#include "tests/desktop/driver.h"

#include <stdlib.h>

#define STATE_FILE "server/rooms/solo.state"

static Client *client_of(Driver *driver) {
    return session_client(driver_app(driver)->session);
}

static Tick tick_of(Driver *driver) {
    return client_view(client_of(driver))->scene.tick;
}

static const char *path_of(Driver *driver, const char *name) {
    static char path[MAX_PATH_BYTES];
    assert_int_equal(file_join(path, driver_app(driver)->store.folder, name), 0);
    return path;
}

static void expect_first_connection(Driver *driver) {
    assert_int_equal(client_state(client_of(driver))->stage, CLIENT_ONLINE);
    assert_int_equal(client_stats(client_of(driver)).disconnects, 0);
}

static void a_stalled_frame_neither_races_nor_times_out(void **state) {
    (void)state;
    Driver *driver = driver_open("--mode duel");
    App *app = driver_app(driver);
    driver_await_title(driver, "Duel, score");
    driver_frames(driver, TICK_RATE);
    Tick before = tick_of(driver);
    app_frame(app, app->now + SECONDS(600));
    driver_frames(driver, TICK_RATE);
    assert_in_range(tick_of(driver) - before, TICK_RATE - 2, TICK_RATE + TICK_RATE / 4);
    expect_first_connection(driver);
    driver_close(driver);
}

static void a_minimised_game_waits(void **state) {
    (void)state;
    Driver *driver = driver_open("--mode duel");
    App *app = driver_app(driver);
    driver_await_title(driver, "Duel, score");
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_MINIMIZED}});
    driver_frames(driver, TICK_RATE);
    Tick before = tick_of(driver);
    for (Micros end = app->now + SECONDS(3600); app->now < end;) {
        app_frame(app, app->now + MAX_SOLO_STEP);
    }
    expect_first_connection(driver);
    assert_true(driver_has_title(driver, "Duel, score"));
    assert_int_equal(tick_of(driver), before);
    driver_close(driver);
}

static const ScoreTable *read_high_scores(Driver *driver) {
    driver_click(driver, "High scores");
    driver_await_title(driver, "High scores");
    const ClientState *client = client_state(client_of(driver));
    DRIVER_AWAIT(driver, client->scores_received > 0);
    return &client->scores;
}

static void put_file(Driver *driver, const char *name, FileContents file) {
    assert_int_equal(platform_save(path_of(driver, name), file.bytes, file.size), PLATFORM_OK);
    free(file.bytes);
}

static void scores_of_the_first_release_carry_over(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    FileContents file;
    assert_int_equal(platform_load(FIXTURES "/server-data-v1-played/breakout.db", 1 << 20, &file),
                     PLATFORM_OK);
    put_file(driver, "server/breakout.db", file);
    const ScoreTable *scores = read_high_scores(driver);
    assert_int_equal(scores->count, 0); // they were scored under other rules
    driver_point_at(driver, rect_center(driver_widget(driver, "Board")));
    driver_key(driver, SDL_SCANCODE_LEFT); // round to the last board
    DRIVER_AWAIT(driver, scores->query.rules_version == 1);
    assert_int_equal(scores->count, 1);
    assert_string_equal(scores->rows[0].names, "二");
    assert_int_equal(scores->rows[0].score, 7400);
    driver_close(driver);
}

static FileContents await_other_contents(Driver *driver, const char *name, FileContents old) {
    for (Micros since = platform_now();; driver_linger(driver, since, name)) {
        FileContents file;
        if (platform_load(path_of(driver, name), 1 << 20, &file) == PLATFORM_OK &&
            (!old.bytes || file.size != old.size ||
             SDL_memcmp(file.bytes, old.bytes, old.size) != 0)) {
            free(old.bytes);
            return file;
        }
        free(file.bytes);
    }
}

// A copy of the state file, taken during play, is what a crash would leave.
static void a_crashed_run_keeps_its_score(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    RoomRequest run = solo_room_request(MODE_COOP);
    run.checkpoint = (Checkpoint){.level = 1, .lives = 50, .score = 4321};
    open_solo_game(driver_app(driver), run);
    driver_await_title(driver, "score 4321");
    driver_hold(driver, SDL_SCANCODE_SPACE, true);
    DRIVER_AWAIT(driver, client_view(client_of(driver))->scene.status.phase == PHASE_PLAY);
    FileContents file = {0};
    for (int saves = 0; saves < 3; saves++) { // the third was begun after play did
        file = await_other_contents(driver, STATE_FILE, file);
    }
    driver_close(driver);

    driver = driver_open("");
    put_file(driver, STATE_FILE, file);
    read_high_scores(driver); // which starts the solo server
    assert_false(client_state(client_of(driver))->in_room);
    driver_restart(driver, "");
    const ScoreTable *scores = read_high_scores(driver);
    assert_int_equal(scores->count, 1);
    assert_true(scores->rows[0].score >= run.checkpoint.score);
    driver_close(driver);
}

static void a_platform_with_few_services_plays_and_keeps_replays(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    App *app = driver_app(driver);
    app->services->start_hosting = NULL;
    app->services->start_search = NULL;
    app->services->can_quit = false;
    app->services->replays = &SAVED_REPLAYS;
    driver_click(driver, "Join");
    assert_false(driver_has_widget(driver, "Search"));
    driver_back(driver, BY_KEYBOARD);
    assert_false(driver_has_widget(driver, "Host") || driver_has_widget(driver, "Quit"));

    for (int i = 0; i <= SAVED_REPLAYS.kept_matches; i++) {
        driver_click(driver, "Duel a bot");
        driver_await_title(driver, "Duel, score");
        driver_frames(driver, TICK_RATE);
        driver_key(driver, SDL_SCANCODE_ESCAPE);
        driver_click(driver, "Leave");
    }
    static RecentMatch matches[MAX_LISTED_MATCHES];
    assert_int_equal(recent_matches(app, matches, MAX_LISTED_MATCHES), SAVED_REPLAYS.kept_matches);
    driver_click(driver, "Replays");
    driver_key(driver, SDL_SCANCODE_RETURN);
    assert_ptr_equal(app_screen(app), &REPLAY_SCREEN);
    const ReplayViewer *viewer = driver_screen_state(driver);
    const ReplayInfo *info = replay_player_info(viewer->player);
    assert_false(info->is_cut);
    assert_true(info->last - info->first >= TICK_RATE - SNAPSHOT_INTERVAL);
    driver_close(driver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stalled_frame_neither_races_nor_times_out),
        cmocka_unit_test(a_minimised_game_waits),
        cmocka_unit_test(scores_of_the_first_release_carry_over),
        cmocka_unit_test(a_crashed_run_keeps_its_score),
        cmocka_unit_test(a_platform_with_few_services_plays_and_keeps_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
