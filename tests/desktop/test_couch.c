// Several players at one screen: joining, steering, lost gamepads, names, and an evening online.
#include "client/app/local_players.h"
#include "common/game/upgrades.h"
#include "common/levels/short_run.h"
#include "tests/desktop/layout_check.h"
#include "tests/desktop/town.h"

#include <stdio.h>
#include <string.h>

static Client *client_of(Driver *driver) {
    return session_client(driver_app(driver)->session);
}

static const MemberInfo *member_of(Driver *driver, int player) {
    static const MemberInfo ABSENT = {.seat = NO_SEAT};
    const MemberInfo *member = client_local_member(client_of(driver), player);
    return member ? member : &ABSENT;
}

static bool has_paddle(Driver *driver, int player) {
    const View *view = client_view(client_of(driver));
    return view && view_owns(view, member_of(driver, player)->seat) &&
           driver_app(driver)->steering[player].active;
}

static int count_players(Driver *driver) {
    return couch_count(&driver_app(driver)->couch);
}

static void check_screen(Driver *driver, const char *name) {
    assert_int_equal(layout_faults(driver, name), 0);
    driver_resize(driver, 1280, 720);
}

// With SDL_SCANCODE_UNKNOWN it pushes the stick. Only that player's paddle may go left.
static void check_steering(Driver *driver, int player, SDL_Scancode key) {
    const App *app = driver_app(driver);
    Input before[MAX_LOCAL_PLAYERS];
    memcpy(before, app->intents, sizeof before);
    if (key == SDL_SCANCODE_UNKNOWN) {
        driver_stick(driver, -0.7f);
        driver_stick(driver, 0);
    } else {
        driver_key(driver, key);
    }
    for (int other = 0; other < MAX_LOCAL_PLAYERS; other++) {
        assert_int_equal(app->intents[other].target < before[other].target, other == player);
    }
}

static void check_press(Driver *driver, int player, SDL_Scancode key, uint32_t button) {
    driver_frames(driver, 6);
    driver_hold(driver, key, true);
    for (int other = 0; other < MAX_LOCAL_PLAYERS; other++) {
        assert_int_equal(driver_app(driver)->intents[other].buttons, other == player ? button : 0);
    }
    driver_hold(driver, key, false);
}

static void the_flag_shares_out_the_keyboard(void **state) {
    (void)state;
    Driver *driver = driver_open("--players 3 --mode coop");
    driver_await_title(driver, "Match");
    DRIVER_AWAIT(driver, has_paddle(driver, 0) && has_paddle(driver, 1) && has_paddle(driver, 2));
    check_steering(driver, 0, SDL_SCANCODE_LEFT);
    check_steering(driver, 1, SDL_SCANCODE_A);
    check_press(driver, 0, SDL_SCANCODE_UP, BUTTON_SERVE);
    check_press(driver, 1, SDL_SCANCODE_W, BUTTON_SERVE);
    check_press(driver, 0, SDL_SCANCODE_DOWN, BUTTON_RESCUE);
    check_press(driver, 1, SDL_SCANCODE_S, BUTTON_RESCUE);
    assert_string_equal(couch_device_label(&driver_app(driver)->couch, 2), "Mouse or touch");
    assert_string_not_equal(member_of(driver, 1)->name, member_of(driver, 2)->name);
    driver_close(driver);
}

