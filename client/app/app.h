// The game as its screens see it: what they share, and how one leads to another.
// Screens form a stack with the home screen at the bottom, and only the top one runs.
#pragma once

#include "client/app/launch.h"
#include "client/app/services.h"
#include "client/board/board.h"
#include "client/input/couch.h"
#include "client/input/steering.h"
#include "client/profile/preferences.h"
#include "client/sound/sound.h"
#include "client/ui/ui.h"
#include "common/platform/platform.h"

typedef struct Session Session;
typedef struct AppInternals AppInternals;

typedef struct App {
    SDL_Window *window;
    Canvas *canvas;
    Ui *ui;
    Sound *sound;
    Couch couch;
    Steering steering[MAX_LOCAL_PLAYERS];
    Input intents[MAX_LOCAL_PLAYERS]; // where each player steers; the match screen keeps these
    Launch launch;
    Store store;
    Preferences preferences;
    Preferences saved_preferences; // `preferences` when this window last loaded or saved them
    KeyPair keys;
    Micros now;        // when this frame began
    float seconds;     // since the frame before, or one frame's worth after a rest
    Micros touched_at; // when the player last did anything
    bool focused;      // the window has the keyboard
    bool in_play;      // a `watch` sets this to keep frames coming, even while hidden
    char status[400];  // a `watch` may put details for the window's title here
    bool failed;       // the player is being told why they cannot get in
    Services *services;
    Session *session;                                     // to the server that we play on, or NULL
    void (*open_file)(struct App *app, const char *path); // for one dropped on the window
    AppInternals *internals; // the window and the stack of screens, private to app/
} App;

// How another player can join while a screen is on top.
typedef enum Joining {
    JOINING_CLOSED,
    JOINING_BY_GAMEPAD, // with the rematch button, which nobody presses there for another reason
    JOINING_OPEN,       // any button of a free gamepad, or the serve key of a free half
} Joining;

// What the stack knows of a screen. Only `title` and `frame` are needed.
typedef struct Screen {
    const char *title;
    size_t state_size; // of the `state` below, which starts zeroed and lasts until `leave`
    bool plain_ground; // nothing is drawn behind it
    bool takes_chords; // Ctrl+Z, Ctrl+S and the like are its own, and not a browser's
    Joining joining;
    void (*enter)(App *app, void *state, const void *argument);
    // Draws the screen, and acts on what the player did.
    void (*frame)(App *app, void *state);
    void (*leave)(App *app, void *state);
    // These two run for covered screens too. `watch` comes first, from the top screen down, even
    // if nothing is to be drawn; `overlay` draws over the top screen.
    void (*watch)(App *app, void *state);
    void (*overlay)(App *app, void *state);
    // Is offered a file that was dropped or picked while the screen is on top, and returns whether
    // it dealt with it. In a browser the path lasts only for the call.
    bool (*open_file)(App *app, void *state, const char *path);
    // Runs when the player closes the window, for covered screens too. True keeps the window open,
    // because the screen has a question to ask first.
    bool (*delays_quit)(App *app, void *state);
} Screen;

// Calls `enter` at once, so `argument` need not outlive the call.
void app_push(App *app, const Screen *screen, const void *argument);
// The same, but the screen goes under `above`, which is open, and shows once that one closes.
void app_insert(App *app, const Screen *above, const Screen *screen, const void *argument);
// Closes the top screen. Its `leave` runs once the frame is over. It may be called from `enter`.
void app_pop(App *app);
// Closes screens until `screen` is on top, or only the first one is left.
void app_pop_to(App *app, const Screen *screen);
const Screen *app_screen(const App *app);
// The state of an open screen, or NULL.
void *app_state_of(const App *app, const Screen *screen);
// Calls the top screen's `open_file`. False if it has none.
bool app_offer_file(App *app, const char *path);
void app_quit(App *app);

// The one given on the command line, or else the saved one.
const char *app_player_name(const App *app);

// Makes App.preferences take effect.
void app_apply_preferences(App *app);
// Saves what the player has changed in this window.
void app_save_preferences(App *app);

// ui_header, with Back closing the screen. Returns the area to fill.
Rect app_page(App *app, const char *title);
