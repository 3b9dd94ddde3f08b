// The replay screens, worked through real input events.
#include <stdlib.h>

#include "client/app/recorder.h"
#include "client/app/session.h"
#include "client/screens/replay/viewer.h"
#include "common/os/file.h"
#include "tests/desktop/driver.h"
#include "tests/support/bot_match.h"
#include "tests/support/dice.h"

#define REPLAY FIXTURES "/duel-v1.replay"

static int open_replay(void **state) {
    Driver *driver = driver_open("");
    app_push(driver_app(driver), &REPLAY_SCREEN, REPLAY);
    driver_frames(driver, 2);
    *state = driver;
    return 0;
}

static int close_driver(void **state) {
    driver_close(*state);
    return 0;
}

static ReplayPlayer *player(Driver *driver) {
    assert_ptr_equal(app_screen(driver_app(driver)), &REPLAY_SCREEN);
    return ((ReplayViewer *)driver_screen_state(driver))->player;
}

static double ticks_in_frames(Driver *driver, int frames) {
    double before = replay_player_time(player(driver));
    driver_frames(driver, frames);
    return replay_player_time(player(driver)) - before;
}

static void it_plays_pauses_and_slows_down(void **state) {
    Driver *driver = *state;
    assert_float_equal(ticks_in_frames(driver, 4), 4, 0.01);
    driver_key(driver, SDL_SCANCODE_SPACE);
    assert_float_equal(ticks_in_frames(driver, 4), 0, 0);
    driver_key(driver, SDL_SCANCODE_DOWN);
    driver_key(driver, SDL_SCANCODE_DOWN);
    driver_click(driver, "Play");
    assert_float_equal(ticks_in_frames(driver, 4), 1, 0.01);
    driver_key(driver, SDL_SCANCODE_UP);
    assert_float_equal(ticks_in_frames(driver, 4), 2, 0.01);
}

static void it_seeks_and_steps_by_single_ticks(void **state) {
    Driver *driver = *state;
    const ReplayInfo *info = replay_player_info(player(driver));
    const Scene *shown = &replay_player_view(player(driver))->scene;
    driver_key(driver, SDL_SCANCODE_PERIOD);
    Tick start = shown->tick;
    driver_key(driver, SDL_SCANCODE_RIGHT);
    assert_int_equal(shown->tick, start + 5 * TICK_RATE);
    driver_key(driver, SDL_SCANCODE_PERIOD);
    assert_int_equal(shown->tick, start + 5 * TICK_RATE + 1);
    driver_key(driver, SDL_SCANCODE_COMMA);
    driver_click(driver, "− Tick");
    assert_int_equal(shown->tick, start + 5 * TICK_RATE - 1);
    driver_key(driver, SDL_SCANCODE_RIGHT); // with the focus on that button
    assert_int_equal(shown->tick, start + 10 * TICK_RATE - 1);

    Rect timeline = driver_widget(driver, "Timeline");
    driver_click_at(driver, rect_center(timeline));
    assert_in_range(shown->tick, (info->first + info->last) / 2 - 3,
                    (info->first + info->last) / 2 + 3);
    driver_drag(driver, rect_center(timeline), rect_right(timeline, 1));
    assert_int_equal(shown->tick, info->last);
    driver_key(driver, SDL_SCANCODE_SPACE);
    assert_in_range(shown->tick, info->first, info->first + TICK_RATE);
}

