// The player's files: kept between runs, readable in later releases, and never lost when damaged.
#include "client/profile/reached.h"
#include "client/profile/saved_run.h"
#include "client/profile/servers.h"
#include "protocol/messages/names.h"
#include "tests/desktop/driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_file(Driver *driver, const char *name, const char *text) {
    char path[MAX_PATH_BYTES];
    assert_int_equal(file_join(path, driver_app(driver)->store.folder, name), 0);
    assert_int_equal(file_write_atomic(path, text, strlen(text), FILE_PRIVATE), 0);
}

static void expect_file(Driver *driver, const char *name, const char *text) {
    char path[MAX_PATH_BYTES];
    FileContents contents;
    assert_int_equal(file_join(path, driver_app(driver)->store.folder, name), 0);
    assert_int_equal(file_read(path, MAX_STORED_BYTES, &contents), 0);
    assert_string_equal((char *)contents.bytes, text);
    free(contents.bytes);
}

static void expect_generated_name(const App *app) {
    char name[NAME_SIZE];
    name_generate(&app->keys.public_key, 0, name);
    assert_string_equal(app->preferences.name, name);
}

static void settings_and_the_key_outlast_a_restart(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    PublicKey key = driver_app(driver)->keys.public_key;
    driver_click(driver, "Settings");
    driver_click(driver, "Volume");
    driver_key(driver, SDL_SCANCODE_LEFT);
    driver_click(driver, "Keys and buttons");
    driver_click(driver, "Serve, smash: KEY");
    driver_key(driver, SDL_SCANCODE_A);
    driver_restart(driver, "--name Passing");

    const App *app = driver_app(driver);
    assert_float_equal(app->preferences.volume, 0.45, 0.001);
    assert_int_equal(app->preferences.bindings.of[ACTION_SERVE].keys[0], SDL_SCANCODE_A);
    assert_int_equal(app->preferences.bindings.of[ACTION_LEFT].keys[1], SDL_SCANCODE_SPACE);
    expect_generated_name(app);
    assert_true(key_equal(&key, &app->keys.public_key));
    driver_close(driver);
}

static void damaged_settings_are_reported_and_set_aside(void **state) {
    (void)state;
    static const struct {
        const char *text, *cause;
    } DAMAGE[] = {
        {"{\"version\": 1,\n\"name\": \"cut of", "line 2"},
        {"", "line 1"},
        {"{\"version\": 2}", "later release"},
        {"{\"version\": 1, \"name\": \"Half\", \"volume\": 11}", "\"volume\" must be"},
        {"{\"version\": 1, \"bindings\": {\"left\": {\"key\": \"Any\"}}}", "name of a key"},
    };
    Driver *driver = driver_open("");
    for (size_t i = 0; i < SDL_arraysize(DAMAGE); i++) {
        write_file(driver, "settings.json", DAMAGE[i].text);
        driver_restart(driver, "");
        assert_true(driver_says(driver, DAMAGE[i].cause));
        expect_generated_name(driver_app(driver));
    }
    driver_portray(driver, "damaged");
    app_save_preferences(driver_app(driver));
    for (size_t i = 0; i < SDL_arraysize(DAMAGE); i++) {
        char name[64];
        snprintf(name, sizeof name, "settings.json.damaged-%zu", i + 1);
        expect_file(driver, name, DAMAGE[i].text);
    }
    driver_close(driver);
}

static void a_damaged_key_is_set_aside_too(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    write_file(driver, "player.key", "breakout-secret-key 1 AB");
    driver_restart(driver, "");
    assert_true(driver_says(driver, "player.key"));
    expect_file(driver, "player.key.damaged-1", "breakout-secret-key 1 AB");
    driver_close(driver);
}

static void settings_from_a_text_editor_load(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    write_file(driver, "settings.json",
               "\xef\xbb\xbf{\r\n\"Version\": 1,\r\n\"name\": \" Edited \"}\r\n\r\n");
    driver_restart(driver, "");
    assert_string_equal(driver_app(driver)->preferences.name, "Edited");
    driver_close(driver);
}

