// Several windows on one data folder. Each Store stands for a window.
#include "client/profile/identity.h"
#include "client/profile/saved_run.h"
#include "client/profile/servers.h"
#include "tests/desktop/driver.h"

#include <stdio.h>

enum {
    WINDOWS = 4,
    SERVERS_EACH = 10,
};

static void count_problem(void *context, const char *problem) {
    (void)problem;
    ++*(int *)context;
}

static Store other_window(Driver *driver, void *problem_count) {
    Store store = {.report = count_problem, .context = problem_count};
    SDL_strlcpy(store.folder, driver_app(driver)->store.folder, sizeof store.folder);
    return store;
}

static void each_window_saves_only_the_settings_that_it_changed(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    int problems = 0;
    Store store = other_window(driver, &problems);
    Preferences before = preferences_load(&store);
    Preferences after = before;
    SDL_strlcpy(after.name, "Other", sizeof after.name);
    after.reduced_motion = true;
    bindings_set_key(&after.bindings, ACTION_LEFT, 0, SDL_SCANCODE_J);
    assert_true(preferences_save_changes(&store, &before, &after));

    driver_click(driver, "Settings");
    driver_click(driver, "Volume");
    driver_click(driver, "Keys and buttons");
    driver_click(driver, "Serve, smash: KEY");
    driver_key(driver, SDL_SCANCODE_K);
    driver_restart(driver, "");
    const Preferences *preferences = &driver_app(driver)->preferences;
    assert_string_equal(preferences->name, "Other");
    assert_true(preferences->reduced_motion);
    assert_int_equal(preferences->bindings.of[ACTION_LEFT].keys[0], SDL_SCANCODE_J);
    assert_int_equal(preferences->bindings.of[ACTION_SERVE].keys[0], SDL_SCANCODE_K);
    assert_float_equal(preferences->volume, 0.5, 0.001);
    driver_close(driver);
}

typedef struct Window {
    Store store;
    int number, problems;
    KeyPair keys;
    uv_thread_t thread;
} Window;

static void use_window(void *context) {
    Window *window = context;
    window->keys = identity_load(&window->store);
    for (int i = 0; i < SERVERS_EACH; i++) {
        KnownServer server = {.key = window->keys.public_key};
        snprintf(server.address, sizeof server.address, "192.0.2.%d:%d", window->number, 1000 + i);
        // On a slow disk a window can miss its turn, which it reports.
        for (int problems = -1; problems != window->problems && window->problems < 100;) {
            problems = window->problems;
            servers_remember(&window->store, &server);
        }
    }
}

static void windows_that_save_at_once_lose_nothing(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    char path[MAX_PATH_BYTES];
    file_join(path, driver_app(driver)->store.folder, "player.key");
    assert_int_equal(file_write_atomic(path, "damaged", 7, FILE_PRIVATE), 0);
    static Window windows[WINDOWS];
    for (int i = 0; i < WINDOWS; i++) {
        windows[i] = (Window){.store = other_window(driver, &windows[i].problems), .number = i + 1};
        assert_int_equal(uv_thread_create(&windows[i].thread, use_window, &windows[i]), 0);
    }
    for (int i = 0; i < WINDOWS; i++) {
        uv_thread_join(&windows[i].thread);
        assert_true(key_equal(&windows[i].keys.public_key, &windows[0].keys.public_key));
    }
    KnownServers servers;
    servers_load(&driver_app(driver)->store, &servers);
    assert_int_equal(servers.count, WINDOWS * SERVERS_EACH);
    driver_close(driver);
}

static void a_change_that_met_a_stuck_window_is_saved_with_the_next(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    App *app = driver_app(driver);
    int problems = 0;
    Store stuck = other_window(driver, &problems);
    store_lock(&stuck);
    app->preferences.reduced_motion = true;
    app_save_preferences(app);
    driver_frames(driver, 1);
    assert_true(driver_says(driver, "another window"));
    assert_false(preferences_load(&stuck).reduced_motion);
    store_unlock(&stuck);
    app_save_preferences(app);
    assert_true(preferences_load(&stuck).reduced_motion);
    driver_close(driver);
}

static Checkpoint at(int run, int level) {
    return (Checkpoint){.level = level, .lives = 3, .run = {{(uint8_t)run}}};
}

static void advance(Store *store, int run, int from, int to) {
    RoomRequest room_request = solo_room_request(MODE_COOP);
    room_request.checkpoint = at(run, to);
    Checkpoint replaced = at(run, from);
    saved_run_save(store, &room_request, &replaced);
}

static void expect_runs(Store *store, const Checkpoint *expected, int count) {
    SavedRuns runs;
    saved_runs_load(store, &runs);
    assert_int_equal(runs.count, count);
    for (int i = 0; i < count; i++) {
        assert_memory_equal(&runs.list[i].checkpoint, &expected[i], sizeof *expected);
    }
}

static void a_window_replaces_and_removes_only_what_it_saved(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    Store *store = &driver_app(driver)->store;
    advance(store, 1, 0, 0);
    advance(store, 2, 0, 1);
    advance(store, 1, 0, 1);
    advance(store, 3, 0, 0);
    expect_runs(store, (Checkpoint[]){at(1, 1), at(2, 1)}, 2);

    // Two windows resume run 2. One gets far, and the other clears a level and loses.
    advance(store, 2, 1, 5);
    advance(store, 2, 1, 2);
    Checkpoint lost = at(2, 2);
    saved_run_remove(store, &lost);
    expect_runs(store, (Checkpoint[]){at(2, 5), at(1, 1)}, 2);

    Checkpoint latest[MAX_SAVED_RUNS];
    for (int i = MAX_SAVED_RUNS - 1; i >= 0; i--) {
        advance(store, 10 + i, 0, 1);
        latest[i] = at(10 + i, 1);
    }
    expect_runs(store, latest, MAX_SAVED_RUNS);
    driver_close(driver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_window_saves_only_the_settings_that_it_changed),
        cmocka_unit_test(windows_that_save_at_once_lose_nothing),
        cmocka_unit_test(a_change_that_met_a_stuck_window_is_saved_with_the_next),
        cmocka_unit_test(a_window_replaces_and_removes_only_what_it_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
