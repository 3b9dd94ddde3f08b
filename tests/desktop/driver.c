#include "tests/desktop/driver.h"

#include "client/app/internals.h"
#include "client/desktop/command_line.h"
#include "client/desktop/desktop.h"
#include "client/screens/navigation.h"
#include "client/ui/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FRAME (SECONDS(1) / 60)
#define TIMEOUT SECONDS(60)

enum {
    MAX_ARGUMENTS = 16,
};

struct Driver {
    App *app;
    Services *services;
    char folder[MAX_PATH_BYTES];
    char flags[1024]; // App.launch points into these
    SDL_Joystick *gamepads[MAX_LOCAL_PLAYERS];
    int held; // which of them is worked
    uv_loop_t *shared_loop;
    SDL_FPoint fingers[2]; // where they last were, in shares of the window
};

static void start(Driver *driver, const char *flags) {
    char *arguments[MAX_ARGUMENTS] = {"breakout"};
    int count = 1;
    SDL_strlcpy(driver->flags, flags, sizeof driver->flags);
    for (char *word = strtok(driver->flags, " "); word; word = strtok(NULL, " ")) {
        assert_true(count < MAX_ARGUMENTS - 1);
        arguments[count++] = word;
    }
    Launch launch;
    assert_int_equal(launch_parse(&launch, count, arguments), OPTIONS_PROCEED);
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", true);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    driver->app = app_create(&launch, driver->services, driver->folder);
    if (!driver->app) {
        fail_msg("%s", SDL_GetError());
    }
    open_first_screens(driver->app);
    driver_frames(driver, 3);
}

Driver *driver_open(const char *flags) {
    Driver *driver = calloc(1, sizeof *driver);
    assert_non_null(driver);
    driver->services = desktop_create();
    assert_non_null(driver->services);
    char pattern[MAX_PATH_BYTES];
    size_t size = sizeof pattern;
    assert_int_equal(uv_os_tmpdir(pattern, &size), 0);
    SDL_strlcat(pattern, "/breakout-XXXXXX", sizeof pattern);
    uv_fs_t request;
    assert_int_equal(uv_fs_mkdtemp(NULL, &request, pattern, NULL), 0);
    snprintf(driver->folder, sizeof driver->folder, "%s/", request.path);
    uv_fs_req_cleanup(&request);
    start(driver, flags);
    return driver;
}

void driver_restart(Driver *driver, const char *flags) {
    app_destroy(driver->app);
    SDL_zeroa(driver->gamepads);
    start(driver, flags);
}

static void remove_tree(const char *path) {
    uv_fs_t request;
    uv_dirent_t entry;
    bool is_folder = uv_fs_scandir(NULL, &request, path, 0, NULL) >= 0;
    while (is_folder && uv_fs_scandir_next(&request, &entry) == 0) {
        char inner[MAX_PATH_BYTES];
        assert_int_equal(file_join(inner, path, entry.name), 0);
        remove_tree(inner);
    }
    uv_fs_req_cleanup(&request);
    assert_int_equal(remove(path), 0);
}

void driver_close(Driver *driver) {
    app_destroy(driver->app);
    desktop_destroy(driver->services);
    remove_tree(driver->folder);
    free(driver);
}

App *driver_app(Driver *driver) {
    return driver->app;
}

void driver_share_loop(Driver *driver, uv_loop_t *loop) {
    driver->shared_loop = loop;
}

void driver_frames(Driver *driver, int count) {
    for (int i = 0; i < count; i++) {
        if (driver->shared_loop) {
            uv_run(driver->shared_loop, UV_RUN_NOWAIT);
        }
        app_frame(driver->app, driver->app->now + FRAME);
    }
}

static void settle(Driver *driver) {
    do {
        driver_frames(driver, 1);
    } while (SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT) || !ui_wants_events(driver->app->ui));
    driver_frames(driver, 2);
}

void driver_event(Driver *driver, SDL_Event event) {
    assert_int_equal(SDL_PushEvent(&event), 1);
    settle(driver);
}

static SDL_Event key_event(SDL_Scancode key, SDL_Keymod modifiers, bool down) {
    SDL_Keysym symbol = {key, SDL_GetKeyFromScancode(key), (Uint16)modifiers, 0};
    return (SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .state = down, .keysym = symbol}};
}

void driver_hold(Driver *driver, SDL_Scancode key, bool down) {
    driver_event(driver, key_event(key, KMOD_NONE, down));
}

void driver_chord(Driver *driver, SDL_Keymod modifiers, SDL_Scancode key) {
    driver_event(driver, key_event(key, modifiers, true));
    driver_event(driver, key_event(key, modifiers, false));
}

void driver_key(Driver *driver, SDL_Scancode key) {
    driver_chord(driver, KMOD_NONE, key);
}

