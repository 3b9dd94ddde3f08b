// The program on a phone: every screen at both sizes, worked by touch alone.
#include "client/screens/invitation.h"
#include "client/ui/frame.h"
#include "common/os/interfaces.h"
#include "tests/desktop/layout_check.h"
#include "tests/desktop/town.h"

#include <stdio.h>
#include <string.h>

typedef struct Phone {
    Driver *driver;
    App *app;
    int faults;
} Phone;

static int pick_up(void **state) {
    static Phone phone;
    Driver *driver = driver_open("");
    phone = (Phone){driver, driver_app(driver), 0};
    // A generated name differs from run to run. This is one of the longest.
    SDL_strlcpy(phone.app->preferences.name, "Curious Narwhal", NAME_SIZE);
    driver_resize(driver, 360, 640);
    *state = &phone;
    return 0;
}

static int put_down(void **state) {
    driver_close(((Phone *)*state)->driver);
    return 0;
}

static void tap(Phone *phone, const char *label) {
    driver_choose(phone->driver, BY_TOUCH, label);
}

static void check_screen(Phone *phone, const char *name) {
    phone->faults += layout_faults(phone->driver, name);
}

static void visit(Phone *phone, const char *button, const char *awaited, const char *name) {
    tap(phone, button);
    driver_await(phone->driver, driver_has_widget, awaited);
    check_screen(phone, name);
}

static void enter_text(Phone *phone, const char *field, const char *text) {
    tap(phone, field);
    ui_replace_text(phone->app->ui, text, true);
    driver_frames(phone->driver, 3);
}

static void the_offline_screens_fit(void **state) {
    Phone *phone = *state;
    check_screen(phone, "home");
    visit(phone, "Settings", "Volume", "settings");
    visit(phone, "Keys and buttons", "Reset all", "controls");
    tap(phone, "Back");
    tap(phone, "Back");
    visit(phone, "High scores", "Level sets", "scores");
    tap(phone, "Back");
    visit(phone, "Bounce lab", "Reset", "lab-paddle");
    visit(phone, "Sweep", "Next step", "lab-sweep");
    tap(phone, "Back");
    app_push(phone->app, &REPLAY_SCREEN, FIXTURES "/duel-v1.replay");
    visit(phone, "Pause", "Play", "replay");
    tap(phone, "Back");
    visit(phone, "Custom game", "Level sets", "custom-game");
    tap(phone, "Bot helpers");
    tap(phone, "Bot helpers");
    tap(phone, "Bot helpers");
    visit(phone, "Start", "Menu", "match-coop");
    visit(phone, "Menu", "Resume", "paused");
    tap(phone, "Leave");
    tap(phone, "Back");

    visit(phone, "Duel a bot", "Menu", "match-duel");
    driver_swipe(phone->driver, (Point){300, 560}, (Point){10, 560});
    for (int seconds = 0; !driver_has_title(phone->driver, "Results"); seconds++) {
        assert_true(seconds < 600);
        driver_frames(phone->driver, 60);
    }
    driver_frames(phone->driver, 60);
    check_screen(phone, "results");
    tap(phone, "Back");
    visit(phone, "Replays", "Recent matches", "replays");
    assert_int_equal(phone->faults, 0);
}