static void copy_fixture(Driver *driver, const char *name) {
    char path[MAX_PATH_BYTES];
    FileContents contents;
    assert_int_equal(file_join(path, FIXTURES "/player-v1", name), 0);
    assert_int_equal(file_read(path, MAX_STORED_BYTES, &contents), 0);
    write_file(driver, name, (char *)contents.bytes);
    free(contents.bytes);
}

static void files_of_the_first_release_load(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    Store *store = &driver_app(driver)->store;
    copy_fixture(driver, "settings.json");
    copy_fixture(driver, "run.json");
    copy_fixture(driver, "servers.json");

    Preferences preferences = preferences_load(store);
    assert_string_equal(preferences.name, "Ωμέγα");
    assert_float_equal(preferences.mouse_sensitivity, 1.5, 0);
    assert_int_equal(preferences.bindings.of[ACTION_LEFT].keys[0], SDL_SCANCODE_J);
    assert_int_equal(preferences.bindings.of[ACTION_LEFT].button,
                     SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    SavedRuns runs;
    saved_runs_load(store, &runs);
    assert_int_equal(runs.count, 1);
    RoomRequest run = runs.list[0];
    assert_memory_equal(&run.checkpoint, (&(Checkpoint){.level = 3, .lives = 4, .score = 5600}),
                        sizeof(Checkpoint));
    assert_int_equal(run.settings.seats, 2);
    KnownServers servers;
    servers_load(store, &servers);
    assert_string_equal(servers_find(&servers, "[2001:db8::1]:19760")->name, "Example");
    driver_close(driver);
}

static void a_damaged_run_is_set_aside(void **state) {
    (void)state;
    static const char *const DAMAGE[] = {
        "{\"version\": 1, \"run\": \"0123\"}",
        "{\"version\": 1, \"run\": \"0123456789abcdef0\"}",
        "{\"version\": 1, \"run\": \"0123456789abcdeg\"}",
        "{\"version\": 1, \"earlier\": [7]}",
    };
    Driver *driver = driver_open("");
    for (size_t i = 0; i < SDL_arraysize(DAMAGE); i++) {
        write_file(driver, "run.json", DAMAGE[i]);
        SavedRuns runs;
        saved_runs_load(&driver_app(driver)->store, &runs);
        assert_int_equal(runs.count, 0);
        char name[64];
        snprintf(name, sizeof name, "run.json.damaged-%zu", i + 1);
        expect_file(driver, name, DAMAGE[i]);
    }
    driver_close(driver);
}

static void reached_levels_and_a_teams_run_outlast_a_restart(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    Store *store = &driver_app(driver)->store;
    reached_note(store, "Voyage", 5);
    reached_note(store, "Other", 2);
    reached_note(store, "Voyage", 3);
    RoomRequest run = solo_room_request(MODE_COOP);
    run.settings.first_level = 3;
    run.checkpoint = (Checkpoint){4, 2, 100, {{7}}, .others_score = 50, .team_size = 2};
    saved_run_save(store, &run, &(Checkpoint){0});
    driver_restart(driver, "");

    store = &driver_app(driver)->store;
    assert_int_equal(reached_levels(store, "voyage"), 5);
    assert_int_equal(reached_levels(store, "Other"), 2);
    assert_int_equal(reached_levels(store, "Unplayed"), 1);
    SavedRuns runs;
    saved_runs_load(store, &runs);
    assert_memory_equal(&runs.list[0].checkpoint, &run.checkpoint, sizeof run.checkpoint);
    assert_int_equal(runs.list[0].settings.first_level, 3);
    driver_close(driver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_and_the_key_outlast_a_restart),
        cmocka_unit_test(damaged_settings_are_reported_and_set_aside),
        cmocka_unit_test(a_damaged_key_is_set_aside_too),
        cmocka_unit_test(settings_from_a_text_editor_load),
        cmocka_unit_test(files_of_the_first_release_load),
        cmocka_unit_test(a_damaged_run_is_set_aside),
        cmocka_unit_test(reached_levels_and_a_teams_run_outlast_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
