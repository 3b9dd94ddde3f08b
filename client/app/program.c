#include "client/app/internals.h"
#include "client/app/local_players.h"
#include "client/profile/identity.h"
#include "protocol/messages/names.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>

// How long input may wait while nothing moves: briefly just after some, longer once left alone.
#define ALERT_SLEEP MILLISECONDS(8)
#define IDLE_SLEEP MILLISECONDS(40)
#define ALERT_TIME SECONDS(2)
#define LONGEST_FRAME MILLISECONDS(100)

static void report_file_problem(void *context, const char *problem) {
    const App *app = context;
    log_write(LOG_WARNING, "files", "%s", problem);
    ui_toast(app->ui, TONE_BAD, "%s", problem);
}

static void open_store(App *app, const char *folder) {
    app->store = (Store){.report = report_file_problem, .context = app};
    if (!folder) {
        report_file_problem(app, "Nothing will be saved, because there is no home folder that the "
                                 "game can write to.");
    }
    SDL_strlcpy(app->store.folder, folder ? folder : "", sizeof app->store.folder);
    app->preferences = preferences_load(&app->store);
    app->keys = identity_load(&app->store);
    if (!app->preferences.name[0]) {
        name_generate(&app->keys.public_key, 0, app->preferences.name);
    }
    app->saved_preferences = app->preferences;
}

App *app_create(const Launch *launch, Services *services, const char *folder) {
    App *app = calloc(1, sizeof *app);
    AppInternals *internals = calloc(1, sizeof *internals);
    if (!app || !internals || sodium_init() < 0) {
        free(app);
        free(internals);
        SDL_SetError("the system is out of memory or of file handles");
        return NULL;
    }
    app->internals = internals;
    app->services = services;
    app->launch = *launch;
    app->now = app->touched_at = platform_now();
    app->sound = window_open(app) ? sound_create() : NULL;
    app->ui = app->sound ? ui_create(app->canvas, app->sound) : NULL;
    if (!app->ui) {
        char cause[256];
        SDL_GetErrorMsg(cause, sizeof cause);
        app_destroy(app);
        SDL_SetError("%s", cause);
        return NULL;
    }
    if (services->is_handheld) {
        ui_expect_touch(app->ui);
    }
    open_store(app, folder);
    local_players_create(app);
    app_apply_preferences(app);
    return app;
}

void app_destroy(App *app) {
    stack_clear(app);
    ui_destroy(app->ui);
    if (app->sound) {
        sound_destroy(app->sound);
    }
    window_close(app);
    free(app->internals);
    free(app);
}

void app_quit(App *app) {
    app->internals->quitting = true;
}

void app_save_preferences(App *app) {
    if (preferences_save_changes(&app->store, &app->saved_preferences, &app->preferences)) {
        app->saved_preferences = app->preferences;
    }
}

const char *app_player_name(const App *app) {
    return app->launch.name[0] ? app->launch.name : app->preferences.name;
}

static bool is_from_player(const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERAXISMOTION) {
        return abs(event->caxis.value) > SDL_JOYSTICK_AXIS_MAX / 4; // a stick at rest trembles
    }
    return (event->type >= SDL_KEYDOWN && event->type <= SDL_MOUSEWHEEL) ||
           (event->type >= SDL_FINGERDOWN && event->type <= SDL_FINGERMOTION) ||
           (event->type >= SDL_CONTROLLERBUTTONDOWN && event->type <= SDL_CONTROLLERBUTTONUP);
}

static void take_events(App *app) {
    SDL_Event event;
    SDL_PumpEvents();
    while ((app->internals->hidden || ui_wants_events(app->ui)) &&
           SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
        window_event(app, &event);
        local_players_event(app, &event, !app->internals->hidden);
        if (event.type == SDL_TEXTEDITING_EXT) {
            SDL_free(event.editExt.text);
        }
        if (event.type == SDL_DROPFILE) {
            app->open_file(app, event.drop.file);
            app->internals->stale = true;
        }
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
            SDL_free(event.drop.file);
        }
        if (is_from_player(&event)) {
            app->touched_at = app->now;
        }
        app->internals->stale |= is_from_player(&event) || event.type == SDL_WINDOWEVENT;
    }
}

// Returns whether there is anything new to show.
static bool update(App *app, Micros now) {
    AppInternals *internals = app->internals;
    Micros elapsed = internals->drawn_at == app->now ? now - app->now : window_frame_time(app);
    app->seconds = (float)SDL_clamp(elapsed, 0, LONGEST_FRAME) / (float)SECONDS(1);
    app->now = now;
    app->status[0] = '\0';
    app->in_play = false;
    take_events(app);
    stack_watch(app);
    window_update_title(app);
    window_update_screen_saver(app);
    return !internals->hidden && (internals->stale || ui_deadline(app->ui) <= now);
}

static void draw(App *app) {
    app->internals->stale = false;
    app->internals->drawn_at = app->now;
    canvas_begin(app->canvas);
    if (window_is_unseen()) {
        canvas_clip(app->canvas, (Rect){0}); // the widgets work as ever, but no pixel is filled
    }
    stack_draw(app);
    canvas_end(app->canvas);
    SDL_RenderPresent(app->internals->renderer);
}

FrameResult app_frame(App *app, Micros now) {
    assert(now >= app->now && app->internals->depth > 0);
    FrameResult result = {.drew = update(app, now)};
    if (result.drew) {
        draw(app);
    }
    result.is_idle = !result.drew && !app->in_play;
    if (result.is_idle) {
        result.next_frame = now + (now - app->touched_at < ALERT_TIME ? ALERT_SLEEP : IDLE_SLEEP);
    } else {
        // A renderer may claim vsync and not wait. Stopping a little short of a refresh caps that
        // one, and never makes one that does wait miss its turn.
        result.next_frame = now + window_frame_time(app) - MILLISECONDS(1);
    }
    // With no display, nobody is there to read an error and answer it.
    result.quit = app->internals->quitting || (app->failed && window_is_unseen());
    return result;
}
