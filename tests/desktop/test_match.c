// A match on the built-in server: steering, the pointer, pausing, resuming and results.
#include "client/app/session.h"
#include "client/profile/saved_run.h"
#include "tests/desktop/driver.h"
#include "tests/support/board_point.h"

static Driver *start_playing(const char *flags) {
    Driver *driver = driver_open(flags);
    driver_key(driver, SDL_SCANCODE_RETURN);
    driver_await_title(driver, "Match - Co-op, score");
    return driver;
}

static const View *view_of(Driver *driver) {
    return client_view(session_client(driver_app(driver)->session));
}

static float target_of(Driver *driver) {
    return (float)driver_app(driver)->intents[0].target / FIXED_ONE;
}

static Point on_screen(Driver *driver, float x) {
    const Canvas *canvas = driver_app(driver)->canvas;
    BoardLayout layout = board_layout(canvas, canvas_bounds(canvas), view_of(driver));
    return board_point(&layout, (Vec){FIXED(x), FIXED(300)});
}

static void change_window(Driver *driver, SDL_WindowEventID change) {
    driver_event(driver, (SDL_Event){.window = {SDL_WINDOWEVENT, .event = (Uint8)change}});
}

static bool pointer_is_held(Driver *driver) {
    bool confined = SDL_GetWindowMouseRect(driver_app(driver)->window) != NULL;
    assert_int_equal(SDL_ShowCursor(SDL_QUERY), !confined);
    return confined;
}

static void the_paddle_lies_under_the_pointer_at_any_size(void **state) {
    (void)state;
    Driver *driver = start_playing("");
    const SDL_Point sizes[] = {{800, 600}, {1600, 700}, {700, 1000}};
    for (int i = 0; i < 3; i++) {
        float x = 150 + 140 * (float)i;
        driver_resize(driver, sizes[i].x, sizes[i].y);
        driver_point_at(driver, on_screen(driver, x));
        assert_float_equal(target_of(driver), x, 1.5);
        DRIVER_AWAIT(driver, abs(view_of(driver)->scene.players[0].x - FIXED(x)) < FIXED(2));
    }
    driver_close(driver);
}

static void quick_clicks_serve_and_do_not_delay_the_paddle(void **state) {
    (void)state;
    Driver *driver = start_playing("");
    const App *app = driver_app(driver);
    for (int i = 0; i < 6; i++) {
        Uint32 type = i % 2 ? SDL_MOUSEBUTTONUP : SDL_MOUSEBUTTONDOWN;
        SDL_PushEvent(&(SDL_Event){.button = {type, .button = SDL_BUTTON_LEFT, .state = !(i % 2)}});
    }
    Point at = canvas_to_window(app->canvas, on_screen(driver, 150));
    SDL_PushEvent(&(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = (int)at.x, .y = (int)at.y}});
    driver_frames(driver, 1);
    assert_float_equal(target_of(driver), 150, 2);
    assert_int_equal(app->intents[0].buttons, BUTTON_SERVE);
    driver_close(driver);
}

static void keys_go_by_place_and_can_be_rebound(void **state) {
    (void)state;
    Driver *driver = start_playing("");
    // On AZERTY the key in the place of A is marked Q.
    float start = target_of(driver);
    SDL_Keysym azerty = {.scancode = SDL_SCANCODE_A, .sym = SDLK_q};
    driver_event(driver, (SDL_Event){.key = {SDL_KEYDOWN, .keysym = azerty}});
    driver_event(driver, (SDL_Event){.key = {SDL_KEYUP, .keysym = azerty}});
    assert_true(target_of(driver) < start);

    driver_key(driver, SDL_SCANCODE_P);
    driver_click(driver, "Settings");
    driver_click(driver, "Keys and buttons");
    driver_click(driver, "Move right: KEY");
    driver_key(driver, SDL_SCANCODE_L);
    for (int i = 0; i < 3; i++) {
        driver_key(driver, SDL_SCANCODE_ESCAPE);
    }
    start = target_of(driver);
    driver_key(driver, SDL_SCANCODE_RIGHT);
    assert_float_equal(target_of(driver), start, 0);
    driver_key(driver, SDL_SCANCODE_L);
    assert_true(target_of(driver) > start);
    driver_close(driver);
}

static void steer_for(Driver *driver, Steering *steering, float seconds) {
    const App *app = driver_app(driver);
    const View *view = view_of(driver);
    steering_update(steering,
                    &(SteeringFrame){.bindings = &app->preferences.bindings,
                                     .mouse_sensitivity = app->preferences.mouse_sensitivity,
                                     .canvas = app->canvas,
                                     .field_scale = 1,
                                     .player = &view->scene.players[view->seat],
                                     .seconds = seconds});
}