static void a_second_device_joins_only_when_it_asks(void **state) {
    (void)state;
    Driver *driver = driver_open("--name Ann");
    driver_click(driver, "Play");
    driver_await_title(driver, "Match - Co-op, score");
    driver_plug(driver, true);
    driver_button(driver, SDL_CONTROLLER_BUTTON_A);
    driver_key(driver, SDL_SCANCODE_W);
    driver_key(driver, SDL_SCANCODE_UP);
    check_steering(driver, 0, SDL_SCANCODE_UNKNOWN);
    assert_int_equal(count_players(driver), 1);

    driver_button(driver, SDL_CONTROLLER_BUTTON_Y);
    DRIVER_AWAIT(driver, has_paddle(driver, 1));
    check_steering(driver, 1, SDL_SCANCODE_UNKNOWN);
    driver_button(driver, SDL_CONTROLLER_BUTTON_Y);
    assert_int_equal(count_players(driver), 2);
    local_player_rename(driver_app(driver), 1, "Ben");

    const RoomState *room = &client_state(client_of(driver))->room;
    driver_plug(driver, false);
    DRIVER_AWAIT(driver, room->paused);
    assert_true(driver_says(driver, "has no gamepad"));
    check_screen(driver, "unplugged");
    driver_plug(driver, true);
    driver_choose(driver, BY_GAMEPAD, "Resume");
    DRIVER_AWAIT(driver, !room->paused && has_paddle(driver, 1));
    check_steering(driver, 1, SDL_SCANCODE_UNKNOWN);

    driver_key(driver, SDL_SCANCODE_ESCAPE);
    driver_click(driver, "Players here");
    driver_click(driver, "Remove");
    DRIVER_AWAIT(driver, room->member_count == 1);
    driver_close(driver);
}

static void finish_duel(Driver *driver) {
    const ClientState *client = client_state(client_of(driver));
    // Now and then a rally lasts, so each second of the match has its own time limit.
    for (Tick tick = 0; !client->has_results; tick += TICK_RATE) {
        DRIVER_AWAIT(driver, client->has_results || !client_view(client_of(driver)) ||
                                 client_view(client_of(driver))->scene.tick > tick);
        driver_key(driver, SDL_SCANCODE_UP);
    }
    driver_await_title(driver, "Results");
    driver_frames(driver, 60);
}

static void change_game(Driver *driver, Client *guest, RoomSettings settings) {
    client_configure_room(client_of(driver), &settings);
    const RoomSettings *seen[] = {&client_state(guest)->room.settings,
                                  &client_state(client_of(driver))->room.settings};
    DRIVER_AWAIT(driver, seen[0]->mode == settings.mode && seen[1]->mode == settings.mode);
    driver_frames(driver, 2);
}

static Client *gather_three_and_a_guest(Driver *driver, Town *town) {
    char flags[INVITE_TEXT_SIZE + 32];
    snprintf(flags, sizeof flags, "--name Ann --create-room %s", town->address);
    driver_restart(driver, flags);
    driver_choose(driver, BY_KEYBOARD, "Add a player");
    for (int gamepad = 0; gamepad < 2; gamepad++) {
        driver_take_gamepad(driver, gamepad);
        driver_plug(driver, true);
        driver_button(driver, SDL_CONTROLLER_BUTTON_A);
    }
    assert_int_equal(count_players(driver), 3);
    // Generated names differ from run to run. These are among the longest.
    local_player_rename(driver_app(driver), 0, "Curious Narwhal");
    local_player_rename(driver_app(driver), 2, "Speedy Penguin");
    driver_click(driver, "Name of player 2");
    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_A);
    driver_key(driver, SDL_SCANCODE_W); // typing joins nobody
    driver_type(driver, "Wanda");
    driver_key(driver, SDL_SCANCODE_RETURN);
    assert_int_equal(count_players(driver), 3);
    DRIVER_AWAIT(driver, strcmp(member_of(driver, 1)->name, "Wanda") == 0);
    check_screen(driver, "local-players");
    driver_click(driver, "Done");

    RoomRequest join = {.kind = REQUEST_JOIN};
    SDL_strlcpy(join.code, client_state(client_of(driver))->room.code, sizeof join.code);
    return town_add_neighbour(town, "Remy", join);
}

