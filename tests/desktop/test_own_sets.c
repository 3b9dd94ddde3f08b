// A player's own level sets in the desktop program: files, the picker, rooms and saved copies.
#include "client/core/own_sets.h"
#include "client/desktop/command_line.h"
#include "client/profile/level_folder.h"
#include "client/profile/reached.h"
#include "client/screens/own_set_play.h"
#include "tests/desktop/layout_check.h"
#include "tests/desktop/town.h"
#include "tests/support/set_text.h"

#include <stdio.h>
#include <string.h>

#define SAMPLE FIXTURES "/levels/Sample"
#define REPLAY FIXTURES "/duel-v1.replay"

static const RoomState *room_of(Driver *driver) {
    static const RoomState NONE;
    const Session *session = driver_app(driver)->session;
    const ClientState *state = session ? session_state(session) : NULL;
    return state && state->in_room ? &state->room : &NONE;
}

static void await_level(Driver *driver, const char *title) {
    DRIVER_AWAIT(driver, strcmp(room_of(driver)->level_title, title) == 0);
    driver_frames(driver, 2);
}

// In the level folder. The path lasts until the next call.
static const char *write_file(Driver *driver, const char *name, const void *text, size_t size) {
    static char path[MAX_PATH_BYTES];
    level_folder_path(&driver_app(driver)->store, name, path);
    assert_int_equal(platform_save(path, text, size), PLATFORM_OK);
    return path;
}

static const char *write_set(Driver *driver, const char *name, const char *title) {
    OwnSet *set = make_own_set(name, MODE_COOP, title, 3);
    const char *path = write_file(driver, name, set->text, set->size);
    own_set_release(set);
    return path;
}

static void drop(Driver *driver, const char *path) {
    driver_event(driver, (SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup(path)}});
} // NOLINT(clang-analyzer-unix.Malloc): whoever takes the event frees the path

static void search(Driver *driver, const char *text) {
    driver_click(driver, "Search level sets");
    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_A);
    uint32_t answers = session_state(driver_app(driver)->session)->sets_received;
    driver_type(driver, text);
    DRIVER_AWAIT(driver, session_state(driver_app(driver)->session)->sets_received > answers);
    driver_frames(driver, 2);
}

static Launch parse(const char *operand) {
    Launch launch;
    assert_int_equal(launch_parse(&launch, 2, (char *[]){"breakout", (char *)operand, NULL}),
                     OPTIONS_PROCEED);
    return launch;
}

static void an_operand_is_a_set_a_replay_or_an_address(void **state) {
    (void)state;
    assert_string_equal(parse(SAMPLE).set_file, SAMPLE);
    assert_string_equal(parse(REPLAY).replay, REPLAY);
    assert_int_equal(uv_chdir(FIXTURES), 0);
    assert_true(parse("levels").has_server);         // a folder
    assert_true(parse("example-v1.key").has_server); // a file of another kind
    assert_false(parse("duel-v1.replay").has_server);
}

static void a_file_plays_alone_and_leaves_no_trace(void **state) {
    (void)state;
    Driver *driver = driver_open(SAMPLE);
    await_level(driver, "Café wall");
    assert_int_equal(room_of(driver)->stage, ROOM_PLAYING);
    drop(driver, write_set(driver, "Voyage", "Mine"));
    await_level(driver, "Mine 1");
    drop(driver, write_file(driver, "Faulty", "Level:\n", 7));
    assert_true(driver_says(driver, "Faulty cannot be played: line 1: the file ends"));
    drop(driver, FIXTURES "/example-v1.key");
    assert_true(driver_says(driver, "not a replay or a level set"));
    DRIVER_AWAIT(driver, client_view(session_client(driver_app(driver)->session)));
    driver_frames(driver, 5);
    assert_int_equal(reached_levels(&driver_app(driver)->store, "Voyage (own)"),
                     reached_levels(&driver_app(driver)->store, "Never played"));

    driver_restart(driver, "");
    char path[MAX_PATH_BYTES];
    assert_int_equal(file_join(path, driver_app(driver)->store.folder, "run.json"), 0);
    assert_false(file_exists(path));
    drop(driver, write_set(driver, "N_Pit", "Arena"));
    DRIVER_AWAIT(driver, room_of(driver)->settings.mode == MODE_DUEL);
    driver_restart(driver, "");
    drop(driver, REPLAY);
    assert_ptr_equal(app_screen(driver_app(driver)), &REPLAY_SCREEN);
    driver_close(driver);
}

