// A party as its players work it: the target, being out, watching, the podium and the room.
#include "client/core/party.h"
#include "client/ui/frame.h"
#include "tests/desktop/layout_check.h"
#include "tests/desktop/town.h"

#include <stdio.h>

static const PartyState *party_of(Driver *driver) {
    return client_party(session_client(driver_app(driver)->session));
}

static const View *view_of(Driver *driver) {
    return client_view(session_client(driver_app(driver)->session));
}

// A solo server's clock moves with the frames, so this does not wait.
static void play_until(Driver *driver, const char *title) {
    for (int seconds = 0; !driver_has_title(driver, title); seconds++) {
        assert_true(seconds < 220);
        driver_frames(driver, TICK_RATE);
    }
}

static void each_device_changes_the_target_and_none_smashes(void **state) {
    (void)state;
    Driver *driver = driver_open("--mode party");
    play_until(driver, "round 1");
    driver_frames(driver, 4 * TICK_RATE);
    const Input *intent = driver_app(driver)->intents;
    Fixed steered = intent->target;
    assert_int_equal(party_of(driver)->targeting, TARGET_RANDOM);
    driver_hold(driver, SDL_SCANCODE_DOWN, true);
    driver_frames(driver, 20);
    assert_int_equal(intent->buttons, 0);
    driver_hold(driver, SDL_SCANCODE_DOWN, false);
    assert_int_equal(party_of(driver)->targeting, TARGET_LEADER);
    driver_frames(driver, 5);
    driver_event(driver, (SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_MIDDLE}});
    assert_int_equal(party_of(driver)->targeting, TARGET_ATTACKERS);
    driver_plug(driver, true);
    driver_frames(driver, 5);
    driver_button(driver, SDL_CONTROLLER_BUTTON_B);
    assert_int_equal(party_of(driver)->targeting, TARGET_WEAKEST);
    driver_key(driver, SDL_SCANCODE_2);
    assert_int_equal(party_of(driver)->targeting, TARGET_LEADER);

    driver_resize(driver, 360, 640);
    driver_finger(driver, SDL_FINGERDOWN, 0, (Point){100, 600});
    Point button = rect_center(driver_widget(driver, "Attackers"));
    driver_finger(driver, SDL_FINGERDOWN, 1, button);
    assert_int_equal(party_of(driver)->targeting, TARGET_ATTACKERS);
    assert_int_equal(intent->buttons, 0);
    assert_int_equal(intent->target, steered);
    driver_finger(driver, SDL_FINGERUP, 1, button);
    driver_finger(driver, SDL_FINGERMOTION, 0, (Point){160, 600});
    assert_true(intent->target > steered);
    assert_int_equal(view_of(driver)->scene.players[0].swing_at, 0);

    // The button that a finger has pressed must not keep the key that smashes.
    driver_hold(driver, SDL_SCANCODE_SPACE, true);
    assert_int_equal(intent->buttons, BUTTON_SERVE);
    driver_close(driver);
}

static void a_phone_plays_watches_and_reaches_the_podium(void **state) {
    (void)state;
    Driver *driver = driver_open("--name Narwhal");
    driver_resize(driver, 360, 640);
    driver_choose(driver, BY_TOUCH, "How to play");
    driver_choose(driver, BY_TOUCH, "Party");
    int faults = layout_faults(driver, "party-help");
    driver_back(driver, BY_TOUCH);
    driver_choose(driver, BY_TOUCH, "Party");
    faults += layout_faults(driver, "party-ways");
    driver_choose(driver, BY_TOUCH, "Play against bots");
    play_until(driver, "round 1");
    driver_swipe(driver, (Point){300, 560}, (Point){10, 560});
    faults += layout_faults(driver, "party-start");
    driver_frames(driver, 20 * TICK_RATE);
    faults += layout_faults(driver, "party-play");

    play_until(driver, "You came");
    const PartyState *party = party_of(driver);
    faults += layout_faults(driver, "party-out");
    driver_frames(driver, 4 * TICK_RATE);
    int watched = party->watched;
    assert_int_not_equal(watched, party->own);
    driver_choose(driver, BY_TOUCH, "→");
    driver_frames(driver, 10);
    assert_int_not_equal(party->watched, watched);
    driver_key(driver, SDL_SCANCODE_LEFT);
    driver_frames(driver, 10);
    assert_int_equal(party->watched, watched);
    driver_tap_at(driver, (Point){2, 630});
    faults += layout_faults(driver, "party-watch");

    driver_resize(driver, 1280, 720);
    driver_click(driver, "All boards");
    int last = party->party.count - 1;
    while (!party_is_in(&party->party, last) || last == party->watched) {
        last--;
    }
    driver_click(driver, party->entrants[last].name);
    driver_frames(driver, 10);
    assert_int_equal(party->watched, last);
    assert_non_null(view_of(driver));
    driver_portray(driver, "party-overview");

    driver_resize(driver, 360, 640);
    driver_choose(driver, BY_TOUCH, "Next round");
    play_until(driver, "Podium - Round 1, won by");
    driver_frames(driver, 2 * TICK_RATE);
    faults += layout_faults(driver, "party-podium");
    play_until(driver, "round 2");
    assert_true(party_is_in(&party->party, party->own));

    driver_swipe(driver, (Point){300, 560}, (Point){10, 560});
    play_until(driver, "You came");
    driver_frames(driver, TICK_RATE);
    driver_key(driver, SDL_SCANCODE_R);
    play_until(driver, "Podium - Round 2");
    driver_choose(driver, BY_TOUCH, "Pause");
    driver_frames(driver, 15 * TICK_RATE);
    driver_choose(driver, BY_TOUCH, "Change game");
    faults += layout_faults(driver, "party-form");
    assert_int_equal(faults, 0);
    driver_close(driver);
}