static void play_coop(Driver *driver, Client *guest) {
    driver_choose(driver, BY_GAMEPAD, "Ready");
    client_set_ready(guest, true);
    DRIVER_AWAIT(driver, has_paddle(driver, 0) && has_paddle(driver, 1) && has_paddle(driver, 2));
    check_steering(driver, 0, SDL_SCANCODE_LEFT);
    for (int player = 1; player < 3; player++) {
        int seat = member_of(driver, player)->seat;
        driver_take_gamepad(driver, player - 1);
        check_steering(driver, player, SDL_SCANCODE_UNKNOWN);
        Fixed target = driver_app(driver)->intents[player].target;
        DRIVER_AWAIT(driver, client_view(guest) && abs(client_view(guest)->scene.players[seat].x -
                                                       target) < FIXED(2));
    }
    driver_plug(driver, false);
    DRIVER_AWAIT(driver, member_of(driver, 2)->kind == MEMBER_AWAY);
    assert_false(client_state(guest)->room.paused);
    driver_plug(driver, true);
    DRIVER_AWAIT(driver, member_of(driver, 2)->kind == MEMBER_HUMAN);

    driver_key(driver, SDL_SCANCODE_ESCAPE);
    driver_click(driver, "End match");
    driver_click(driver, "End match");
    driver_await_title(driver, "Room");
    DRIVER_AWAIT(driver, client_state(guest)->room.stage != ROOM_PLAYING);
}

static void three_at_one_screen_and_a_guest_spend_an_evening(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    Town town;
    town_open(&town, driver, town_config(1));
    Client *guest = gather_three_and_a_guest(driver, &town);
    const ClientState *client = client_state(client_of(driver));
    play_coop(driver, guest);

    RoomSettings duel = room_settings_default(MODE_DUEL);
    duel.seats = 2;
    duel.goals_to_win = 1;
    change_game(driver, guest, duel);
    assert_int_equal(member_of(driver, 2)->queue_place, 1);
    assert_int_equal(client_member(guest)->queue_place, 2);
    for (int match = 0; match < 2; match++) {
        driver_choose(driver, BY_GAMEPAD, match == 0 ? "Ready" : "Rematch");
        driver_await_title(driver, "Match");
        finish_duel(driver);
        char winner[TEAM_NAMES_SIZE];
        assert_int_equal(results_winners(&client->results, winner), 1);
        assert_true(driver_has_title(driver, winner));
        DRIVER_AWAIT(driver, client_member(guest)->queue_place == 1 - match);
        int wins = 0;
        for (int player = 0; player < 3; player++) {
            const MemberInfo *member = member_of(driver, player);
            assert_true(strcmp(member->name, winner) != 0 || member->seat != NO_SEAT);
            wins += member->wins;
        }
        assert_int_equal(wins, match + 1);
    }
    assert_int_not_equal(client_member(guest)->seat, NO_SEAT);
    check_screen(driver, "results-turns");
    driver_click(driver, "Room");
    check_screen(driver, "room-turns");
    driver_click(driver, "Back");

    change_game(driver, guest, room_settings_default(MODE_COOP));
    assert_true(driver_has_widget(driver, "Ready for Co-op"));
    assert_int_equal(client->results.settings.mode, MODE_DUEL);
    town_close(&town);
    driver_close(driver);
}

typedef struct PickScreen {
    World world;
    View view;
    Board *board;
} PickScreen;

// The end of a short run's first level, for four players at one screen.
static void enter_picks(App *app, void *state, const void *argument) {
    (void)argument;
    PickScreen *screen = state;
    Level level;
    short_run_level(1, 0, &level);
    WorldConfig config = world_config_default(MODE_COOP);
    config.level = &level;
    config.short_run = true;
    config.occupied = screen->view.own_seats = 0xf;
    world_init(&screen->world, &config);
    screen->world.rules.state.bricks_left = 0;
    screen->view.tick_rate = TICK_RATE;
    screen->board = board_create();
    for (Tick tick = 0; tick < BONUS_TICKS + 5; tick++) {
        static Events events;
        world_step(&screen->world, &(Inputs){.occupied = 0xf}, &events);
    }
    screen->view.scene = screen->world.scene;
    ui_keep_animating(app->ui);
}

static void show_picks(App *app, void *state) {
    const PickScreen *screen = state;
    board_draw(screen->board, app->canvas, canvas_bounds(app->canvas), &screen->view,
               &(BoardInfo){
                   .seats = {{.name = "Ann"}, {.name = "Ben"}, {.name = "Cara"}, {.name = "Dov"}}});
}

