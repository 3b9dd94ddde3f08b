// Drawing in the level editor with each device, and playing what was drawn.
#include "client/app/recorder.h"
#include "client/screens/editor/palette.h"
#include "common/game/bricks.h"
#include "common/game/extras.h"
#include "tests/desktop/editing.h"
#include "tests/desktop/layout_check.h"
#include "tests/desktop/town.h"

#include <stdlib.h>
#include <string.h>

#define EMPTY ".............."

static Driver *open_editor(void) {
    Driver *driver = driver_open("");
    driver_click(driver, "Level editor");
    driver_frames(driver, 20);
    return driver;
}

static void keys(Driver *driver, SDL_Keymod modifiers, SDL_Scancode key, int times) {
    for (int i = 0; i < times; i++) {
        driver_chord(driver, modifiers, key);
    }
}

static void a_mouse_works_every_tool(void **state) {
    (void)state;
    Driver *driver = open_editor();
    drag_cells(driver, (Cell){0, 0}, (Cell){5, 0});
    driver_right_click_at(driver, cell_point(driver, 2, 0));
    assert_string_equal(brick_row(driver, 0), "dd.ddd........");

    driver_click(driver, "Steel");
    driver_click(driver, "Box");
    drag_cells(driver, (Cell){4, 5}, (Cell){1, 2});
    driver_click(driver, "Bomb");
    driver_click(driver, "Fill");
    driver_click_at(driver, cell_point(driver, 2, 3));
    driver_click(driver, "Extras");
    driver_click(driver, "Gun");
    driver_click(driver, "Line");
    drag_cells(driver, (Cell){0, 3}, (Cell){13, 3});
    assert_string_equal(brick_row(driver, 3), ".E**E.........");
    assert_string_equal(extra_row(driver, 3), "..pp..........");

    driver_click(driver, "Select");
    drag_cells(driver, (Cell){1, 2}, (Cell){3, 5});
    drag_cells(driver, (Cell){2, 3}, (Cell){9, 3});
    driver_click(driver, "Flip across");
    assert_string_equal(brick_row(driver, 3), "....E...**E...");
    assert_string_equal(extra_row(driver, 3), "........pp....");
    driver_portray(driver, "editor");
    driver_click(driver, "Undo");
    driver_click(driver, "Undo");
    assert_string_equal(brick_row(driver, 3), ".E**E.........");
    driver_click(driver, "Redo");
    assert_string_equal(brick_row(driver, 3), "....E...E**...");

    driver_click(driver, "Bricks");
    driver_click(driver, "Pick");
    driver_click_at(driver, cell_point(driver, 0, 0));
    driver_click(driver, "Mirror");
    driver_click_at(driver, cell_point(driver, 1, 9));
    assert_string_equal(brick_row(driver, 9), ".d..........d.");
    driver_close(driver);
}

static void keys_alone_draw_and_arrange_levels(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    driver_choose(driver, BY_KEYBOARD, "Level editor");
    keys(driver, KMOD_NONE, SDL_SCANCODE_UP, 7);
    keys(driver, KMOD_LSHIFT, SDL_SCANCODE_RIGHT, 2);
    assert_string_equal(brick_row(driver, 0), "......ddd.....");
    driver_key(driver, SDL_SCANCODE_PERIOD);
    driver_key(driver, SDL_SCANCODE_L);
    driver_key(driver, SDL_SCANCODE_SPACE);
    keys(driver, KMOD_NONE, SDL_SCANCODE_RIGHT, 3);
    driver_key(driver, SDL_SCANCODE_ESCAPE); // takes the line back, and no more
    assert_string_equal(brick_row(driver, 0), "......ddd.....");
    driver_key(driver, SDL_SCANCODE_SPACE);
    driver_key(driver, SDL_SCANCODE_RIGHT);
    driver_key(driver, SDL_SCANCODE_SPACE);
    assert_string_equal(brick_row(driver, 0), "......ddd..ee.");

    driver_key(driver, SDL_SCANCODE_S);
    driver_key(driver, SDL_SCANCODE_SPACE);
    driver_key(driver, SDL_SCANCODE_LEFT);
    driver_key(driver, SDL_SCANCODE_SPACE);
    keys(driver, KMOD_LSHIFT, SDL_SCANCODE_LEFT, 7);
    assert_string_equal(brick_row(driver, 0), "....eeddd.....");

    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_X);
    driver_key(driver, SDL_SCANCODE_N);
    driver_chord(driver, KMOD_LGUI, SDL_SCANCODE_V);
    driver_key(driver, SDL_SCANCODE_R);
    driver_type(driver, "Zwölf");
    driver_key(driver, SDL_SCANCODE_RETURN);
    driver_chord(driver, KMOD_LSHIFT, SDL_SCANCODE_PAGEUP);
    const Document *document = editor_of(driver)->file.document;
    assert_string_equal(document_level(document, 0)->title, "Zwölf");
    assert_string_equal(document_level(document, 0)->bricks[0], "....ee........");
    assert_string_equal(document_level(document, 1)->bricks[0], "......ddd.....");

    keys(driver, KMOD_LCTRL, SDL_SCANCODE_Z, 20);
    assert_int_equal(document_count(document), 1);
    assert_string_equal(brick_row(driver, 0), EMPTY);
    assert_false(driver_has_title(driver, "not saved"));
    keys(driver, KMOD_LCTRL | KMOD_LSHIFT, SDL_SCANCODE_Z, 20);
    assert_string_equal(document_level(document, 0)->title, "Zwölf");
    driver_key(driver, SDL_SCANCODE_K);
    driver_portray(driver, "editor-keys");
    driver_close(driver);
}