static void a_key_moves_the_paddle_as_far_at_any_frame_rate(void **state) {
    (void)state;
    Driver *driver = start_playing("");
    const int frames_in_a_third_of_a_second[] = {10, 20, 48};
    float reached[3];
    for (int i = 0; i < 3; i++) {
        int frames = frames_in_a_third_of_a_second[i];
        Steering steering = {.active = true, .target = 100, .keys[SDL_SCANCODE_RIGHT] = true};
        for (int frame = 0; frame < frames; frame++) {
            steer_for(driver, &steering, 1 / (3 * (float)frames));
        }
        reached[i] = steering.target;
        assert_true(reached[i] > 200);
        assert_float_equal(reached[i], reached[0], 0.1);
    }
    driver_close(driver);
}

static void sensitivity_scales_the_mouse(void **state) {
    (void)state;
    Driver *driver = start_playing("");
    App *app = driver_app(driver);
    float moved[2];
    for (int i = 0; i < 2; i++) {
        app->preferences.mouse_sensitivity = i ? 2 : 0.5f;
        Steering steering = {.active = true, .relative = true, .target = 200};
        steering_event(&steering, &(SDL_Event){.motion = {SDL_MOUSEMOTION, .xrel = 40}});
        steer_for(driver, &steering, 0);
        moved[i] = steering.target - 200;
    }
    assert_true(moved[0] > 0);
    assert_float_equal(moved[1], 4 * moved[0], 0.01);
    driver_close(driver);
}

static void an_unplugged_stick_stops_steering(void **state) {
    (void)state;
    Driver *driver = start_playing("");
    float start = target_of(driver);
    driver_plug(driver, true);
    driver_stick(driver, 0.5f);
    assert_true(target_of(driver) > start);
    driver_plug(driver, false);
    start = target_of(driver);
    driver_frames(driver, 10);
    assert_float_equal(target_of(driver), start, 0);
    driver_close(driver);
}

static void escape_and_lost_focus_free_the_pointer_and_pause(void **state) {
    (void)state;
    Driver *driver = start_playing("");
    const RoomState *room = &session_state(driver_app(driver)->session)->room;
    assert_true(pointer_is_held(driver));
    driver_key(driver, SDL_SCANCODE_ESCAPE);
    assert_false(pointer_is_held(driver));
    DRIVER_AWAIT(driver, room->paused);
    driver_portray(driver, "paused");
    driver_click(driver, "Resume");
    DRIVER_AWAIT(driver, !room->paused);
    assert_true(pointer_is_held(driver));

    change_window(driver, SDL_WINDOWEVENT_FOCUS_LOST);
    assert_false(pointer_is_held(driver));
    DRIVER_AWAIT(driver, room->paused);
    change_window(driver, SDL_WINDOWEVENT_FOCUS_GAINED);
    driver_click(driver, "Leave");
    assert_true(driver_has_title(driver, "Home"));
    assert_false(pointer_is_held(driver));
    driver_close(driver);
}

static void save_run(Driver *driver, Checkpoint checkpoint) {
    RoomRequest run = solo_room_request(MODE_COOP);
    run.settings.difficulty = DIFFICULTY_HARD;
    run.checkpoint = checkpoint;
    saved_run_save(&driver_app(driver)->store, &run, &checkpoint);
}

static void a_run_is_resumed_after_quitting(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    assert_false(driver_has_widget(driver, "Continue"));
    driver_click(driver, "Custom game");
    driver_choose(driver, BY_MOUSE, "Bot helpers");
    driver_click(driver, "Start");
    driver_await_title(driver, "Match");
    driver_restart(driver, "");
    driver_click(driver, "Continue");
    driver_await_title(driver, "Match");
    assert_int_equal(session_state(driver_app(driver)->session)->room.settings.bots, 1);

    // A new game that gets nowhere does not cost the player a run that got far.
    save_run(driver, (Checkpoint){.level = 7, .lives = 2, .score = 12345});
    driver_restart(driver, "--mode coop");
    driver_await_title(driver, "score 0");
    driver_restart(driver, "");
    driver_key(driver, SDL_SCANCODE_RETURN);
    driver_await_title(driver, "score 12345");
    assert_int_equal(view_of(driver)->scene.status.level, 7);
    assert_int_equal(view_of(driver)->scene.status.lives, 2);
    driver_close(driver);
}