static void a_gamepad_alone_is_enough(void **state) {
    Driver *driver = *state;
    const Scene *shown = &replay_player_view(player(driver))->scene;
    driver_plug(driver, true);
    driver_button(driver, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    Tick start = shown->tick;
    driver_button(driver, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    driver_button(driver, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    assert_int_equal(shown->tick, start + 5 * TICK_RATE - 1);
    driver_button(driver, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    driver_button(driver, SDL_CONTROLLER_BUTTON_START);
    assert_float_equal(ticks_in_frames(driver, 4), 2, 0.01);
    driver_button(driver, SDL_CONTROLLER_BUTTON_Y);
    assert_true(driver_has_title(driver, "Bounce lab"));
    driver_back(driver, BY_GAMEPAD);
    driver_back(driver, BY_GAMEPAD);
    assert_true(driver_has_title(driver, "Home"));
}

static void one_key_opens_the_last_bounce(void **state) {
    Driver *driver = *state;
    driver_key(driver, SDL_SCANCODE_L);
    assert_true(driver_says(driver, "No ball has bounced"));

    // Stop at the first scene that shows a return: that is then the last bounce.
    ReplayPlayer *film = player(driver);
    const View *view = replay_player_view(film);
    while (view->scene.players[0].returns + view->scene.players[1].returns == 0) {
        assert_true(view->scene.tick < replay_player_info(film)->last);
        replay_player_jump_to(film, view->scene.tick + 1);
    }
    LabBounce bounce;
    assert_true(replay_player_find_bounce(film, &bounce));
    assert_true(bounce.off_paddle);

    // A moment after the scene before, that return has not happened yet.
    Tick paused_at = view->scene.tick;
    LabBounce earlier;
    replay_player_jump_to(film, paused_at - SNAPSHOT_INTERVAL + 0.01);
    assert_true(replay_player_find_bounce(film, &earlier));
    assert_false(earlier.off_paddle);

    replay_player_jump_to(film, paused_at);
    driver_key(driver, SDL_SCANCODE_L);
    assert_ptr_equal(app_screen(driver_app(driver)), &LAB_SCREEN);
    driver_key(driver, SDL_SCANCODE_ESCAPE);
    assert_int_equal(replay_player_view(player(driver))->scene.tick, paused_at);
}

static void the_list_opens_a_match_and_names_a_damaged_one(void **state) {
    Driver *driver = *state;
    App *app = driver_app(driver);
    char folder[MAX_PATH_BYTES];
    char path[MAX_PATH_BYTES];
    FileContents file;
    file_join(folder, app->store.folder, "replays");
    file_join(path, folder, "20250131-184502-113-9f3c2a7e.replay");
    assert_int_equal(file_make_folder(folder), 0);
    assert_int_equal(file_read(REPLAY, MAX_REPLAY_SIZE, &file), 0);
    assert_int_equal(file_write_atomic(path, file.bytes, file.size / 2, FILE_PUBLIC), 0);

    app_push(app, &REPLAYS_SCREEN, NULL);
    driver_frames(driver, 2);
    driver_key(driver, SDL_SCANCODE_RETURN);
    assert_true(replay_player_info(player(driver))->is_cut);
    driver_key(driver, SDL_SCANCODE_ESCAPE);

    memset(file.bytes + file.size / 2, 0xff, 64);
    assert_int_equal(file_write_atomic(path, file.bytes, file.size, FILE_PUBLIC), 0);
    driver_key(driver, SDL_SCANCODE_RETURN);
    assert_true(driver_says(driver, "damaged at byte"));
    assert_ptr_equal(app_screen(app), &REPLAYS_SCREEN);
    free(file.bytes);
}

static bool has_recent_match(Driver *driver, const char *players) {
    RecentMatch match;
    return recent_matches(driver_app(driver), &match, 1) == 1 &&
           strncmp(match.players, players, strlen(players)) == 0;
}

static void a_match_that_was_played_can_be_watched(void **state) {
    Driver *driver = *state;
    driver_restart(driver, "--mode duel --name Zoë");
    driver_await(driver, has_recent_match, "Zoë vs ");
    driver_restart(driver, "");
    driver_click(driver, "Replays");
    driver_key(driver, SDL_SCANCODE_RETURN);
    assert_false(replay_player_info(player(driver))->is_cut);
    assert_int_equal(replay_player_view(player(driver))->seat, 0);
    assert_int_equal(replay_player_view(player(driver))->scene.status.mode, MODE_DUEL);
}

static void a_party_that_was_played_can_be_watched(void **state) {
    Driver *driver = *state;
    driver_restart(driver, "--mode party");
    App *app = driver_app(driver);
    DRIVER_AWAIT(driver, app->session && client_view(session_client(app->session)) &&
                             client_view(session_client(app->session))->scene.tick > TICK_RATE);
    driver_restart(driver, "");
    RecentMatch match;
    assert_int_equal(recent_matches(driver_app(driver), &match, 1), 1);
    assert_string_equal(match.title, "Party · Openings");
    app_push(driver_app(driver), &REPLAY_SCREEN, match.path);
    driver_frames(driver, 2);
    const RoundBoards *boards = &replay_player_info(player(driver))->boards;
    assert_true(boards->count > 2 && boards->own == 0 && boards->is_bot[1]);
    assert_int_equal(replay_player_view(player(driver))->seat, 0);
    replay_player_jump_to(player(driver), TICK_RATE);
    assert_true(round_summary(replay_player_round(player(driver)), 1, TICK_RATE).bricks[0] != 0);
}

// Zoë recorded it. She goes out first, and then watches Ann.
static void any_board_of_a_party_can_be_followed(void **state) {
    Driver *driver = *state;
    app_push(driver_app(driver), &REPLAY_SCREEN, FIXTURES "/party-v2.replay");
    driver_frames(driver, 2);
    ReplayPlayer *film = player(driver);
    assert_true(replay_player_board(film) == 1 && replay_player_view(film)->seat == 0);
    driver_key(driver, SDL_SCANCODE_N);
    assert_true(replay_player_board(film) == 2 && !replay_player_view(film));
    driver_key(driver, SDL_SCANCODE_L);
    driver_click(driver, "Ann");
    assert_int_equal(replay_player_board(film), 0);
    driver_click(driver, "All boards");
    driver_click(driver, "Zoë");

    Tick last = replay_player_info(film)->last;
    replay_player_jump_to(film, last - 1);
    assert_int_equal(replay_player_round(film)->party.players[1].place, 3);
    replay_player_jump_to(film, replay_player_round(film)->party.players[1].out_at + 3 * TICK_RATE);
    assert_int_equal(replay_player_board(film), 1);
    driver_key(driver, SDL_SCANCODE_PERIOD);
    assert_true(replay_player_board(film) == 0 && replay_player_view(film)->seat == NO_SEAT);
    driver_key(driver, SDL_SCANCODE_LEFT);
    assert_int_equal(replay_player_board(film), 1);
}

// Gives some of a scene's numbers any values that leave it valid.
static void distort(Scene *scene, Dice *dice) {
    for (int round = 0; round < 400; round++) {
        int32_t value = (int32_t)dice_roll(dice) >> dice_between(dice, 0, 31);
        size_t word = (size_t)dice_between(dice, 1, sizeof *scene / sizeof value - 1);
        Scene changed = *scene;
        memcpy((uint8_t *)&changed + word * sizeof value, &value, sizeof value);
        if (scene_is_valid(&changed)) {
            *scene = changed;
        }
    }
}

static void write_wild_replay(const char *path, Mode mode, int scenes, Dice *dice) {
    static uint8_t bytes[1024 * 1024];
    static BotMatch match;
    bot_match_start(&match, world_config_default(mode), STRENGTH_STRONG, STRENGTH_STRONG);
    while (match.world.scene.tick < 5 * TICK_RATE) {
        bot_match_step(&match);
    }
    Writer out = writer_make(bytes, sizeof bytes);
    ReplayWriter writer;
    static RoundWriter round;
    static const Entrant ENTRANTS[] = {{1, "%s"}, {0, ""}};
    Party party;
    party_init(&party, 2, 0);
    ReplayHeader header = {
        .tick_rate = TICK_RATE, .mode = mode, .paddle_rule = "%s", .level_count = INT32_MAX};
    replay_write_header(&writer, &header, &out);
    for (int i = 0; i < scenes; i++) {
        bot_match_step(&match);
        bot_match_step(&match);
        Scene scene = match.world.scene;
        distort(&scene, dice);
        if (mode == MODE_PARTY) {
            scene.status.mode = mode;
            RoundFrame frame = {&party, ENTRANTS, .scenes = {&scene}};
            replay_write_round(&writer, &round, &frame, &out);
        } else {
            assert_true(replay_write_scene(&writer, &header.captions, &scene, &out));
        }
    }
    assert_int_equal(file_write_atomic(path, bytes, out.size, FILE_PUBLIC), 0);
}

// The sanitizers and the time limit are the judges of all but the last line.
static void any_valid_scenes_play_to_the_end(void **state) {
    Driver *driver = *state;
    App *app = driver_app(driver);
    const char *seed = getenv("BREAKOUT_SEED");
    Dice dice = {seed ? strtoull(seed, NULL, 10) : 1};
    print_message("seed %llu\n", (unsigned long long)dice.state);
    char path[MAX_PATH_BYTES];
    file_join(path, app->store.folder, "wild.replay");
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        const int scenes = 40;
        write_wild_replay(path, mode, scenes, &dice);
        app_push(app, &REPLAY_SCREEN, path);
        ReplayPlayer *film = player(driver);
        for (int tick = 0; tick < scenes * 2; tick++) {
            driver_key(driver, SDL_SCANCODE_PERIOD);
            if (tick % 8 == 0) {
                driver_key(driver, SDL_SCANCODE_L);
                app_pop_to(app, &REPLAY_SCREEN);
                driver_frames(driver, 1);
            }
        }
        assert_int_equal(replay_player_view(film)->scene.tick, replay_player_info(film)->last);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(it_plays_pauses_and_slows_down, open_replay, close_driver),
        cmocka_unit_test_setup_teardown(it_seeks_and_steps_by_single_ticks, open_replay,
                                        close_driver),
        cmocka_unit_test_setup_teardown(a_gamepad_alone_is_enough, open_replay, close_driver),
        cmocka_unit_test_setup_teardown(one_key_opens_the_last_bounce, open_replay, close_driver),
        cmocka_unit_test_setup_teardown(the_list_opens_a_match_and_names_a_damaged_one, open_replay,
                                        close_driver),
        cmocka_unit_test_setup_teardown(a_match_that_was_played_can_be_watched, open_replay,
                                        close_driver),
        cmocka_unit_test_setup_teardown(a_party_that_was_played_can_be_watched, open_replay,
                                        close_driver),
        cmocka_unit_test_setup_teardown(any_board_of_a_party_can_be_followed, open_replay,
                                        close_driver),
        cmocka_unit_test_setup_teardown(any_valid_scenes_play_to_the_end, open_replay,
                                        close_driver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