static void open_new_room_form(Driver *driver, Town *town) {
    town_open(town, driver, town_config(1));
    driver_click(driver, "Join");
    driver_type(driver, town->address);
    driver_key(driver, SDL_SCANCODE_RETURN);
    driver_await(driver, driver_has_widget, "New room");
    driver_click(driver, "New room");
    DRIVER_AWAIT(driver, session_state(driver_app(driver)->session)->preview.level_count > 0);
}

static void the_picker_brings_a_set_to_any_server(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    write_set(driver, "Mine", "First");
    write_file(driver, "Faulty", "Level:\n", 7);
    Town town;
    open_new_room_form(driver, &town);
    search(driver, "Faulty");
    driver_portray(driver, "own-fault");
    search(driver, "Mine");
    driver_await(driver, driver_has_widget, "Create");
    driver_click(driver, "Create");
    await_level(driver, "First 1");

    write_set(driver, "Mine", "Second");
    driver_click(driver, "Change game");
    search(driver, "Min");
    driver_click(driver, "Level sets");
    driver_key(driver, SDL_SCANCODE_DOWN);
    driver_click(driver, "Apply");
    await_level(driver, "Second 1");
    DRIVER_AWAIT(driver, strcmp(session_state(driver_app(driver)->session)->preview.level.title,
                                "Second 1") == 0);
    drop(driver, SAMPLE);
    await_level(driver, "Café wall");
    assert_int_equal(room_of(driver)->stage, ROOM_WAITING);
    driver_click(driver, "Change game");
    driver_await(driver, driver_has_widget, "→");
    assert_int_equal(layout_faults(driver, "own-picker"), 0);
    town_close(&town);
    driver_close(driver);
}

static void a_party_opens_with_an_own_set(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    write_set(driver, "Mine", "First");
    Town town;
    open_new_room_form(driver, &town);
    driver_click(driver, "Party");
    driver_click(driver, "Choose the opening bricks");
    search(driver, "Mine");
    assert_int_equal(layout_faults(driver, "own-party"), 0);
    driver_click(driver, "Create");
    DRIVER_AWAIT(driver, strstr(room_of(driver)->level_title, "First"));
    assert_int_equal(room_of(driver)->settings.mode, MODE_PARTY);

    drop(driver, write_set(driver, "Other", "Second"));
    DRIVER_AWAIT(driver, strstr(room_of(driver)->level_title, "Second"));
    assert_int_equal(room_of(driver)->settings.mode, MODE_PARTY);
    town_close(&town);
    driver_close(driver);
}

static void an_upload_can_be_cancelled_in_a_room_and_in_a_match(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    Town town;
    open_new_room_form(driver, &town);
    driver_click(driver, "Create");
    driver_await(driver, driver_has_widget, "Change game");
    Client *client = session_client(driver_app(driver)->session);
    OwnSet *set = make_own_set("Long", MODE_COOP, "Long", 1500); // over 10 s, at the server's rate
    drop(driver, write_file(driver, "Long", set->text, set->size));
    driver_await(driver, driver_has_widget, "Cancel");
    driver_portray(driver, "own-sending");
    driver_click(driver, "Cancel");
    assert_true(driver_says(driver, "was not sent"));

    client_start_match(client);
    DRIVER_AWAIT(driver, app_screen(driver_app(driver)) == &MATCH_SCREEN);
    play_own_set(driver_app(driver), set, PLAY_IN_THIS_ROOM, 0);
    driver_key(driver, SDL_SCANCODE_ESCAPE);
    driver_click(driver, "Cancel set");
    assert_int_equal(client_state(client)->upload.total, 0);
    assert_int_equal(room_of(driver)->settings.own_set, 0);
    own_set_release(set);
    town_close(&town);
    driver_close(driver);
}

