// Every screen, worked with one device at a time.
#include "client/app/program.h"
#include "client/ui/frame.h"
#include "tests/desktop/town.h"

#include <string.h>

static void look_at(Driver *driver, Hand hand, const char *button, const char *title) {
    driver_choose(driver, hand, button);
    driver_await_title(driver, title);
}

static void open_match_menu(Driver *driver, Hand hand) {
    if (hand == BY_MOUSE) {
        driver_right_click_at(driver, (Point){400, 400});
    } else if (hand == BY_KEYBOARD) {
        driver_key(driver, SDL_SCANCODE_ESCAPE);
    } else {
        driver_button(driver, SDL_CONTROLLER_BUTTON_START);
    }
}

static void tour_settings(Driver *driver, Hand hand) {
    const Preferences *preferences = &driver_app(driver)->preferences;
    look_at(driver, hand, "Settings", "Settings");
    driver_choose(driver, hand, "Reduced motion");
    assert_true(preferences->reduced_motion);
    driver_portray(driver, "settings");
    look_at(driver, hand, "Keys and buttons", "Keys and buttons");
    driver_choose(driver, hand, hand == BY_GAMEPAD ? "Chat: KEY" : "Chat: GAMEPAD");
    driver_portray(driver, "controls");
    driver_choose(driver, hand, "Clear");
    const Binding *chat = &preferences->bindings.of[ACTION_CHAT];
    assert_true(chat->keys[0] == SDL_SCANCODE_UNKNOWN ||
                chat->button == SDL_CONTROLLER_BUTTON_INVALID);
    driver_back(driver, hand);
    driver_back(driver, hand);
}

static void tour_solo(Driver *driver, Hand hand) {
    const App *app = driver_app(driver);
    look_at(driver, hand, "Custom game", "Custom game");
    driver_choose(driver, hand, "Duel");
    driver_choose(driver, hand, "Teams");
    DRIVER_AWAIT(driver, strcmp(session_state(app->session)->preview.set, "Arenas") == 0);
    driver_portray(driver, "custom");
    look_at(driver, hand, "Start", "Match - Duel, score");
    assert_int_equal(session_state(app->session)->room.settings.seats, 4);
    open_match_menu(driver, hand);
    look_at(driver, hand, "Leave", "Custom game");
    driver_back(driver, hand);
    assert_null(app->session);
    driver_portray(driver, "home");
}

static void tour_room(Driver *driver, Hand hand, Town *town) {
    const ClientState *state = session_state(driver_app(driver)->session);
    look_at(driver, hand, "New room", "New room");
    driver_choose(driver, hand, "Private: only by invite");
    driver_await(driver, driver_has_widget, "Level sets");
    driver_portray(driver, "new-room");
    look_at(driver, hand, "Create", "Room - ");
    assert_true(state->room.settings.is_private);
    driver_choose(driver, hand, "Seat 3");
    DRIVER_AWAIT(driver, state->seat == 2);
    driver_choose(driver, hand, "Change game");
    driver_choose(driver, hand, "Difficulty");
    driver_choose(driver, hand, "Apply");
    DRIVER_AWAIT(driver, state->room.settings.difficulty == DIFFICULTY_HARD);

    driver_choose(driver, hand, "Copy invite");
    char *copied = SDL_GetClipboardText();
    Invite invite;
    assert_null(invite_parse(copied, &invite));
    SDL_free(copied);
    RoomRequest room_request = {.kind = REQUEST_JOIN};
    memcpy(room_request.code, invite.room, sizeof room_request.code);
    Client *neighbour = town_add_neighbour(town, "Guest", room_request);
    client_set_ready(neighbour, true);
    look_at(driver, hand, "Ready", "Match - Co-op, score");
    open_match_menu(driver, hand);
    look_at(driver, hand, "Just watch", "watching");
    open_match_menu(driver, hand);
    look_at(driver, hand, "People", "People");
    driver_back(driver, hand);
    look_at(driver, hand, "Leave", "Rooms");
}