static void the_online_screens_fit(void **state) {
    Phone *phone = *state;
    Driver *driver = phone->driver;
    ServerConfig config = town_config(1);
    config.has_host = true;
    config.host_key = phone->app->keys.public_key;
    Town town;
    town_open(&town, driver, config);
    RoomRequest duel = {.kind = REQUEST_CREATE, .settings = room_settings_default(MODE_DUEL)};
    duel.settings.is_private = false;
    Client *neighbour = town_add_neighbour(&town, "Marguerite", duel);

    visit(phone, "Join", "Address or invite", "join");
    char text[2 * INVITE_TEXT_SIZE];
    snprintf(text, sizeof text, "Join me: **http://%s/ABCDEF**", town.address);
    enter_text(phone, "Address or invite", text);
    driver_await(driver, driver_says, "Could not enter the room");
    check_screen(phone, "error");
    visit(phone, "See the rooms", "Rooms", "rooms");
    app_push(phone->app, &OTHER_RULES_SCREEN,
             &(Notice){.text = "This server has newer rules, so a hit on your screen may miss. "
                               "Update the game, or open the server's address in a browser."});
    check_screen(phone, "other-rules");
    tap(phone, "Play here");
    visit(phone, "Admin", "Players online", "admin");
    tap(phone, "Back");
    visit(phone, "New room", "Level sets", "new-room");
    visit(phone, "Create", "Ready", "room-coop");
    visit(phone, "Invite", "Copy invite", "invite");
    tap(phone, "Copy invite");
    char *copied = SDL_GetClipboardText();
    snprintf(text, sizeof text, "http://%s/%s#", town.address,
             session_state(phone->app->session)->room.code);
    assert_memory_equal(copied, text, strlen(text));
    SDL_free(copied);
    tap(phone, "Back");
    visit(phone, "Start now", "Menu", "match-online");
    visit(phone, "Menu", "Resume", "menu");
    driver_resize(driver, 640, 360);
    Rect leave = driver_widget(driver, "Leave");
    assert_true(leave.y + leave.h <= canvas_bounds(phone->app->canvas).h);
    driver_resize(driver, 360, 640);
    tap(phone, "Chat");
    ui_replace_text(phone->app->ui, "Good luck, everyone", true);
    DRIVER_AWAIT(driver, session_state(phone->app->session)->chat_count == 1);
    tap(phone, "Menu");
    visit(phone, "Chat", "Say something", "chat");
    driver_tap_at(driver, (Point){180, 600});
    tap(phone, "Menu");
    tap(phone, "Leave");
    driver_await(driver, driver_has_widget, "Rooms");
    visit(phone, "Join", "Ready", "room-duel");
    client_chat(neighbour, "Shall we?");
    driver_await(driver, driver_says, "Marguerite: Shall we?");
    visit(phone, "People", "People", "people");
    app_pop_to(phone->app, &JOIN_SCREEN);
    driver_frames(driver, 2);

    config.has_host = false;
    config.password = "open sesame";
    town_restart(&town, config);
    enter_text(phone, "Address or invite", town.address);
    driver_await(driver, driver_says, "Password needed");
    check_screen(phone, "password");
    tap(phone, "Back");
    config.keys = town_config(2).keys;
    town_restart(&town, config);
    enter_text(phone, "Address or invite", town.address);
    enter_text(phone, "Password", "open sesame");
    driver_await(driver, driver_says, "key has changed");
    check_screen(phone, "changed-key");
    tap(phone, "Back");
    town_close(&town);
    enter_text(phone, "Address or invite", town.address);
    driver_await(driver, driver_has_widget, "Cancel");
    check_screen(phone, "connecting");
    assert_int_equal(phone->faults, 0);
}

// A host whose machine has two networks, with nothing listening beyond loopback.
static Town host_town;

static const char *start_hosting(Services *services, const char *folder, ServerConfig config,
                                 HostAddresses *addresses) {
    (void)services;
    (void)folder;
    (void)config;
    *addresses = (HostAddresses){host_town.invite, host_town.invite, .serves_site = true,
                                 .count = 2, .choices = {"192.0.2.7", "198.51.100.9"}};
    SDL_strlcpy(addresses->outside.host, addresses->choices[0], HOST_SIZE);
    return NULL;
}

static void stop_hosting(Services *services) {
    (void)services;
}

static void a_host_picks_the_address_in_the_link(void **state) {
    Phone *phone = *state;
    town_open(&host_town, phone->driver, town_config(1));
    phone->app->services->start_hosting = start_hosting;
    phone->app->services->stop_hosting = stop_hosting;
    visit(phone, "Host", "Ready", "host");
    visit(phone, "Invite", "Your address", "host-invite");
    const QrCode *code = driver_screen_state(phone->driver);
    assert_non_null(strstr(code->text, "http://192.0.2.7:"));
    tap(phone, "Your address");
    assert_non_null(strstr(code->text, "http://198.51.100.9:"));
    assert_true(code->size >= 21);
    town_close(&host_town);
    assert_int_equal(phone->faults, 0);
}

static void a_real_network_ranks_above_virtual_and_link_local_ones(void **state) {
    (void)state;
    static const char *const best_first[][2] = {{"wlan0", "192.168.1.5"},
                                                {"eth0", "10.0.0.2"},
                                                {"wlan0", "2001:db8::1"},
                                                {"virbr0", "192.168.122.1"},
                                                {"eth1", "169.254.3.4"}};
    for (size_t i = 1; i < COUNT_OF(best_first); i++) {
        assert_true(interface_rank(best_first[i - 1][0], best_first[i - 1][1], "wlan0") <
                    interface_rank(best_first[i][0], best_first[i][1], "wlan0"));
    }
    assert_true(interface_rank("en0", "10.0.0.2", "") <
                interface_rank("docker0", "172.17.0.1", ""));
}

