// What the files of app/ share: the window's state, and the stack of screens.
#pragma once

#include "client/app/program.h"
#include "client/ui/frame.h"

enum {
    MAX_SCREENS = 12,
};

typedef struct OpenScreen {
    const Screen *screen;
    void *state;
    WidgetId focus; // to come back to
    bool closed;    // it stays in memory until the frame that closed it is over
} OpenScreen;

struct AppInternals {
    SDL_Renderer *renderer;
    OpenScreen stack[MAX_SCREENS];
    int depth;
    float arrival; // of the top screen, from 0 to 1
    float heading; // 1 if it came by a push, -1 by a pop
    bool hidden, stale, quitting;
    Micros drawn_at;
};

void stack_clear(App *app);
void stack_watch(App *app);
bool stack_delays_quit(App *app);
void stack_draw(App *app);

bool window_open(App *app);
void window_close(App *app);
void window_event(App *app, const SDL_Event *event);
void window_update_title(App *app);
void window_update_screen_saver(const App *app);
// The time between two refreshes of the display.
Micros window_frame_time(const App *app);
// Whether SDL draws to nowhere.
bool window_is_unseen(void);