void driver_type(Driver *driver, const char *text) {
    while (*text) {
        SDL_Event event = {.type = SDL_TEXTINPUT};
        text += SDL_utf8strlcpy(event.text.text, text, sizeof event.text.text);
        driver_event(driver, event);
    }
}

static SDL_Point in_window(const Driver *driver, Point point) {
    point = canvas_to_window(driver->app->canvas, point);
    return (SDL_Point){(int)lroundf(point.x), (int)lroundf(point.y)};
}

void driver_point_at(Driver *driver, Point point) {
    SDL_Point at = in_window(driver, point);
    driver_event(driver, (SDL_Event){.motion = {SDL_MOUSEMOTION, .x = at.x, .y = at.y}});
}

static void mouse_button(Driver *driver, Point point, Uint8 button, bool down) {
    SDL_Point at = in_window(driver, point);
    Uint32 type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
    driver_event(driver, (SDL_Event){.button = {type, .button = button, .state = down, .x = at.x,
                                                .y = at.y}});
}

void driver_drag(Driver *driver, Point from, Point to) {
    driver_point_at(driver, from);
    mouse_button(driver, from, SDL_BUTTON_LEFT, true);
    driver_point_at(driver, to);
    mouse_button(driver, to, SDL_BUTTON_LEFT, false);
}

void driver_click_at(Driver *driver, Point point) {
    driver_point_at(driver, point);
    mouse_button(driver, point, SDL_BUTTON_LEFT, true);
    mouse_button(driver, point, SDL_BUTTON_LEFT, false);
}

void driver_right_click_at(Driver *driver, Point point) {
    mouse_button(driver, point, SDL_BUTTON_RIGHT, true);
    mouse_button(driver, point, SDL_BUTTON_RIGHT, false);
}

SDL_Event driver_finger_event(Driver *driver, Uint32 type, int finger, Point point) {
    Rect bounds = canvas_bounds(driver->app->canvas);
    SDL_FPoint at = {point.x / bounds.w, point.y / bounds.h};
    SDL_FPoint from = type == SDL_FINGERMOTION ? driver->fingers[finger] : at;
    driver->fingers[finger] = at;
    return (SDL_Event){.tfinger = {type, .touchId = 1, .fingerId = finger, .x = at.x, .y = at.y,
                                   .dx = at.x - from.x, .dy = at.y - from.y}};
}

void driver_finger(Driver *driver, Uint32 type, int finger, Point point) {
    driver_event(driver, driver_finger_event(driver, type, finger, point));
}

void driver_tap_at(Driver *driver, Point point) {
    driver_finger(driver, SDL_FINGERDOWN, 0, point);
    driver_finger(driver, SDL_FINGERUP, 0, point);
}

void driver_swipe(Driver *driver, Point from, Point to) {
    driver_finger(driver, SDL_FINGERDOWN, 0, from);
    driver_finger(driver, SDL_FINGERMOTION, 0, to);
    driver_frames(driver, 15);
    driver_finger(driver, SDL_FINGERUP, 0, to);
}

// Among the widgets of the last frame that respond.
static const Widget *find_widget(const Ui *ui, const char *label) {
    for (int i = 0; i < ui->widgets.count; i++) {
        const Widget *widget = &ui->widgets.list[i];
        if (widget->enabled && widget->layer == ui->top_layer &&
            strcmp(widget->label, label) == 0) {
            return widget;
        }
    }
    return NULL;
}

Rect driver_widget(Driver *driver, const char *label) {
    const Widget *widget = find_widget(driver->app->ui, label);
    if (!widget) {
        fail_msg("no \"%s\" on \"%s\"", label, SDL_GetWindowTitle(driver->app->window));
    }
    return widget ? widget->rect : (Rect){0};
}

void driver_click(Driver *driver, const char *label) {
    driver_click_at(driver, rect_center(driver_widget(driver, label)));
}

void driver_take_gamepad(Driver *driver, int number) {
    assert_in_range(number, 0, MAX_LOCAL_PLAYERS - 1);
    driver->held = number;
}

void driver_plug(Driver *driver, bool plugged) {
    if (plugged) {
        int index =
            SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                      SDL_CONTROLLER_BUTTON_MAX, 0);
        driver->gamepads[driver->held] = SDL_JoystickOpen(index);
        assert_non_null(driver->gamepads[driver->held]);
    } else {
        SDL_JoystickID id = SDL_JoystickInstanceID(driver->gamepads[driver->held]);
        for (int index = 0; index < SDL_NumJoysticks(); index++) {
            if (SDL_JoystickGetDeviceInstanceID(index) == id) {
                SDL_JoystickDetachVirtual(index);
            }
        }
        SDL_JoystickClose(driver->gamepads[driver->held]);
        driver->gamepads[driver->held] = NULL;
    }
    settle(driver);
}

void driver_button(Driver *driver, SDL_GameControllerButton button) {
    for (int down = 1; down >= 0; down--) {
        assert_int_equal(
            SDL_JoystickSetVirtualButton(driver->gamepads[driver->held], button, (Uint8)down), 0);
        settle(driver);
    }
}