static void a_room_shows_64_people(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    Town town;
    town_open(&town, driver, town_config(1));
    char flags[2 * INVITE_TEXT_SIZE];
    snprintf(flags, sizeof flags, "%s --create-room --mode party", town.address);
    driver_restart(driver, flags);
    driver_await(driver, driver_has_widget, "Change game");
    int faults = layout_faults(driver, "party-room-1");
    driver_choose(driver, BY_TOUCH, "Change game");
    faults += layout_faults(driver, "party-room-form");
    driver_back(driver, BY_TOUCH);

    const ClientState *own = session_state(driver_app(driver)->session);
    RoomRequest join = {.kind = REQUEST_JOIN};
    SDL_strlcpy(join.code, own->room.code, sizeof join.code);
    town_add_crowd(&town, PARTY_BOARDS - 1, join);
    DRIVER_AWAIT(driver, own->room.member_count == PARTY_BOARDS);
    assert_false(driver_says(driver, "joined"));
    faults += layout_faults(driver, "party-room-64");
    assert_int_equal(faults, 0);
    town_close(&town);
    driver_close(driver);
}

static void a_watcher_gets_the_overview_and_then_a_place_in_the_next_round(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    Town town;
    town_open(&town, driver, town_config(1));
    RoomRequest create = {REQUEST_CREATE, .settings = room_settings_default(MODE_PARTY)};
    create.settings.bots = 40;
    create.start_at_once = true;
    Client *host = town_add_neighbour(&town, "Marguerite", create);
    char flags[2 * INVITE_TEXT_SIZE];
    snprintf(flags, sizeof flags, "%s --spectate --room %s", town.address,
             client_state(host)->room.code);
    driver_restart(driver, flags);
    driver_await_title(driver, "round 1, 41 left, watching");
    assert_true(driver_has_widget(driver, "One board"));
    driver_portray(driver, "party-projector");
    driver_tap_at(driver, (Point){2, 2});
    int faults = layout_faults(driver, "party-watcher");

    driver_choose(driver, BY_TOUCH, "Menu");
    driver_choose(driver, BY_TOUCH, "Take a seat");
    driver_await_title(driver, "You are in the next round");
    faults += layout_faults(driver, "party-late");
    assert_int_equal(faults, 0);
    town_close(&town);
    driver_close(driver);
}

static void whoever_finds_the_seats_taken_is_told_their_place_in_line(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    Town town;
    town_open(&town, driver, town_config(1));
    RoomRequest request = {REQUEST_CREATE, .settings = room_settings_default(MODE_PARTY)};
    request.settings.seats = 2;
    request.start_at_once = true;
    const RoomState *room = &client_state(town_add_neighbour(&town, "Ann", request))->room;
    request.kind = REQUEST_JOIN;
    SDL_strlcpy(request.code, room->code, sizeof request.code);
    town_add_crowd(&town, 1, request);
    DRIVER_AWAIT(driver, room->member_count == 2);
    char flags[2 * INVITE_TEXT_SIZE];
    snprintf(flags, sizeof flags, "%s --room %s", town.address, request.code);
    driver_restart(driver, flags);
    driver_await_title(driver, "you are 1st in line");
    assert_int_equal(layout_faults(driver, "party-queue"), 0);
    town_close(&town);
    driver_close(driver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_device_changes_the_target_and_none_smashes),
        cmocka_unit_test(a_phone_plays_watches_and_reaches_the_podium),
        cmocka_unit_test(a_room_shows_64_people),
        cmocka_unit_test(a_watcher_gets_the_overview_and_then_a_place_in_the_next_round),
        cmocka_unit_test(whoever_finds_the_seats_taken_is_told_their_place_in_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