static void tour_server(Driver *driver, Hand hand) {
    Town town;
    town_open(&town, driver, town_config(1));
    SDL_SetClipboardText(town.address);
    look_at(driver, hand, "Join", "Join");
    driver_choose(driver, hand, "Paste");
    look_at(driver, hand, "Join", "Rooms - Test town");
    look_at(driver, hand, "High scores", "High scores");
    driver_choose(driver, hand, "Duel");
    driver_back(driver, hand);
    tour_room(driver, hand, &town);
    driver_back(driver, hand);
    driver_await(driver, driver_has_widget, "Recent servers");
    driver_portray(driver, "join");
    driver_back(driver, hand);
    town_close(&town);
}

static void tour(Hand hand) {
    Driver *driver = driver_open("");
    if (hand == BY_GAMEPAD) {
        driver_plug(driver, true);
    }
    tour_settings(driver, hand);
    tour_solo(driver, hand);
    tour_server(driver, hand);
    const char *const others[] = {"High scores", "Replays", "Bounce lab"};
    for (size_t i = 0; i < SDL_arraysize(others); i++) {
        look_at(driver, hand, others[i], others[i]);
        driver_back(driver, hand);
        assert_true(driver_has_title(driver, "Home"));
    }
    driver_close(driver);
}

static void the_mouse_alone_is_enough(void **state) {
    (void)state;
    tour(BY_MOUSE);
}

static void the_keyboard_alone_is_enough(void **state) {
    (void)state;
    tour(BY_KEYBOARD);
}

static void a_gamepad_alone_is_enough(void **state) {
    (void)state;
    tour(BY_GAMEPAD);
}

static void arrows_and_a_gamepad_that_comes_and_goes_move_the_focus(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    const Ui *ui = driver_app(driver)->ui;
    assert_string_equal(ui_focused_label(ui), "Play");
    driver_key(driver, SDL_SCANCODE_DOWN);
    assert_string_equal(ui_focused_label(ui), "Short run");
    driver_key(driver, SDL_SCANCODE_DOWN);
    driver_plug(driver, true);
    assert_true(driver_says(driver, "Gamepad connected"));
    driver_button(driver, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    assert_string_equal(ui_focused_label(ui), "Party");
    driver_stick(driver, 1);
    assert_string_equal(ui_focused_label(ui), "Join");
    driver_plug(driver, false);
    assert_true(driver_says(driver, "Gamepad disconnected"));
    driver_plug(driver, true);
    driver_button(driver, SDL_CONTROLLER_BUTTON_DPAD_UP);
    assert_string_equal(ui_focused_label(ui), "Custom game");
    driver_close(driver);
}

static int frames_drawn(App *app, int frames) {
    int drawn = 0;
    while (frames-- > 0) {
        drawn += app_frame(app, app->now + SECONDS(1) / 60).drew;
    }
    return drawn;
}

static void a_menu_left_alone_and_a_minimised_window_draw_nothing(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    App *app = driver_app(driver);
    assert_int_equal(frames_drawn(app, 10), 10);
    app->now += SECONDS(10);
    driver_frames(driver, 120);
    assert_int_equal(frames_drawn(app, 120), 0);

    look_at(driver, BY_KEYBOARD, "Join", "Join");
    driver_frames(driver, 60);
    assert_int_equal(frames_drawn(app, 120), 0);
    driver_back(driver, BY_KEYBOARD);
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_MINIMIZED}});
    assert_int_equal(frames_drawn(app, 120), 0);
    driver_close(driver);
}

static void a_text_box_edits_whole_characters(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    const Preferences *preferences = &driver_app(driver)->preferences;
    driver_click(driver, "Settings");
    driver_click(driver, "Name");
    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_A);
    driver_type(driver, "Ωμέγα猫");
    driver_key(driver, SDL_SCANCODE_LEFT);
    driver_key(driver, SDL_SCANCODE_BACKSPACE);
    assert_string_equal(preferences->name, "Ωμέγ猫");
    SDL_SetClipboardText("far more than the forty-eight bytes that fit in a player's name");
    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_V);
    assert_true(driver_says(driver, "too long"));
    assert_string_equal(preferences->name, "Ωμέγ猫");
    driver_close(driver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mouse_alone_is_enough),
        cmocka_unit_test(the_keyboard_alone_is_enough),
        cmocka_unit_test(a_gamepad_alone_is_enough),
        cmocka_unit_test(arrows_and_a_gamepad_that_comes_and_goes_move_the_focus),
        cmocka_unit_test(a_menu_left_alone_and_a_minimised_window_draw_nothing),
        cmocka_unit_test(a_text_box_edits_whole_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
