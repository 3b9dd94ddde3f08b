#include "client/app/internals.h"
#include "client/app/session.h"
#include "client/profile/identity.h"
#include "client/screens/screens.h"
#include "common/platform/platform.h"

#include <sodium.h>
#include <stdlib.h>

// How long input may wait while nothing moves: briefly just after some, longer once left alone.
#define ALERT_NAP MILLISECONDS(8)
#define DEEP_NAP MILLISECONDS(40)
#define ALERT_TIME SECONDS(2)
#define LONGEST_FRAME MILLISECONDS(100)

static void report_file_problem(void *context, const char *problem) {
    const App *app = context;
    log_write(LOG_WARNING, "files", "%s", problem);
    ui_toast(app->ui, TONE_BAD, "%s", problem);
}

static void open_store(App *app, const char *folder) {
    app->store = (Store){.report = report_file_problem, .context = app};
    app->folder = app->store.folder;
    char *preferred = folder ? NULL : SDL_GetPrefPath("", "breakout");
    if (!folder && !preferred) {
        // Carry on with a folder that cannot exist, so that nothing lands in the working one.
        report_file_problem(app, "There is no preference folder, so nothing will be saved.");
        app->store.read_only = true;
    }
    SDL_strlcpy(app->store.folder,
                folder      ? folder
                : preferred ? preferred
                            : "/dev/null/",
                sizeof app->store.folder);
    SDL_free(preferred);
    app->preferences = app->saved_preferences = preferences_load(&app->store);
    app->keys = identity_load(&app->store);
}

static void open_first_screen(App *app) {
    app_push(app, &HOME_SCREEN, NULL);
    if (app->launch.lab) {
        app_push(app, &LAB_SCREEN, NULL);
    } else if (app->launch.replay) {
        app_push(app, &REPLAY_SCREEN, app->launch.replay);
    } else if (app->launch.has_server || app->launch.create_room || app->launch.has_mode) {
        SessionRequest request = session_request_from_launch(&app->launch);
        app_push(app, &SESSION_SCREEN, &request);
    }
}

App *app_create(const Launch *launch, const char *folder) {
    App *app = calloc(1, sizeof *app);
    AppInternals *internals = calloc(1, sizeof *internals);
    if (!app || !internals || sodium_init() < 0 || uv_loop_init(&app->loop) != 0) {
        free(app);
        free(internals);
        SDL_SetError("the system is out of memory or of file handles");
        return NULL;
    }
    app->internals = internals;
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
    open_store(app, folder);
    app_apply_preferences(app);
    open_first_screen(app);
    return app;
}

void app_destroy(App *app) {
    stack_clear(app);
    ui_destroy(app->ui);
    if (app->sound) {
        sound_destroy(app->sound);
    }
    window_close(app);
    uv_run(&app->loop, UV_RUN_DEFAULT);
    uv_loop_close(&app->loop);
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
           (event->type >= SDL_CONTROLLERBUTTONDOWN && event->type <= SDL_CONTROLLERBUTTONUP);
}

static bool is_left_button(const SDL_Event *event) {
    return (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) &&
           event->button.button == SDL_BUTTON_LEFT;
}

static void take_events(App *app) {
    SDL_Event event;
    SDL_PumpEvents();
    while ((app->internals->hidden || ui_wants_events(app->ui)) &&
           SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
        window_event(app, &event);
        if (!app->internals->hidden) {
            ui_event(app->ui, app->now, &event);
        }
        if (event.type != SDL_KEYDOWN || !ui_is_typing(app->ui)) {
            steering_event(&app->steering, &event);
        }
        if (app->steering.active && is_left_button(&event)) {
            ui_hurry(app->ui); // or the paddle's movement would queue behind each serve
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
    return !internals->hidden && (internals->stale || ui_deadline(app->ui) <= now);
}

static void draw(App *app, bool seen) {
    app->internals->stale = false;
    app->internals->drawn_at = app->now;
    canvas_begin(app->canvas);
    if (!seen) {
        canvas_clip(app->canvas, (Rect){0}); // the widgets work as ever, but no pixel is filled
    }
    ui_begin(app->ui, app->now, app->seconds, app->preferences.reduced_motion);
    stack_draw(app);
    canvas_end(app->canvas);
}

bool app_frame(App *app, Micros now) {
    if (!update(app, now)) {
        return false;
    }
    draw(app, !window_is_unseen());
    SDL_RenderPresent(app->internals->renderer);
    return true;
}

SDL_Surface *app_capture(App *app, Micros now) {
    update(app, now);
    draw(app, true);
    return canvas_capture(app->canvas);
}

// Ends early if a datagram comes.
static void nap(App *app, Micros time) {
    if (app->session) {
        session_wait(app->session, time);
    } else {
        SDL_Delay((Uint32)(time + 999) / 1000);
    }
}

// Datagrams are taken as they come, since the time of their arrival sets the match's clock.
static void sleep_until(App *app, Micros deadline) {
    for (Micros left; (left = deadline - platform_now()) > 0;) {
        nap(app, left);
    }
}

static bool has_given_up(const App *app) {
    return app->session && app->session->gave_up;
}

int app_run(App *app) {
    // With no display, nobody is there to read an error and answer it.
    while (!app->internals->quitting && !(window_is_unseen() && has_given_up(app))) {
        Micros now = platform_now();
        if (app_frame(app, now) || app->in_play) {
            // A renderer may claim vsync and not wait. Stopping a little short of a refresh caps
            // that one, and never makes one that does wait miss its turn.
            sleep_until(app, now + window_frame_time(app) - MILLISECONDS(1));
        } else {
            nap(app, now - app->touched_at < ALERT_TIME ? ALERT_NAP : DEEP_NAP);
        }
    }
    return has_given_up(app) ? EXIT_FAILURE : EXIT_SUCCESS;
}