static void a_guest_saves_a_copy_and_overwrites_nothing(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    write_file(driver, "___Mine", "mine", 4);
    Town town;
    town_open(&town, driver, town_config(1));
    Client *author = town_add_neighbour(&town, "Ann", (RoomRequest){0});
    OwnSet *set = make_own_set("../Mine", MODE_COOP, "Hers", 300);
    RoomRequest request = {REQUEST_CREATE, .settings = room_settings_default(MODE_COOP)};
    room_settings_use_own_set(&request.settings, set);
    client_bring_set(author, set);
    client_enter_room(author, &request);
    DRIVER_AWAIT(driver, client_state(author)->in_room);

    char link[INVITE_TEXT_SIZE + ROOM_CODE_SIZE + 16];
    snprintf(link, sizeof link, "breakout://%s/%s", town.address, client_state(author)->room.code);
    driver_click(driver, "Join");
    driver_type(driver, link);
    driver_key(driver, SDL_SCANCODE_RETURN);
    driver_await(driver, driver_has_widget, "Save a copy");
    driver_click(driver, "Save a copy");
    driver_frames(driver, 20);
    driver_portray(driver, "own-guest");
    driver_await(driver, driver_says, "as \"___Mine 2\"");
    assert_int_equal(layout_faults(driver, "own-copy"), 0);

    Store *store = &driver_app(driver)->store;
    char path[MAX_PATH_BYTES];
    level_folder_path(store, "___Mine 2", path);
    assert_int_equal(platform_remove(path), PLATFORM_OK);
    client_start_match(author);
    DRIVER_AWAIT(driver, app_screen(driver_app(driver)) == &MATCH_SCREEN);
    driver_key(driver, SDL_SCANCODE_ESCAPE);
    driver_click(driver, driver_has_widget(driver, "Save set") ? "Save set" : "Save a copy");
    DRIVER_AWAIT(driver, platform_exists(path));

    assert_int_equal(level_folder_add(store, set, path), PLATFORM_OK);
    assert_string_equal(strrchr(path, '/'), "/___Mine 2"); // which therefore has the same text
    level_folder_path(store, "___Mine", path);
    assert_int_equal(platform_peek(path, (uint8_t[8]){0}, 8), 4);
    own_set_release(set);
    town_close(&town);
    driver_close(driver);
}

static void a_saved_name_is_safe_and_gives_the_mode(void **state) {
    (void)state;
    static const struct {
        const char *name;
        Mode mode;
        const char *file;
    } CASES[] = {
        {"Café 2", MODE_COOP, "Café 2"},   {"C:\\a|b", MODE_COOP, "C__a_b"},
        {"run.bat", MODE_COOP, "run_bat"}, {"nul", MODE_COOP, "_nul"},
        {"Com1", MODE_COOP, "_Com1"},      {"Comet", MODE_COOP, "Comet"},
        {"Pit", MODE_DUEL, "N_Pit"},       {"N_Pit", MODE_DUEL, "N_Pit"},
        {"N.Run", MODE_COOP, "_N_Run"},    {" ", MODE_COOP, "Untitled"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        OwnSet *set = make_own_set(CASES[i].name, CASES[i].mode, "Level", 1);
        char file[FILE_NAME_SIZE];
        level_file_safe_name(set, 1, file);
        assert_string_equal(file, CASES[i].file);
        own_set_release(set);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_operand_is_a_set_a_replay_or_an_address),
        cmocka_unit_test(a_file_plays_alone_and_leaves_no_trace),
        cmocka_unit_test(the_picker_brings_a_set_to_any_server),
        cmocka_unit_test(a_party_opens_with_an_own_set),
        cmocka_unit_test(an_upload_can_be_cancelled_in_a_room_and_in_a_match),
        cmocka_unit_test(a_guest_saves_a_copy_and_overwrites_nothing),
        cmocka_unit_test(a_saved_name_is_safe_and_gives_the_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