static void one_frame_of(Phone *phone, Uint32 type, int finger, Point point) {
    SDL_Event event = driver_finger_event(phone->driver, type, finger, point);
    SDL_PushEvent(&event);
    driver_frames(phone->driver, 1);
}

static void a_drag_steers_and_a_tap_or_second_finger_presses(void **state) {
    Phone *phone = *state;
    const Input *intent = phone->app->intents;
    tap(phone, "Play");
    driver_await(phone->driver, driver_has_widget, "Menu");
    const View *view = client_view(session_client(phone->app->session));
    BoardLayout layout = board_layout(phone->app->canvas, canvas_bounds(phone->app->canvas), view);
    assert_true(layout.field.w >= 350 && layout.field.y + layout.field.h < 520);

    Fixed start = intent->target;
    one_frame_of(phone, SDL_FINGERDOWN, 0, (Point){40, 600});
    assert_int_equal(intent->target, start); // wherever the finger lands
    one_frame_of(phone, SDL_FINGERMOTION, 0, (Point){100, 600});
    assert_float_equal((float)(intent->target - start) / FIXED_ONE * layout.scale, 60 * 1.3, 1);
    assert_int_equal(intent->buttons, 0);
    one_frame_of(phone, SDL_FINGERDOWN, 1, (Point){300, 500});
    assert_int_equal(intent->buttons, BUTTON_SERVE);
    one_frame_of(phone, SDL_FINGERUP, 1, (Point){300, 500});
    driver_frames(phone->driver, 6);
    one_frame_of(phone, SDL_FINGERUP, 0, (Point){100, 600});
    assert_int_equal(intent->buttons, 0);
    one_frame_of(phone, SDL_FINGERDOWN, 0, (Point){200, 300});
    one_frame_of(phone, SDL_FINGERUP, 0, (Point){202, 300});
    assert_int_equal(intent->buttons, BUTTON_SERVE);

    driver_frames(phone->driver, 6);
    one_frame_of(phone, SDL_FINGERDOWN, 0, (Point){40, 600});
    one_frame_of(phone, SDL_FINGERDOWN, 1, rect_center(layout.menu));
    assert_int_equal(intent->buttons, 0);
    driver_finger(phone->driver, SDL_FINGERUP, 1, rect_center(layout.menu));
    assert_true(driver_says(phone->driver, "Paused"));
}

static void scrolling_works_no_control_and_only_a_tap_starts_typing(void **state) {
    Phone *phone = *state;
    Driver *driver = phone->driver;
    tap(phone, "Settings");
    EditedField field;
    float volume = phone->app->preferences.volume;
    static const char *const starts[] = {"Volume", "Name", "Reduced motion"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        Point from = rect_left(driver_widget(driver, starts[i]), 30);
        driver_swipe(driver, from, point_add(from, 0, -20));
        assert_float_equal(rect_center(driver_widget(driver, starts[i])).y, from.y - 20, 1);
    }
    assert_true(phone->app->preferences.volume == volume);
    assert_false(phone->app->preferences.reduced_motion || ui_edited_field(phone->app->ui, &field));

    tap(phone, "Name");
    ui_replace_text(phone->app->ui, "Zoë ", false);
    driver_frames(driver, 2);
    assert_true(ui_edited_field(phone->app->ui, &field));
    assert_string_equal(field.text, "Zoë ");
    assert_string_equal(field.label, "Name");
    assert_string_equal(phone->app->preferences.name, "Zoë");
    driver_tap_at(driver, (Point){2, 300});
    assert_false(ui_edited_field(phone->app->ui, &field));

    phone->app->services->is_handheld = true;
    driver_tap_at(driver, (Point){2, 300});
    assert_false(driver_has_widget(driver, "Keys and buttons"));
}

#define PHONE_TEST(test) cmocka_unit_test_setup_teardown(test, pick_up, put_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        PHONE_TEST(the_offline_screens_fit),
        PHONE_TEST(the_online_screens_fit),
        PHONE_TEST(a_host_picks_the_address_in_the_link),
        cmocka_unit_test(a_real_network_ranks_above_virtual_and_link_local_ones),
        PHONE_TEST(a_drag_steers_and_a_tap_or_second_finger_presses),
        PHONE_TEST(scrolling_works_no_control_and_only_a_tap_starts_typing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
