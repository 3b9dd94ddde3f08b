// The game in a web page, which calls these functions as things happen.
#include "client/app/program.h"
#include "client/app/session.h"
#include "client/screens/navigation.h"
#include "client/screens/open_file.h"
#include "client/ui/frame.h"
#include "client/web/browser.h"
#include "client/web/describe.h"
#include "client/web/page.h"

#include <stdio.h>
#include <string.h>

#define FOLDER "breakout/"
#define EXPORTED __attribute__((used)) // Emscripten exports such functions

static App *app;
static Invite home_server;

// Returns NULL, or a phrase that names what is wrong with the link.
static const char *follow_link(const char *link, Launch *launch) {
    const char *fault = invite_parse(link, &launch->server);
    if (!fault) {
        launch->has_server = launch->server.room[0] != '\0';
        home_server = launch->server;
        home_server.room[0] = '\0';
        browser_services()->home_server = &home_server;
    }
    return fault;
}

EXPORTED bool web_start(const char *link, bool is_handheld) {
    browser_services()->is_handheld = is_handheld;
    Launch launch = {.rule = server_config_default().paddle_rule};
    const char *fault = link[0] ? follow_link(link, &launch) : NULL;
    app = app_create(&launch, browser_services(), FOLDER);
    if (!app) {
        page_fail(SDL_GetError());
        return false;
    }
    app->preferences.fullscreen = false; // no page starts that way
    browser_keep_scores_in(&app->store);
    open_first_screens(app);
    if (fault) {
        ui_toast(app->ui, TONE_BAD, "This link is damaged: %s. Ask for it again.", fault);
    }
    if (page_storage_is_blocked()) {
        web_report("This browser blocks storage, so nothing is kept once the page closes.");
    }
    return true;
}

static void show_field(void) {
    EditedField field;
    if (!ui_edited_field(app->ui, &field)) {
        page_field_hide();
        return;
    }
    Point corner = canvas_to_window(app->canvas, (Point){field.rect.x, field.rect.y});
    Point size = canvas_to_window(app->canvas, (Point){field.rect.w, field.rect.h});
    page_field_show(field.id, field.label, field.text, field.secret, corner.x, corner.y, size.x,
                    size.y);
}

// In a browser, SDL's clipboard is only a buffer of its own.
static void pass_on_clipboard(void) {
    if (SDL_HasClipboardText()) {
        char *text = SDL_GetClipboardText();
        page_copy(text);
        SDL_free(text);
        SDL_SetClipboardText("");
    }
}

static bool is_on_home_server(const Session *session) {
    const Invite *server = &session_request(session)->server;
    return session_kind(session) == SERVER_REMOTE && server->port == home_server.port &&
           strcmp(server->host, home_server.host) == 0;
}

// The address bar holds the room's link, so that a reload comes back to the room.
static void show_address(void) {
    const ClientState *state = app->session ? session_state(app->session) : NULL;
    bool is_at_home = app->session && is_on_home_server(app->session);
    if (!app->services->home_server ||
        (is_at_home && (!state || state->stage != CLIENT_ONLINE || state->entering))) {
        return;
    }
    char address[INVITE_TEXT_SIZE] = "/";
    if (is_at_home && state->in_room) {
        char key[KEY_TEXT_SIZE];
        key_format(&state->server_key, key);
        snprintf(address, sizeof address, "/%s#%s", state->room.code, key);
    }
    page_set_address(address);
}

// The server gives a silent player's seat to a bot, and holds it for their return. Outside a match
// a hidden page carries on, so that it keeps its room.
static bool must_be_silent(void) {
    const Session *session = app->session;
    const ClientState *state = session ? session_state(session) : NULL;
    return SDL_GetWindowFlags(app->window) & SDL_WINDOW_HIDDEN && state &&
           session_kind(session) == SERVER_REMOTE && state->in_room && state->seat != NO_SEAT &&
           state->room.stage == ROOM_PLAYING && !state->room.paused;
}

EXPORTED bool web_frame(void) {
    if (must_be_silent()) {
        page_keep_awake(false);
        return false;
    }
    app_frame(app, platform_now());
    show_field();
    pass_on_clipboard();
    show_address();
    page_keep_awake(app->in_play);
    return SDL_HasEvents(SDL_KEYDOWN, SDL_FINGERUP) || !ui_wants_events(app->ui);
}

EXPORTED void web_redraw(void) {
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_EXPOSED}});
}

EXPORTED void web_receive(const uint8_t *bytes, size_t size) {
    if (!must_be_silent()) {
        browser_receive(bytes, size);
    }
}

EXPORTED void web_edit_field(const char *text) {
    ui_replace_text(app->ui, text, false);
    web_redraw();
}

EXPORTED bool web_takes_chords(void) {
    return app && app_screen(app)->takes_chords;
}

EXPORTED void web_open_file(const char *path) {
    open_file(app, path);
    web_redraw();
}

EXPORTED void web_fullscreen_changed(bool fullscreen) {
    app->preferences.fullscreen = fullscreen;
    web_redraw();
}

EXPORTED void web_report(const char *problem) {
    ui_toast(app->ui, TONE_BAD, "%s", problem);
    web_redraw();
}

EXPORTED const char *web_describe(void) {
    static char *description;
    cJSON_free(description);
    description = describe_app(app);
    return description;
}
