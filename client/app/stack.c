// The stack of screens, and the slide from one to the next.
#include "client/app/internals.h"
#include "client/board/art.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define SLIDE_SECONDS 0.24f
#define SLIDE_DISTANCE 36.0f

static OpenScreen *top(const App *app) {
    for (int i = app->internals->depth - 1; i >= 0; i--) {
        if (!app->internals->stack[i].closed) {
            return &app->internals->stack[i];
        }
    }
    return NULL;
}

static void arrive(App *app, float heading) {
    app->internals->arrival = 0;
    app->internals->heading = heading;
    app->internals->stale = true;
    ui_start_screen(app->ui, top(app)->focus);
}

static OpenScreen *find(const App *app, const Screen *screen) {
    for (int i = 0; i < app->internals->depth; i++) {
        OpenScreen *open = &app->internals->stack[i];
        if (open->screen == screen && !open->closed) {
            return open;
        }
    }
    return NULL;
}

static void *make_state(App *app, const Screen *screen) {
    void *state = app->internals->depth < MAX_SCREENS ? calloc(1, screen->state_size + 1) : NULL;
    if (!state) {
        ui_toast(app->ui, TONE_BAD, "There is no room to open another screen.");
    }
    return state;
}

void app_push(App *app, const Screen *screen, const void *argument) {
    AppInternals *internals = app->internals;
    void *state = make_state(app, screen);
    if (!state) {
        return;
    }
    if (top(app)) {
        top(app)->focus = ui_focus(app->ui);
    }
    internals->stack[internals->depth++] = (OpenScreen){.screen = screen, .state = state};
    arrive(app, 1);
    if (screen->enter) {
        screen->enter(app, state, argument);
    }
}

void app_insert(App *app, const Screen *above, const Screen *screen, const void *argument) {
    OpenScreen *place = find(app, above);
    assert(place);
    void *state = make_state(app, screen);
    if (!state) {
        return;
    }
    const OpenScreen *end = &app->internals->stack[app->internals->depth++];
    memmove(place + 1, place, sizeof *place * (size_t)(end - place));
    *place = (OpenScreen){.screen = screen, .state = state};
    if (screen->enter) {
        screen->enter(app, state, argument);
    }
}

void app_pop(App *app) {
    if (top(app) != app->internals->stack) {
        top(app)->closed = true;
        arrive(app, -1);
    }
}

void app_pop_to(App *app, const Screen *screen) {
    while (top(app)->screen != screen && top(app) != app->internals->stack) {
        app_pop(app);
    }
}

const Screen *app_screen(const App *app) {
    return top(app)->screen;
}

void *app_state_of(const App *app, const Screen *screen) {
    const OpenScreen *open = find(app, screen);
    return open ? open->state : NULL;
}

bool app_offer_file(App *app, const char *path) {
    const OpenScreen *open = top(app);
    app->internals->stale = true;
    return open->screen->open_file && open->screen->open_file(app, open->state, path);
}

Rect app_page(App *app, const char *title) {
    bool back;
    Rect page = ui_header(app->ui, title, &back);
    if (back) {
        app_pop(app);
    }
    return page;
}

// Lets go of the screens that were closed.
static void stack_sweep(App *app) {
    AppInternals *internals = app->internals;
    for (int i = internals->depth - 1; i >= 0; i--) {
        OpenScreen *open = &internals->stack[i];
        if (open->closed) {
            if (open->screen->leave) {
                open->screen->leave(app, open->state);
            }
            free(open->state);
            memmove(open, open + 1, sizeof *open * (size_t)(--internals->depth - i));
        }
    }
}

void stack_clear(App *app) {
    for (int i = 0; i < app->internals->depth; i++) {
        app->internals->stack[i].closed = true;
    }
    stack_sweep(app);
}

void stack_watch(App *app) {
    for (int i = app->internals->depth - 1; i >= 0; i--) {
        OpenScreen *open = &app->internals->stack[i];
        if (!open->closed && open->screen->watch) {
            open->screen->watch(app, open->state);
        }
    }
    stack_sweep(app);
}

bool stack_delays_quit(App *app) {
    for (int i = app->internals->depth - 1; i >= 0; i--) {
        OpenScreen *open = &app->internals->stack[i];
        if (!open->closed && open->screen->delays_quit &&
            open->screen->delays_quit(app, open->state)) {
            app->internals->stale = true;
            return true;
        }
    }
    return false;
}

void stack_draw(App *app) {
    AppInternals *internals = app->internals;
    const OpenScreen *shown = top(app);
    ui_begin(app->ui, app->now, app->seconds, app->preferences.reduced_motion);
    if (!shown->screen->plain_ground) {
        draw_sky(app->canvas, canvas_bounds(app->canvas), COLOR(0x7a4dff), COLOR(0x1f8fff), 0);
    }
    internals->arrival =
        app->preferences.reduced_motion ? 1 : internals->arrival + app->seconds / SLIDE_SECONDS;
    if (internals->arrival < 1) {
        ui_keep_animating(app->ui);
    }
    float arrived = ease_out(internals->arrival);
    canvas_push(app->canvas);
    canvas_fade(app->canvas, arrived);
    canvas_move(app->canvas, internals->heading * SLIDE_DISTANCE * (1 - arrived), 0);
    shown->screen->frame(app, shown->state);
    canvas_pop(app->canvas);

    for (int i = 0; i < internals->depth; i++) {
        OpenScreen *open = &internals->stack[i];
        if (!open->closed && open->screen->overlay) {
            open->screen->overlay(app, open->state);
        }
    }
    ui_end(app->ui);
    // The widgets that ui_end has just seen belong to the screen before.
    if (top(app) != shown) {
        ui_start_screen(app->ui, top(app)->focus);
    }
    stack_sweep(app);
}
