// The smash, the rescue and the pick of an upgrade, with each device.
#include "client/app/session.h"
#include "client/profile/experience.h"
#include "client/profile/saved_run.h"
#include "client/screens/match_controls.h"
#include "client/screens/navigation.h"
#include "client/view/rescue.h"
#include "common/ai/forecast.h"
#include "common/game/upgrades.h"
#include "common/levels/short_run.h"
#include "tests/desktop/driver.h"

enum {
    MOST_TRIES = 5, // the match is a real one, so a second ball or a teammate can spoil a try
};

static const Hand HANDS[] = {BY_MOUSE, BY_KEYBOARD, BY_GAMEPAD, BY_TOUCH};
static const Point OPEN_GROUND = {480, 400};

static const View *view_of(Driver *driver) {
    return client_view(session_client(driver_app(driver)->session));
}

static Driver *start_run(int bots) {
    Driver *driver = driver_open("");
    driver_plug(driver, true);
    RoomRequest run = solo_room_request(MODE_COOP);
    run.settings.difficulty = DIFFICULTY_EASY;
    run.settings.bots = bots;
    run.settings.seats = bots + 1;
    open_solo_game(driver_app(driver), run);
    driver_await_title(driver, "Match - Co-op, score");
    return driver;
}

// Plays one frame. Returns the ticks until the next ball lands in the player's lane.
static int keep_rally(Driver *driver) {
    const Scene *scene = &view_of(driver)->scene;
    const Player *player = &scene->players[0];
    assert_true(scene->tick < 900 * TICK_RATE && scene->status.phase != PHASE_OVER);
    int soonest = INT32_MAX;
    for (const Ball *ball = scene->balls; ball < scene->balls + SCENE_BALLS; ball++) {
        Arrival arrival;
        if (forecast_arrival(scene, player, ball, &arrival) && arrival.incoming &&
            arrival.ticks < soonest && arrival.x < player->lane_right) {
            soonest = arrival.ticks;
            driver_app(driver)->steering[0].target = (float)arrival.x / FIXED_ONE;
        }
    }
    driver_frames(driver, 1);
    return soonest;
}

static void click_in_place(Driver *driver, Uint8 button) {
    driver_event(driver,
                 (SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = button, .state = 1}});
    driver_event(driver, (SDL_Event){.button = {SDL_MOUSEBUTTONUP, .button = button}});
}

static void swing(Driver *driver, Hand hand) {
    if (hand == BY_MOUSE) {
        click_in_place(driver, SDL_BUTTON_LEFT);
    } else if (hand == BY_KEYBOARD) {
        driver_key(driver, SDL_SCANCODE_SPACE);
    } else if (hand == BY_GAMEPAD) {
        driver_button(driver, SDL_CONTROLLER_BUTTON_A);
    } else {
        driver_finger(driver, SDL_FINGERDOWN, 1, OPEN_GROUND);
        driver_finger(driver, SDL_FINGERUP, 1, OPEN_GROUND);
    }
}

static void every_device_smashes_and_the_game_remembers_it(void **state) {
    (void)state;
    Driver *driver = start_run(0);
    for (int i = 0; i < (int)COUNT_OF(HANDS); i++) {
        if (HANDS[i] == BY_TOUCH) {
            driver_finger(driver, SDL_FINGERDOWN, 0, OPEN_GROUND);
        }
        const Player *player = &view_of(driver)->scene.players[0];
        for (int tries = 0; player->smashes == i; tries++) {
            assert_true(tries < MOST_TRIES);
            while (keep_rally(driver) != SMASH_WINDOW - 1) {
            }
            swing(driver, HANDS[i]);
            for (int frame = 0; frame < TICK_RATE / 2; frame++) {
                keep_rally(driver);
            }
        }
    }
    driver_restart(driver, "");
    Experience experience;
    experience_load(&driver_app(driver)->store, &experience);
    assert_true(experience.smashed && !experience.rescued);
    driver_close(driver);
}

static void rescue(Driver *driver, Hand hand) {
    if (hand == BY_MOUSE) {
        click_in_place(driver, SDL_BUTTON_MIDDLE);
    } else if (hand == BY_KEYBOARD) {
        driver_key(driver, SDL_SCANCODE_DOWN);
    } else if (hand == BY_GAMEPAD) {
        driver_button(driver, SDL_CONTROLLER_BUTTON_B);
    } else {
        Point button = rect_center(driver_widget(driver, "Rescue"));
        driver_finger(driver, SDL_FINGERDOWN, 1, button);
        driver_finger(driver, SDL_FINGERUP, 1, button);
    }
}

