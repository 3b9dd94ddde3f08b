// The desktop program on another's server: getting in, being turned away, and other people.
#include "client/ui/frame.h"
#include "tests/desktop/town.h"

#include <stdio.h>

static void join(Driver *driver, const char *address) {
    driver_choose(driver, BY_MOUSE, "Join");
    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_A);
    driver_type(driver, address);
    driver_key(driver, SDL_SCANCODE_RETURN);
}

static void type_line(Driver *driver, const char *text) {
    driver_type(driver, text);
    driver_key(driver, SDL_SCANCODE_RETURN);
}

static void expect_error(Driver *driver, const char *address, const char *words) {
    join(driver, address);
    driver_await(driver, driver_says, words);
    driver_portray(driver, "error");
    while (!driver_has_title(driver, "Home")) {
        driver_key(driver, SDL_SCANCODE_ESCAPE);
    }
}

static void each_error_has_its_own_message(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    ServerConfig config = town_config(1);
    config.max_players = 1;
    Town town;
    town_open(&town, driver, config);
    expect_error(driver, "127.0.0.1:99999", "the port must be");

    char text[INVITE_TEXT_SIZE];
    Invite invite = town.invite;
    invite.has_key = true;
    invite.key = town_config(2).keys.public_key;
    invite_format(&invite, text);
    expect_error(driver, text, "Wrong server key");

    snprintf(text, sizeof text, "  BREAKOUT://%s/abcdef ", town.address);
    expect_error(driver, text, "Could not enter the room");

    town_add_neighbour(&town, "First", (RoomRequest){.kind = REQUEST_BROWSE});
    expect_error(driver, town.address, "Server full");
    town_close(&town);
    driver_close(driver);
}

static void a_password_is_asked_for_and_kept_from_a_changed_key(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    ServerConfig config = town_config(1);
    config.password = "open sesame";
    Town town;
    town_open(&town, driver, config);
    join(driver, town.address);
    driver_await(driver, driver_says, "Password needed");
    type_line(driver, "open barley");
    driver_await(driver, driver_says, "Wrong password");
    driver_type(driver, "open sesame");
    driver_portray(driver, "password");
    driver_key(driver, SDL_SCANCODE_RETURN);
    driver_await_title(driver, "Rooms");

    driver_restart(driver, "");
    config.keys = town_config(2).keys;
    town_restart(&town, config);
    driver_click(driver, "Join");
    Rect recent = driver_widget(driver, "Recent servers");
    driver_click_at(driver, (Point){recent.x + 40, recent.y + 30});
    driver_await(driver, driver_says, "Password needed");
    type_line(driver, "open sesame");
    driver_await(driver, driver_says, "key has changed");
    assert_string_equal(ui_focused_label(driver_app(driver)->ui), "Back");
    driver_portray(driver, "changed-key");
    driver_click(driver, "Trust the new key");
    driver_await_title(driver, "Rooms");

    driver_restart(driver, "");
    join(driver, town.address);
    driver_await(driver, driver_says, "Password needed");
    type_line(driver, "open sesame");
    driver_await_title(driver, "Rooms");
    town_close(&town);
    driver_close(driver);
}

static void a_restarted_server_is_rejoined_with_a_notice(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    Town town;
    town_open(&town, driver, town_config(1));
    join(driver, town.address);
    driver_choose(driver, BY_MOUSE, "Co-op");
    driver_await_title(driver, "Match - Co-op, score");
    driver_key(driver, SDL_SCANCODE_F3);
    town_restart(&town, town_config(1));
    driver_await_title(driver, "Reconnecting");
    driver_portray(driver, "reconnecting");
    driver_await(driver, driver_says, "Reconnected");
    driver_await_title(driver, "Match - Co-op, score");
    town_close(&town);
    driver_close(driver);
}

static void the_focus_waits_for_ready_while_the_server_is_away(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    Town town;
    town_open(&town, driver, town_config(1));
    join(driver, town.address);
    driver_choose(driver, BY_MOUSE, "New room");
    driver_choose(driver, BY_MOUSE, "Create");
    driver_await(driver, driver_has_widget, "Ready");
    town_restart(&town, town_config(1));
    driver_await_title(driver, "Reconnecting");
    driver_frames(driver, 2);
    assert_false(driver_has_widget(driver, "Ready"));
    assert_string_equal(ui_focused_label(driver_app(driver)->ui), "Not ready yet");
    town_close(&town);
    driver_close(driver);
}

