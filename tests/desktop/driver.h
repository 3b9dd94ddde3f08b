// Runs the whole desktop program on SDL's dummy driver, one frame at a time, and works it as a
// player would: through real SDL events. Each driver has a preference folder of its own.
#pragma once

#include "client/screens/screens.h"
#include "common/os/file.h"
#include "tests/support/testing.h"

typedef struct Driver Driver;

// `flags` is the command line after the program's name, split at spaces, such as "--lab".
Driver *driver_open(const char *flags);
// Quits, and starts again on the same folder.
void driver_restart(Driver *driver, const char *flags);
void driver_close(Driver *driver);
App *driver_app(Driver *driver);

// From now on each frame turns this loop too, for a server or players that the test runs.
void driver_share_loop(Driver *driver, uv_loop_t *loop);

// Each frame moves App.now on by a 60th of a second.
void driver_frames(Driver *driver, int count);

// Each of these runs frames until its events have been acted on and the result is drawn.
void driver_event(Driver *driver, SDL_Event event);
void driver_resize(Driver *driver, int width, int height);
void driver_key(Driver *driver, SDL_Scancode key);
void driver_chord(Driver *driver, SDL_Keymod modifiers, SDL_Scancode key);
void driver_hold(Driver *driver, SDL_Scancode key, bool down);
void driver_type(Driver *driver, const char *text);
// Points are in canvas units.
void driver_click_at(Driver *driver, Point point);
void driver_right_click_at(Driver *driver, Point point);
void driver_point_at(Driver *driver, Point point);
void driver_drag(Driver *driver, Point from, Point to);
// `type` is SDL_FINGERDOWN, SDL_FINGERMOTION or SDL_FINGERUP, and `finger` is 0 or 1.
SDL_Event driver_finger_event(Driver *driver, Uint32 type, int finger, Point point);
void driver_finger(Driver *driver, Uint32 type, int finger, Point point);
void driver_tap_at(Driver *driver, Point point);
// The finger comes to rest before it lifts.
void driver_swipe(Driver *driver, Point from, Point to);
// Fails the test if no widget has the label.
void driver_click(Driver *driver, const char *label);
Rect driver_widget(Driver *driver, const char *label);
// A virtual gamepad. `push` is from -1, fully left, to 1.
void driver_take_gamepad(Driver *driver, int number); // for the next three; at first it is 0
void driver_plug(Driver *driver, bool plugged);
void driver_button(Driver *driver, SDL_GameControllerButton button);
void driver_stick(Driver *driver, float push);

typedef enum Hand {
    BY_MOUSE,
    BY_TOUCH, // which scrolls to the widget
    BY_KEYBOARD,
    BY_GAMEPAD, // which must be plugged in
} Hand;

// Goes to a widget and works it, or goes back, with that device alone.
void driver_choose(Driver *driver, Hand hand, const char *label);
void driver_back(Driver *driver, Hand hand);

typedef bool DriverCheck(Driver *driver, const char *words);
bool driver_has_title(Driver *driver, const char *words);
bool driver_has_widget(Driver *driver, const char *label);
// Whether a toast or a dialog holds these words.
bool driver_says(Driver *driver, const char *words);
// Runs frames in real time, for what needs a server. Fails the test after a minute.
void driver_await(Driver *driver, DriverCheck *check, const char *words);
void driver_await_title(Driver *driver, const char *words);
// The same for any condition.
#define DRIVER_AWAIT(driver, condition)                                                            \
    for (Micros since = platform_now(); !(condition);) {                                           \
        driver_linger(driver, since, #condition);                                                  \
    }
void driver_linger(Driver *driver, Micros since, const char *awaited);
// The top screen's state.
void *driver_screen_state(Driver *driver);
// Draws the screen again, and returns a copy that the caller frees.
SDL_Surface *driver_capture(Driver *driver);
// Saves it as a BMP.
void driver_screenshot(Driver *driver, const char *path);
// If BREAKOUT_SCREENSHOTS names a folder, saves the screen there in a small and a large window.
void driver_portray(Driver *driver, const char *name);
