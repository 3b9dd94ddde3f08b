// Keyboards of other layouts, input methods, worn sticks, the screen saver, and no home folder.
#include "client/app/program.h"
#include "client/app/session.h"
#include "client/desktop/desktop.h"
#include "client/screens/navigation.h"
#include "client/ui/state.h"
#include "tests/desktop/driver.h"

#include <string.h>

static SDL_Event key_down(SDL_Scancode place, SDL_Keycode symbol, Uint16 modifiers) {
    return (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {place, symbol, modifiers, 0}}};
}

static void shortcuts_work_on_any_layout(void **state) {
    (void)state;
    static const struct {
        SDL_Scancode place;
        SDL_Keycode symbol, shortcut;
    } KEYS[] = {
        {SDL_SCANCODE_V, 0x43c, SDLK_v},                   // Russian
        {SDL_SCANCODE_PERIOD, 0x44e, SDLK_PERIOD},         // Russian
        {SDL_SCANCODE_COMMA, SDLK_SEMICOLON, SDLK_PERIOD}, // AZERTY
        {SDL_SCANCODE_M, SDLK_COMMA, SDLK_COMMA},          // AZERTY
        {SDL_SCANCODE_Q, SDLK_a, SDLK_a},                  // AZERTY
        {SDL_SCANCODE_PERIOD, SDLK_v, SDLK_v},             // Dvorak
    };
    Driver *driver = driver_open("");
    Ui *ui = driver_app(driver)->ui;
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        SDL_Event event = key_down(KEYS[i].place, KEYS[i].symbol, 0);
        ui_event(ui, 0, &event);
        assert_int_equal(ui->input.key, KEYS[i].shortcut);
        driver_frames(driver, 2);
    }

    driver_click(driver, "Join");
    driver_click(driver, "Address or invite");
    SDL_SetClipboardText("pasted");
    driver_event(driver, key_down(SDL_SCANCODE_V, 0x43c, KMOD_LCTRL));
    driver_type(driver, "м");
    assert_string_equal(ui->edited_text, "pasted");
    driver_event(driver, (SDL_Event){.type = SDL_KEYUP});
    driver_type(driver, "м");
    assert_string_equal(ui->edited_text, "pastedм");

    const char *preview = "きょうはみんなでいっしょにあそびましょう";
    driver_event(driver,
                 (SDL_Event){.editExt = {SDL_TEXTEDITING_EXT, .text = SDL_strdup(preview)}});
    assert_string_equal(ui->cursor.composing, preview);
    driver_close(driver);
}

static void a_worn_stick_rests_and_the_screen_stays_on(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    const Input *intent = driver_app(driver)->intents;
    assert_true(SDL_IsScreenSaverEnabled());
    driver_click(driver, "Play");
    driver_await_title(driver, "Match - Co-op, score");
    assert_false(SDL_IsScreenSaverEnabled());
    Fixed start = intent->target;
    driver_plug(driver, true);
    driver_stick(driver, 0.2f);
    driver_frames(driver, 30);
    assert_int_equal(intent->target, start);
    driver_stick(driver, 0.35f);
    assert_true(intent->target > start);
    driver_key(driver, SDL_SCANCODE_ESCAPE);
    DRIVER_AWAIT(driver, SDL_IsScreenSaverEnabled());
    driver_close(driver);
}

static void with_no_folder_the_game_plays_and_says_so_once(void **state) {
    (void)state;
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", true);
    Services *services = desktop_create();
    App *app =
        app_create(&(Launch){.has_mode = true, .rule = paddle_rule_default()}, services, NULL);
    assert_non_null(app);
    open_first_screens(app);
    for (int frame = 0; frame < 60; frame++) {
        app_frame(app, app->now + SECONDS(1) / 60);
    }
    assert_ptr_equal(app_screen(app), &MATCH_SCREEN);
    app->preferences.volume = 0;
    app_save_preferences(app);
    assert_int_equal(app->ui->toast_count, 1);
    assert_non_null(strstr(app->ui->toasts[0].text, "Nothing will be saved"));
    app_destroy(app);
    desktop_destroy(services);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shortcuts_work_on_any_layout),
        cmocka_unit_test(a_worn_stick_rests_and_the_screen_stays_on),
        cmocka_unit_test(with_no_folder_the_game_plays_and_says_so_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