static void a_listed_match_is_joined_and_nobody_can_pause_it(void **state) {
    (void)state;
    Driver *driver = driver_open("--name Ünï");
    Town town;
    town_open(&town, driver, town_config(1));
    RoomRequest duel = {REQUEST_CREATE, .settings = room_settings_default(MODE_DUEL),
                        .start_at_once = true};
    const ClientState *neighbour = client_state(town_add_neighbour(&town, "Rival", duel));
    join(driver, town.address);
    driver_await(driver, driver_has_widget, "Rooms");
    driver_portray(driver, "rooms");
    driver_click(driver, "Watch");
    driver_await_title(driver, "Duel, watching");
    driver_key(driver, SDL_SCANCODE_ESCAPE);
    driver_portray(driver, "menu");
    driver_click(driver, "Take a seat");
    driver_await_title(driver, "Duel, score");
    App *app = driver_app(driver);
    const View *view = client_view(session_client(app->session));
    assert_int_equal(view->scene.players[view->seat].side, SIDE_TOP);
    assert_true(board_layout(app->canvas, canvas_bounds(app->canvas), view).flipped);

    driver_key(driver, SDL_SCANCODE_T);
    type_line(driver, "привет");
    DRIVER_AWAIT(driver, neighbour->chat_count == 1);
    assert_string_equal(neighbour->chat[0].name, "Ünï");
    assert_string_equal(neighbour->chat[0].text, "привет");
    driver_key(driver, SDL_SCANCODE_F3);
    driver_key(driver, SDL_SCANCODE_T);
    driver_portray(driver, "match-chat");
    driver_key(driver, SDL_SCANCODE_ESCAPE);

    driver_key(driver, SDL_SCANCODE_ESCAPE);
    driver_event(driver,
                 (SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    Tick then = view->scene.tick;
    DRIVER_AWAIT(driver, client_view(session_client(app->session))->scene.tick > then + 30);
    assert_false(neighbour->room.paused);
    town_close(&town);
    driver_close(driver);
}

static void an_owner_mutes_and_removes_a_guest(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    Town town;
    town_open(&town, driver, town_config(1));
    join(driver, town.address);
    driver_choose(driver, BY_MOUSE, "New room");
    driver_click(driver, "Create");
    driver_await_title(driver, "Room - ");
    const ClientState *own = session_state(driver_app(driver)->session);
    RoomRequest room_request = {.kind = REQUEST_JOIN};
    SDL_strlcpy(room_request.code, own->room.code, sizeof room_request.code);
    Client *guest = town_add_neighbour(&town, "Guest", room_request);
    driver_await(driver, driver_says, "Guest joined");
    client_set_ready(guest, true);
    client_chat(guest, "Ready when you are. Shall we try the hard levels this time?");
    driver_await_title(driver, "Guest: Ready when");
    driver_key(driver, SDL_SCANCODE_T);
    type_line(driver, "One moment");
    driver_key(driver, SDL_SCANCODE_ESCAPE);
    driver_await_title(driver, ": One moment");
    assert_string_equal(ui_focused_label(driver_app(driver)->ui), "Ready");
    driver_portray(driver, "room");

    driver_click(driver, "Seat 2");
    driver_click(driver, "Mute");
    assert_int_equal(own->chat_count, 1);
    driver_portray(driver, "people");
    driver_click(driver, "Remove from room");
    driver_click(driver, "Remove");
    DRIVER_AWAIT(driver, !client_state(guest)->in_room);
    town_close(&town);
    driver_close(driver);
}

static void select_other_player(Driver *driver) {
    const ClientState *own = session_state(driver_app(driver)->session);
    DRIVER_AWAIT(driver, own->people.count == 2);
    driver_choose(driver, BY_KEYBOARD, "Players online");
    driver_key(driver,
               own->people.rows[0].id == own->welcome.id ? SDL_SCANCODE_END : SDL_SCANCODE_HOME);
}

static void the_key_from_the_settings_makes_an_admin(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    driver_click(driver, "Settings");
    driver_click(driver, "Copy key");
    driver_click(driver, "Back");
    ServerConfig config = town_config(1);
    char *copied = SDL_GetClipboardText();
    assert_null(key_parse(copied, &config.admins[config.admin_count++]));
    SDL_free(copied);
    Town town;
    town_open(&town, driver, config);
    const RoomRequest browse = {.kind = REQUEST_BROWSE};
    const ClientState *other = client_state(town_add_neighbour(&town, "Pest", browse));
    join(driver, town.address);
    driver_choose(driver, BY_MOUSE, "Admin");
    driver_click(driver, "A message to everyone on the server");
    type_line(driver, "Be nice");
    DRIVER_AWAIT(driver, other->notice.kind == NOTICE_ANNOUNCEMENT);

    select_other_player(driver);
    driver_portray(driver, "admin");
    driver_click(driver, "Kick");
    driver_click(driver, "Kick");
    DRIVER_AWAIT(driver, other->failure == FAILURE_KICKED);
    const ClientState *own = session_state(driver_app(driver)->session);
    DRIVER_AWAIT(driver, own->people.count == 2 && own->people.rows[1].has_left);

    select_other_player(driver);
    driver_plug(driver, true);
    driver_choose(driver, BY_GAMEPAD, "Ban");
    driver_portray(driver, "ban");
    driver_choose(driver, BY_GAMEPAD, "Ban");
    driver_choose(driver, BY_GAMEPAD, "Bans");
    DRIVER_AWAIT(driver, own->bans.count == 1);
    driver_choose(driver, BY_GAMEPAD, "Unban");
    DRIVER_AWAIT(driver, own->bans.count == 0);
    town_add_neighbour(&town, "Pest", browse);
    town_close(&town);
    driver_close(driver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_error_has_its_own_message),
        cmocka_unit_test(a_password_is_asked_for_and_kept_from_a_changed_key),
        cmocka_unit_test(a_restarted_server_is_rejoined_with_a_notice),
        cmocka_unit_test(the_focus_waits_for_ready_while_the_server_is_away),
        cmocka_unit_test(a_listed_match_is_joined_and_nobody_can_pause_it),
        cmocka_unit_test(an_owner_mutes_and_removes_a_guest),
        cmocka_unit_test(the_key_from_the_settings_makes_an_admin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