static void a_finger_draws_at_once_or_aims_first(void **state) {
    (void)state;
    Driver *driver = open_editor();
    driver_resize(driver, 360, 640);
    driver_swipe(driver, cell_point(driver, 0, 2), cell_point(driver, 0, 9)); // it must not scroll
    assert_string_equal(brick_row(driver, 2), "d.............");
    assert_string_equal(brick_row(driver, 9), "d.............");

    driver_finger(driver, SDL_FINGERDOWN, 0, cell_point(driver, 4, 12));
    driver_frames(driver, 30);
    driver_finger(driver, SDL_FINGERMOTION, 0, cell_point(driver, 8, 12));
    assert_string_equal(brick_row(driver, 12), EMPTY);
    driver_finger(driver, SDL_FINGERUP, 0, cell_point(driver, 8, 12));
    assert_string_equal(brick_row(driver, 12), "......d.......");

    driver_choose(driver, BY_TOUCH, "Palette");
    driver_choose(driver, BY_TOUCH, "Tough, 3 hits");
    driver_choose(driver, BY_TOUCH, "Done");
    driver_choose(driver, BY_TOUCH, "Solid box");
    driver_tap_at(driver, cell_point(driver, 3, 0));
    driver_tap_at(driver, cell_point(driver, 6, 1));
    assert_string_equal(brick_row(driver, 1), "...cccc.......");
    driver_choose(driver, BY_TOUCH, "Levels");
    driver_choose(driver, BY_TOUCH, "Duplicate level");
    assert_int_equal(document_count(editor_of(driver)->file.document), 2);
    driver_close(driver);
}

static void every_brick_and_extra_has_a_button_with_a_name_of_its_own(void **state) {
    (void)state;
    Driver *driver = open_editor();
    int count = 0;
    for (GridLayer layer = 0; layer < GRID_LAYER_COUNT; layer++) {
        driver_click(driver, layer == GRID_BRICKS ? "Bricks" : "Extras");
        for (int code = 1; code < 128; code++) {
            if (layer == GRID_BRICKS ? brick_kind(code)->traits & BRICK_IN_FILES
                                     : extra_is_in_files(code)) {
                char name[BRUSH_NAME_SIZE];
                brush_name((Brush){layer, (char)code}, name);
                driver_click(driver, name);
                assert_int_equal(editor_of(driver)->tools.codes[layer], code);
                count++;
            }
        }
    }
    assert_true(count >= 26 + 29);
    driver_close(driver);
}

static int faults_after(Driver *driver, const char *button, const char *name) {
    driver_choose(driver, BY_TOUCH, button);
    return layout_faults(driver, name);
}

static void every_screen_suits_a_phone(void **state) {
    (void)state;
    Driver *driver = open_editor();
    driver_resize(driver, 360, 640);
    driver_choose(driver, BY_TOUCH, "Levels");
    driver_choose(driver, BY_TOUCH, "Copy installed level");
    driver_choose(driver, BY_TOUCH, "Search level sets");
    driver_type(driver, "voyage");
    int faults = layout_faults(driver, "editor-library");
    driver_tap_at(driver, rect_center(driver_widget(driver, "Levels")));
    assert_int_equal(document_count(editor_of(driver)->file.document), 1);
    assert_true(level_has_breakable_brick(&editor_of(driver)->tools.level));
    faults += faults_after(driver, "Duplicate level", "editor-levels");
    faults += faults_after(driver, "Name level", "editor-details");
    driver_choose(driver, BY_TOUCH, "Cancel");
    faults += faults_after(driver, "Back", "editor");
    faults += faults_after(driver, "Palette", "editor-palette");
    driver_choose(driver, BY_TOUCH, "Done");
    faults += faults_after(driver, "With friends", "editor-friends");
    driver_choose(driver, BY_TOUCH, "Cancel");
    faults += faults_after(driver, "Menu", "editor-menu");
    faults += faults_after(driver, "Save as", "editor-save");
    driver_back(driver, BY_TOUCH);
    faults += faults_after(driver, "Back", "editor-unsaved");
    assert_int_equal(faults, 0);
    driver_close(driver);
}