static void dodge_the_ball(Driver *driver) {
    const View *view = view_of(driver);
    if (view) {
        bool on_the_left =
            view->scene.balls[0].body.position.x < field_size(&view->scene.field).x / 2;
        driver_point_at(driver, on_screen(driver, on_the_left ? 1000 : 0));
    }
}

static void a_lost_run_shows_results_and_a_score_and_is_over(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    save_run(driver, (Checkpoint){.level = 1, .lives = 1, .score = 500});
    driver_restart(driver, "");
    driver_click(driver, "Continue");
    driver_await_title(driver, "Match");
    App *app = driver_app(driver);
    const ClientState *client = session_state(app->session);
    for (Micros since = platform_now(); !driver_has_title(driver, "Results - Game over");) {
        dodge_the_ball(driver);
        driver_linger(driver, since, "the results");
    }
    DRIVER_AWAIT(driver, client->results.saving == SAVING_DONE);
    driver_frames(driver, 2 * TICK_RATE); // while the figures count up, A is taken for a late serve
    driver_portray(driver, "results");
    SavedRuns runs;
    saved_runs_load(&app->store, &runs);
    assert_int_equal(runs.count, 0);

    driver_plug(driver, true);
    driver_choose(driver, BY_GAMEPAD, "High scores");
    DRIVER_AWAIT(driver, client->scores.count == 1);
    assert_int_equal(client->scores.rows[0].score, client->results.rows[0].score);
    driver_portray(driver, "scores");
    driver_back(driver, BY_GAMEPAD);
    driver_button(driver, SDL_CONTROLLER_BUTTON_Y);
    driver_await_title(driver, "Match - Co-op, score 0");
    driver_close(driver);
}

static void a_game_over_leaves_another_window_s_run(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    save_run(driver, (Checkpoint){.level = 1, .lives = 1, .score = 500});
    driver_restart(driver, "");
    driver_click(driver, "Continue");
    driver_await_title(driver, "Match");
    Checkpoint other = {.level = 7, .lives = 2, .score = 12345, .run = {{9}}};
    save_run(driver, other);
    for (Micros since = platform_now(); !driver_has_title(driver, "Results - Game over");) {
        dodge_the_ball(driver);
        driver_linger(driver, since, "the results");
    }
    SavedRuns runs;
    saved_runs_load(&driver_app(driver)->store, &runs);
    assert_int_equal(runs.count, 1);
    assert_memory_equal(&runs.list[0].checkpoint, &other, sizeof other);
    driver_close(driver);
}

static void any_saved_run_can_be_resumed_and_outlasts_a_loss_elsewhere(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    Checkpoint earlier = {.level = 7, .lives = 2, .score = 12345, .run = {{1, 2, 3}}};
    save_run(driver, earlier);
    save_run(driver, (Checkpoint){.level = 2, .lives = 3, .score = 800, .run = {{4}}});
    driver_restart(driver, "");
    driver_click(driver, "Next");
    driver_portray(driver, "saved-runs");
    driver_click(driver, "Continue");
    driver_await_title(driver, "score 12345");
    const RoomState *room = &session_state(driver_app(driver)->session)->room;
    assert_memory_equal(&room->checkpoint, &earlier, sizeof earlier);

    saved_run_remove(&driver_app(driver)->store, &earlier);
    driver_restart(driver, "");
    SavedRuns runs;
    saved_runs_load(&driver_app(driver)->store, &runs);
    assert_int_equal(runs.count, 2);
    assert_memory_equal(&runs.list[0].checkpoint, &earlier, sizeof earlier);
    driver_close(driver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_paddle_lies_under_the_pointer_at_any_size),
        cmocka_unit_test(quick_clicks_serve_and_do_not_delay_the_paddle),
        cmocka_unit_test(keys_go_by_place_and_can_be_rebound),
        cmocka_unit_test(a_key_moves_the_paddle_as_far_at_any_frame_rate),
        cmocka_unit_test(sensitivity_scales_the_mouse),
        cmocka_unit_test(an_unplugged_stick_stops_steering),
        cmocka_unit_test(escape_and_lost_focus_free_the_pointer_and_pause),
        cmocka_unit_test(a_run_is_resumed_after_quitting),
        cmocka_unit_test(a_lost_run_shows_results_and_a_score_and_is_over),
        cmocka_unit_test(a_game_over_leaves_another_window_s_run),
        cmocka_unit_test(any_saved_run_can_be_resumed_and_outlasts_a_loss_elsewhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
