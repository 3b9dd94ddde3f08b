#include "client/desktop/shell.h"

#include "common/platform/platform.h"

#include <SDL.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

#define LINK_KEY "Software\\Classes\\breakout"
#define COMMAND_KEY LINK_KEY "\\shell\\open\\command"

enum {
    COMMAND_SIZE = MAX_PATH_BYTES + 16,
};

// After "--", nothing in a link can pass for a flag.
static bool format_command(char command[COMMAND_SIZE]) {
    char program[MAX_PATH_BYTES];
    size_t size = sizeof program;
    return uv_exepath(program, &size) == 0 &&
           snprintf(command, COMMAND_SIZE, "\"%s\" -- \"%%1\"", program) < COMMAND_SIZE;
}

// False if links open another copy of the game, or this one before it was moved.
static bool opens_links(void) {
    char ours[COMMAND_SIZE];
    char stored[COMMAND_SIZE];
    DWORD size = sizeof stored;
    return format_command(ours) &&
           RegGetValueA(HKEY_CURRENT_USER, COMMAND_KEY, NULL, RRF_RT_REG_SZ, NULL, stored, &size) ==
               ERROR_SUCCESS &&
           strcmp(ours, stored) == 0;
}

static bool store(const char *key, const char *name, const char *text) {
    return RegSetKeyValueA(HKEY_CURRENT_USER, key, name, REG_SZ, text, (DWORD)strlen(text) + 1) ==
           ERROR_SUCCESS;
}

static bool set_opens_links(bool wanted) {
    if (!wanted) {
        return !opens_links() || RegDeleteTreeA(HKEY_CURRENT_USER, LINK_KEY) == ERROR_SUCCESS;
    }
    char command[COMMAND_SIZE];
    return format_command(command) && store(LINK_KEY, NULL, "URL:Breakout invite") &&
           store(LINK_KEY, "URL Protocol", "") && store(COMMAND_KEY, NULL, command);
}

static void let_sdl_dispatch(bool allowed) {
    SDL_SetHintWithPriority(SDL_HINT_WINDOWS_ENABLE_MESSAGELOOP, allowed ? "1" : "0",
                            SDL_HINT_OVERRIDE);
}

void shell_start(Services *services) {
    services->opens_links = opens_links;
    services->set_opens_links = set_opens_links;
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1"); // the candidates, when typing Chinese or Japanese
    let_sdl_dispatch(false);
}

// A timer's callback is given no context.
static struct {
    void (*frame)(void *context);
    void *context;
} held;

static void CALLBACK on_timer(HWND window, UINT message, UINT_PTR timer, DWORD time) {
    (void)window, (void)message, (void)timer, (void)time;
    void (*frame)(void *) = held.frame;
    if (frame) {
        held.frame = NULL; // a frame must not begin inside another
        let_sdl_dispatch(false);
        frame(held.context);
        let_sdl_dispatch(true);
        held.frame = frame;
    }
}

// The message that begins a drag, a resize or the window's menu returns only when that is over, but
// timers fire meanwhile. So messages are dispatched only here, between frames, with a timer set.
void shell_pump(void (*frame)(void *context), void *context) {
    held.frame = frame;
    held.context = context;
    UINT_PTR timer = SetTimer(NULL, 0, USER_TIMER_MINIMUM, on_timer);
    let_sdl_dispatch(true);
    SDL_PumpEvents();
    let_sdl_dispatch(false);
    KillTimer(NULL, timer);
    held.frame = NULL;
}