static void leave_picks(App *app, void *state) {
    (void)app;
    board_destroy(((PickScreen *)state)->board);
}

static void each_player_sees_their_own_offers(void **state) {
    (void)state;
    static const Screen PICK_SCREEN = {"Pick",
                                       sizeof(PickScreen),
                                       .plain_ground = true,
                                       .enter = enter_picks,
                                       .frame = show_picks,
                                       .leave = leave_picks};
    Driver *driver = driver_open("--players 4");
    app_push(driver_app(driver), &PICK_SCREEN, NULL);
    driver_frames(driver, 30);
    layout_faults(driver, "picks"); // for its pictures: the cards lie over the board's own text
    Player *last = &((PickScreen *)driver_screen_state(driver))->view.scene.players[3];
    SDL_Surface *before = driver_capture(driver);
    last->offers[1] = last->offers[1] == UPGRADE_BROAD ? UPGRADE_DRILL : UPGRADE_BROAD;
    SDL_Surface *after = driver_capture(driver);
    assert_true(memcmp(before->pixels, after->pixels, (size_t)before->pitch * (size_t)before->h) !=
                0);
    SDL_FreeSurface(before);
    SDL_FreeSurface(after);
    driver_close(driver);
}

static void a_name_is_generated_until_one_is_chosen(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    char generated[NAME_SIZE];
    SDL_strlcpy(generated, app_player_name(driver_app(driver)), sizeof generated);
    assert_non_null(strchr(generated, ' '));
    local_player_rename(driver_app(driver), 0, "Player"); // as the first release saved it
    driver_restart(driver, "--create-room");
    assert_string_equal(app_player_name(driver_app(driver)), generated);
    driver_choose(driver, BY_MOUSE, "Change name");
    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_A);
    driver_type(driver, "Ada");
    driver_click(driver, "Done");
    DRIVER_AWAIT(driver, strcmp(member_of(driver, 0)->name, "Ada") == 0);
    driver_choose(driver, BY_MOUSE, "Change name");
    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_A);
    driver_type(driver, "Bea");
    driver_key(driver, SDL_SCANCODE_RETURN);
    assert_true(driver_has_widget(driver, "Change name"));
    driver_restart(driver, "");
    assert_string_equal(app_player_name(driver_app(driver)), "Bea");
    driver_close(driver);
}

static void hosting_again_brings_everyone_together(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    const App *app = driver_app(driver);
    Town town;
    town_open(&town, driver, town_config(1));
    driver_click(driver, "Host");
    driver_await(driver, driver_has_widget, "Ready");
    town.invite = session_host_addresses(app->session)->local;
    RoomRequest join = {.kind = REQUEST_JOIN};
    SDL_strlcpy(join.code, session_state(app->session)->room.code, sizeof join.code);
    const ClientState *guest = client_state(town_add_neighbour(&town, "Remy", join));
    DRIVER_AWAIT(driver, !client_is_alone(client_of(driver)));

    driver_click(driver, "Back");
    driver_click(driver, "Stop hosting");
    DRIVER_AWAIT(driver, guest->stage == CLIENT_RECONNECTING);
    driver_click(driver, "Host");
    driver_await(driver, driver_has_widget, "Ready");
    // Another test may have taken the port, or freed a lower one, in between.
    bool same_port = session_host_addresses(app->session)->local.port == town.invite.port;
    DRIVER_AWAIT(driver, !same_port || (guest->stage == CLIENT_ONLINE && !guest->entering));
    assert_string_equal(session_state(app->session)->room.code, join.code);
    assert_string_equal(guest->room.code, join.code);
    town_close(&town);
    driver_close(driver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flag_shares_out_the_keyboard),
        cmocka_unit_test(a_second_device_joins_only_when_it_asks),
        cmocka_unit_test(three_at_one_screen_and_a_guest_spend_an_evening),
        cmocka_unit_test(hosting_again_brings_everyone_together),
        cmocka_unit_test(each_player_sees_their_own_offers),
        cmocka_unit_test(a_name_is_generated_until_one_is_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
