// The window, and the gamepads that come and go.
#include "client/app/internals.h"
#include "client/board/art.h"

#include <stdio.h>
#include <string.h>

#define STAYS_AWAKE SECONDS(60)

enum {
    SMALLEST_WIDTH = 320,
    SMALLEST_HEIGHT = 240,
    ICON_PIXELS = 64,
};

static bool driver_is(const char *name) {
    return strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

bool window_is_unseen(void) {
    return driver_is("offscreen") || driver_is("dummy");
}

static bool start_sdl(void) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    // A closed window may ask a question first. SDL_QUIT, as from a signal, may not.
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    // With no display SDL quietly picks a driver that draws to nowhere.
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    if (window_is_unseen() && !(asked && asked[0])) {
        SDL_SetError("there is no display to open a window on. Run it from a desktop, or set "
                     "DISPLAY; breakout-server and breakout-bot need no display");
        return false;
    }
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        log_write(LOG_WARNING, "gamepad", "gamepads will not work: %s", SDL_GetError());
    }
    return true;
}

// 16:9 and most of the desktop, or all of one that is no larger than that.
static SDL_Point first_size(void) {
    SDL_Rect desktop = {0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(0, &desktop);
    int height = SDL_max(720, desktop.h * 3 / 4);
    return (SDL_Point){SDL_min(height * 16 / 9, desktop.w), SDL_min(height, desktop.h)};
}

bool window_open(App *app) {
    if (!start_sdl()) {
        return false;
    }
    SDL_Point size = first_size();
    app->window = SDL_CreateWindow("Breakout", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   size.x, size.y, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!app->window) {
        return false;
    }
    SDL_SetWindowMinimumSize(app->window, SMALLEST_WIDTH, SMALLEST_HEIGHT);
    Uint32 kind = window_is_unseen() ? SDL_RENDERER_SOFTWARE : SDL_RENDERER_PRESENTVSYNC;
    app->internals->renderer = SDL_CreateRenderer(app->window, -1, kind);
    app->canvas = app->internals->renderer ? canvas_create(app->internals->renderer) : NULL;
    if (!app->canvas) {
        return false;
    }
    SDL_Surface *icon = emblem_surface(app->canvas, ICON_PIXELS);
    SDL_SetWindowIcon(app->window, icon);
    SDL_FreeSurface(icon);
    app->focused = true;
    return true;
}

void window_close(App *app) {
    if (app->canvas) {
        canvas_destroy(app->canvas);
    }
    if (app->internals->renderer) {
        SDL_DestroyRenderer(app->internals->renderer);
    }
    if (app->window) {
        SDL_DestroyWindow(app->window);
    }
    SDL_Quit();
}

static bool set_fullscreen(App *app, bool wanted) {
    if (app->services->set_fullscreen) {
        SDL_SetError("this browser does not allow it");
        return app->services->set_fullscreen(wanted);
    }
    return SDL_SetWindowFullscreen(app->window, wanted ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) == 0;
}

void app_apply_preferences(App *app) {
    sound_set_volume(app->sound, app->preferences.volume);
    if (!set_fullscreen(app, app->preferences.fullscreen)) {
        app->preferences.fullscreen = false;
        ui_toast(app->ui, TONE_BAD, "Could not go fullscreen: %s", SDL_GetError());
    }
}

static void window_changed(App *app, SDL_WindowEventID change) {
    if (change == SDL_WINDOWEVENT_FOCUS_GAINED || change == SDL_WINDOWEVENT_FOCUS_LOST) {
        app->focused = change == SDL_WINDOWEVENT_FOCUS_GAINED;
    } else if (change == SDL_WINDOWEVENT_MINIMIZED || change == SDL_WINDOWEVENT_HIDDEN) {
        app->internals->hidden = true;
        app->focused = false;
    } else if (change == SDL_WINDOWEVENT_RESTORED || change == SDL_WINDOWEVENT_SHOWN ||
               change == SDL_WINDOWEVENT_MAXIMIZED) {
        app->internals->hidden = false;
    } else if (change == SDL_WINDOWEVENT_CLOSE && stack_delays_quit(app)) {
        if (app->internals->hidden) {
            SDL_RestoreWindow(app->window);
        }
    } else if (change == SDL_WINDOWEVENT_CLOSE) {
        app_quit(app);
    }
}

static void gamepad_added(App *app, int device_index) {
    SDL_GameController *gamepad = SDL_GameControllerOpen(device_index);
    const char *join = button_label(app->preferences.bindings.of[ACTION_REMATCH].button);
    if (gamepad && join[0] && app_screen(app)->joining == JOINING_BY_GAMEPAD &&
        couch_has_place(&app->couch)) {
        ui_toast(app->ui, TONE_NEUTRAL, "Gamepad connected. Press %s to join as a new player.",
                 join);
    } else if (gamepad) {
        ui_toast(app->ui, TONE_NEUTRAL, "Gamepad connected");
    } else {
        ui_toast(app->ui, TONE_BAD, "Could not open the gamepad: %s", SDL_GetError());
    }
}

void window_event(App *app, const SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        app_quit(app);
    } else if (event->type == SDL_WINDOWEVENT) {
        window_changed(app, event->window.event);
    } else if (event->type == SDL_RENDER_TARGETS_RESET || event->type == SDL_RENDER_DEVICE_RESET) {
        canvas_forget_textures(app->canvas);
    } else if (event->type == SDL_CONTROLLERDEVICEADDED) {
        gamepad_added(app, event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        ui_toast(app->ui, TONE_NEUTRAL, "Gamepad disconnected");
    } else if (event->type == SDL_KEYDOWN && !event->key.repeat &&
               event->key.keysym.scancode == SDL_SCANCODE_F11) {
        app->preferences.fullscreen = !app->preferences.fullscreen;
        app_apply_preferences(app);
        app_save_preferences(app);
    }
}

void window_update_title(App *app) {
    char title[sizeof app->status + 96];
    snprintf(title, sizeof title, "%s - %s%sBreakout", app_screen(app)->title, app->status,
             app->status[0] ? " - " : "");
    if (strcmp(title, SDL_GetWindowTitle(app->window)) != 0) {
        SDL_SetWindowTitle(app->window, title);
    }
}

// The system does not count a gamepad as activity.
void window_update_screen_saver(const App *app) {
    bool in_menus = ui_uses_gamepad(app->ui) && app->now - app->touched_at < STAYS_AWAKE;
    if (!app->internals->hidden && (app->in_play || in_menus)) {
        SDL_DisableScreenSaver();
    } else {
        SDL_EnableScreenSaver();
    }
}

Micros window_frame_time(const App *app) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(app->window), &mode);
    return SECONDS(1) / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}