static void a_bot_tries_the_level_over_many_frames(void **state) {
    (void)state;
    Driver *driver = open_editor();
    driver_key(driver, SDL_SCANCODE_T);
    assert_true(driver_says(driver, "Draw a brick"));
    drag_cells(driver, (Cell){0, 8}, (Cell){13, 8});
    driver_key(driver, SDL_SCANCODE_T);
    const Editor *editor = editor_of(driver);
    assert_true(editor->has_trial && trial_progress(&editor->trial) < 1);
    for (int frames = 0; !trial_is_over(&editor->trial); frames++) {
        assert_true(frames < 1200);
        driver_frames(driver, 1);
    }
    assert_int_equal(editor->trial.totals.bricks_broken, LEVEL_COLS);
    driver_portray(driver, "editor-trial");
    driver_click_at(driver, cell_point(driver, 0, 0));
    assert_false(editor->has_trial);
    driver_close(driver);
}

// How many bricks of this kind a client sees in play.
static int bricks_seen(const Client *client, int code) {
    const View *view = client_view(client);
    int count = 0;
    for (int cell = 0; view && cell < SCENE_CELLS; cell++) {
        count += view->scene.cells[cell] == code;
    }
    return count;
}

static void one_key_plays_the_level_and_one_comes_back(void **state) {
    (void)state;
    Driver *driver = open_editor();
    App *app = driver_app(driver);
    driver_key(driver, SDL_SCANCODE_N);
    drag_cells(driver, (Cell){2, 4}, (Cell){6, 4});
    driver_key(driver, SDL_SCANCODE_P);
    driver_await_title(driver, "Match");
    DRIVER_AWAIT(driver, bricks_seen(session_client(app->session), 'd') == 5);
    driver_key(driver, SDL_SCANCODE_ESCAPE);
    assert_true(driver_has_title(driver, "Level editor"));
    assert_null(app->session);
    assert_int_equal(recent_matches(app, &(RecentMatch){0}, 1), 0);
    assert_int_equal(editor_of(driver)->index, 1);
    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_Z);
    assert_string_equal(brick_row(driver, 4), EMPTY);

    driver_click(driver, "Menu");
    driver_click(driver, "New duel set");
    driver_click(driver, "Discard");
    driver_click_at(driver, cell_point(driver, 1, 1));
    assert_string_equal(brick_row(driver, 16), "............d.");
    driver_portray(driver, "editor-duel");
    driver_key(driver, SDL_SCANCODE_P);
    driver_await_title(driver, "Match");
    DRIVER_AWAIT(driver, bricks_seen(session_client(app->session), 'd') == 2);
    assert_int_equal(session_state(app->session)->room.settings.mode, MODE_DUEL);
    driver_key(driver, SDL_SCANCODE_ESCAPE);

    driver_click(driver, "Menu");
    driver_click(driver, "New co-op set");
    driver_click(driver, "Discard");
    driver_click(driver, "Bomb");
    drag_cells(driver, (Cell){0, 17}, (Cell){13, 17}); // the first serve clears it
    driver_key(driver, SDL_SCANCODE_P);
    for (int frames = 0; !driver_says(driver, "Level cleared"); frames++) {
        assert_true(frames < 60 * TICK_RATE);
        driver_frames(driver, 1);
    }
    assert_true(driver_has_title(driver, "Level editor"));
    driver_close(driver);
}

static void a_gamepad_gets_in_draws_plays_and_gets_out(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    driver_plug(driver, true);
    driver_choose(driver, BY_GAMEPAD, "Level editor");
    driver_button(driver, SDL_CONTROLLER_BUTTON_DPAD_UP);
    driver_button(driver, SDL_CONTROLLER_BUTTON_A);
    assert_true(level_has_breakable_brick(&editor_of(driver)->tools.level));
    driver_choose(driver, BY_GAMEPAD, "Play");
    driver_await_title(driver, "Match");
    driver_button(driver, SDL_CONTROLLER_BUTTON_START);
    driver_choose(driver, BY_GAMEPAD, "Leave");
    driver_await_title(driver, "Level editor");
    driver_back(driver, BY_GAMEPAD);
    driver_choose(driver, BY_GAMEPAD, "Discard");
    assert_true(driver_has_title(driver, "Home"));
    driver_close(driver);
}