static bool is_rescuing(const Scene *scene) {
    for (const Effect *effect = scene->effects; effect < scene->effects + SCENE_EFFECTS; effect++) {
        if (effect->extra == EXTRA_RESCUE && effect->source == 0) {
            return true;
        }
    }
    return false;
}

static void every_device_rescues(void **state) {
    (void)state;
    Driver *driver = start_run(1);
    for (size_t i = 0; i < COUNT_OF(HANDS); i++) {
        if (HANDS[i] == BY_TOUCH) {
            driver_finger(driver, SDL_FINGERDOWN, 0, OPEN_GROUND);
        }
        int tries = 0;
        do {
            assert_true(tries++ < MOST_TRIES);
            while (!rescue_is_possible(&view_of(driver)->scene, 0)) {
                keep_rally(driver);
            }
            rescue(driver, HANDS[i]);
            driver_frames(driver, 4);
        } while (!is_rescuing(&view_of(driver)->scene));
        assert_false(driver_has_widget(driver, "Resume"));
    }
    driver_close(driver);
}

// The cards over a short run whose first level is cleared at once.
typedef struct PickScreen {
    World world;
    View view;
    PickMenu menu;
} PickScreen;

static void enter_picks(App *app, void *state, const void *argument) {
    (void)app;
    (void)argument;
    PickScreen *screen = state;
    Level level;
    short_run_level(1, 0, &level);
    WorldConfig config = world_config_default(MODE_COOP);
    config.level = &level;
    config.short_run = true;
    config.occupied = 1;
    world_init(&screen->world, &config);
    screen->world.rules.state.bricks_left = 0;
    view_set_seat(&screen->view, 0);
}

static void show_picks(App *app, void *state) {
    PickScreen *screen = state;
    Inputs inputs = {.occupied = 1};
    if (offers_are_open(app, &screen->view)) {
        inputs.seats[0] = pick_menu_input(&screen->menu, &screen->view);
    }
    static Events events;
    world_step(&screen->world, &inputs, &events);
    screen->view.scene = screen->world.scene;
    BoardLayout layout = board_layout(app->canvas, canvas_bounds(app->canvas), &screen->view);
    pick_menu_frame(app, &screen->menu, &screen->view, &layout);
    ui_keep_animating(app->ui);
}

static void every_device_picks_each_offer(void **state) {
    (void)state;
    static const Screen PICK_SCREEN = {"Pick", sizeof(PickScreen), .plain_ground = true,
                                       .enter = enter_picks, .frame = show_picks};
    Driver *driver = driver_open("");
    driver_plug(driver, true);
    for (size_t i = 0; i < COUNT_OF(HANDS) * UPGRADE_OFFERS; i++) {
        app_push(driver_app(driver), &PICK_SCREEN, NULL);
        driver_frames(driver, BONUS_TICKS + 5);
        const Player *player = &((PickScreen *)driver_screen_state(driver))->view.scene.players[0];
        int wanted = player->offers[i % UPGRADE_OFFERS];
        assert_int_equal(player->pick, UPGRADE_NONE);
        driver_choose(driver, HANDS[i / UPGRADE_OFFERS], upgrade_kind(wanted)->name);
        driver_frames(driver, TICK_RATE / 2);
        assert_int_equal(player->upgrades, 1 << wanted);
        app_pop(driver_app(driver));
        driver_frames(driver, 1);
    }
    driver_close(driver);
}

static void two_windows_add_to_one_experience(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    Store *store = &driver_app(driver)->store;
    experience_save(store, &(Experience){.smashed = true, .caught[EXTRA_GUN] = true});
    experience_save(store, &(Experience){.caught[EXTRA_SLOW] = true});
    Experience both;
    experience_load(store, &both);
    assert_true(both.smashed && both.caught[EXTRA_GUN] && both.caught[EXTRA_SLOW]);
    assert_false(both.rescued || both.caught[EXTRA_FAST]);
    driver_close(driver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_device_smashes_and_the_game_remembers_it),
        cmocka_unit_test(every_device_rescues),
        cmocka_unit_test(every_device_picks_each_offer),
        cmocka_unit_test(two_windows_add_to_one_experience),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