void driver_stick(Driver *driver, float push) {
    Sint16 value = (Sint16)(push * SDL_JOYSTICK_AXIS_MAX);
    assert_int_equal(SDL_JoystickSetVirtualAxis(driver->gamepads[driver->held],
                                                SDL_CONTROLLER_AXIS_LEFTX, value),
                     0);
    settle(driver);
}

static void press(Driver *driver, Hand hand, SDL_Scancode key, SDL_GameControllerButton button) {
    if (hand == BY_GAMEPAD) {
        driver_button(driver, button);
    } else {
        driver_key(driver, key);
    }
}

void driver_choose(Driver *driver, Hand hand, const char *label) {
    driver_await(driver, driver_has_widget, label);
    if (hand == BY_TOUCH) {
        float middle = canvas_bounds(driver->app->canvas).h / 2;
        float y = rect_center(driver_widget(driver, label)).y;
        for (int swipes = 0; y < 0 || y >= 2 * middle; swipes++) {
            assert_true(swipes < 10);
            driver_swipe(driver, (Point){4, middle}, (Point){4, y < 0 ? 2 * middle : 0});
            y = rect_center(driver_widget(driver, label)).y;
        }
        driver_tap_at(driver, rect_right(driver_widget(driver, label), 12));
        return;
    }
    if (hand == BY_MOUSE) {
        Rect rect = driver_widget(driver, label);
        driver_click_at(driver, rect_right(rect, 12)); // where a choice has its forward arrow
        return;
    }
    for (int steps = 0; strcmp(ui_focused_label(driver->app->ui), label) != 0; steps++) {
        assert_true(steps < MAX_WIDGETS);
        press(driver, hand, SDL_SCANCODE_TAB, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    }
    press(driver, hand, SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_A);
}

void driver_back(Driver *driver, Hand hand) {
    if (hand == BY_MOUSE || hand == BY_TOUCH) {
        driver_choose(driver, hand, "Back");
    } else {
        press(driver, hand, SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_B);
    }
}

bool driver_has_widget(Driver *driver, const char *label) {
    return find_widget(driver->app->ui, label) != NULL;
}

bool driver_says(Driver *driver, const char *words) {
    const Ui *ui = driver->app->ui;
    for (int i = 0; i < ui->toast_count; i++) {
        if (strstr(ui->toasts[i].text, words)) {
            return true;
        }
    }
    return strstr(ui->dialog_text, words) != NULL;
}

bool driver_has_title(Driver *driver, const char *words) {
    return strstr(SDL_GetWindowTitle(driver->app->window), words) != NULL;
}

void driver_linger(Driver *driver, Micros since, const char *awaited) {
    if (platform_now() > since + TIMEOUT) {
        fail_msg("\"%s\" never came on \"%s\"", awaited, SDL_GetWindowTitle(driver->app->window));
    }
    SDL_Delay(FRAME / MILLISECONDS(1));
    driver_frames(driver, 1);
}

void driver_await(Driver *driver, DriverCheck *check, const char *words) {
    for (Micros since = platform_now(); !check(driver, words);) {
        driver_linger(driver, since, words);
    }
    settle(driver);
}

void driver_await_title(Driver *driver, const char *words) {
    driver_await(driver, driver_has_title, words);
}

void driver_resize(Driver *driver, int width, int height) {
    SDL_SetWindowSize(driver->app->window, width, height);
    settle(driver);
}

void *driver_screen_state(Driver *driver) {
    const AppInternals *internals = driver->app->internals;
    return internals->stack[internals->depth - 1].state;
}

SDL_Surface *driver_capture(Driver *driver) {
    App *app = driver->app;
    app->seconds = 0;
    canvas_begin(app->canvas);
    stack_draw(app);
    canvas_end(app->canvas);
    return canvas_capture(app->canvas);
}

void driver_screenshot(Driver *driver, const char *path) {
    SDL_Surface *picture = driver_capture(driver);
    assert_non_null(picture);
    assert_int_equal(SDL_SaveBMP(picture, path), 0);
    SDL_FreeSurface(picture);
}

void driver_portray(Driver *driver, const char *name) {
    static const SDL_Point SIZES[] = {{800, 600}, {2560, 1440}};
    const char *folder = SDL_getenv("BREAKOUT_SCREENSHOTS");
    SDL_Point before;
    SDL_GetWindowSize(driver->app->window, &before.x, &before.y);
    for (size_t i = 0; folder && i < SDL_arraysize(SIZES); i++) {
        char path[MAX_PATH_BYTES];
        snprintf(path, sizeof path, "%s/%s-%d.bmp", folder, name, SIZES[i].x);
        driver_resize(driver, SIZES[i].x, SIZES[i].y);
        driver_frames(driver, 30);
        driver_screenshot(driver, path);
        driver_resize(driver, before.x, before.y);
    }
}