static void a_drawn_level_is_played_with_a_friend_changed_saved_and_opened(void **state) {
    (void)state;
    Driver *driver = open_editor();
    App *app = driver_app(driver);
    Town town;
    town_open_process(&town, driver);
    driver_click(driver, "Plain purple");
    drag_cells(driver, (Cell){0, 3}, (Cell){13, 3});
    driver_click(driver, "With friends");
    driver_click(driver, "A server's address");
    driver_type(driver, town.address);
    driver_click(driver, "Use server");
    driver_await(driver, driver_has_widget, "Edit levels");
    assert_int_equal(session_kind(app->session), SERVER_REMOTE);

    RoomRequest join = {.kind = REQUEST_JOIN};
    SDL_strlcpy(join.code, session_state(app->session)->room.code, sizeof join.code);
    Client *friend = town_add_neighbour(&town, "Friend", join);
    int32_t friend_id = client_state(friend)->welcome.id;
    assert_int_equal(layout_faults(driver, "editor-room"), 0);
    driver_resize(driver, 960, 720);
    client_set_ready(friend, true);
    driver_choose(driver, BY_MOUSE, "Ready");
    DRIVER_AWAIT(driver, bricks_seen(friend, 'i') >= LEVEL_COLS);
    assert_int_equal(bricks_seen(friend, BRICK_BOMB), 0);

    driver_await_title(driver, "Match");
    driver_key(driver, SDL_SCANCODE_ESCAPE);
    driver_choose(driver, BY_MOUSE, "Edit levels");
    client_end_match(session_client(app->session));
    DRIVER_AWAIT(driver, session_state(app->session)->room.stage != ROOM_PLAYING);
    driver_frames(driver, 20);
    assert_true(driver_has_title(driver, "Level editor"));
    driver_click(driver, "Bomb");
    drag_cells(driver, (Cell){6, 1}, (Cell){7, 1});
    driver_key(driver, SDL_SCANCODE_P);
    DRIVER_AWAIT(driver, bricks_seen(friend, BRICK_BOMB) >= 2);
    assert_int_equal(client_state(friend)->welcome.id, friend_id);
    assert_false(close_window(driver));
    driver_click(driver, "Cancel");
    driver_back(driver, BY_MOUSE);

    driver_await_title(driver, "Match");
    driver_key(driver, SDL_SCANCODE_ESCAPE);
    driver_choose(driver, BY_MOUSE, "Leave");
    driver_await_title(driver, "Level editor");
    town_close(&town);
    driver_click(driver, "Save");
    driver_type(driver, "Ours");
    driver_key(driver, SDL_SCANCODE_RETURN);
    assert_true(driver_says(driver, "Saved Ours"));

    driver_restart(driver, "");
    driver_click(driver, "Level editor");
    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_O);
    driver_type(driver, "Ours");
    driver_key(driver, SDL_SCANCODE_RETURN);
    assert_true(driver_has_title(driver, "Level editor - Ours - "));
    assert_string_equal(brick_row(driver, 1), "......**......");
    assert_string_equal(brick_row(driver, 3), "iiiiiiiiiiiiii");
    driver_close(driver);
}

static void a_room_made_from_a_file_opens_its_set_and_keeps_the_changes(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    Town town;
    town_open(&town, driver, town_config(1));
    char flags[1024];
    SDL_snprintf(flags, sizeof flags, "%s --create-room --set-file " FIXTURES "/levels/Sample",
                 town.address);
    driver_restart(driver, flags);
    driver_choose(driver, BY_MOUSE, "Edit levels");
    driver_frames(driver, 20);
    drag_cells(driver, (Cell){0, 17}, (Cell){1, 17});
    driver_back(driver, BY_MOUSE);
    driver_await(driver, driver_has_widget, "Edit levels");
    driver_back(driver, BY_MOUSE);
    driver_await_title(driver, "Rooms");
    driver_back(driver, BY_MOUSE);
    driver_await_title(driver, "Level editor - Sample (not saved)");
    assert_null(driver_app(driver)->session);
    assert_string_equal(brick_row(driver, 17), "dd............");
    town_close(&town);
    driver_close(driver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mouse_works_every_tool),
        cmocka_unit_test(keys_alone_draw_and_arrange_levels),
        cmocka_unit_test(a_finger_draws_at_once_or_aims_first),
        cmocka_unit_test(every_brick_and_extra_has_a_button_with_a_name_of_its_own),
        cmocka_unit_test(every_screen_suits_a_phone),
        cmocka_unit_test(a_bot_tries_the_level_over_many_frames),
        cmocka_unit_test(one_key_plays_the_level_and_one_comes_back),
        cmocka_unit_test(a_gamepad_gets_in_draws_plays_and_gets_out),
        cmocka_unit_test(a_drawn_level_is_played_with_a_friend_changed_saved_and_opened),
        cmocka_unit_test(a_room_made_from_a_file_opens_its_set_and_keeps_the_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
