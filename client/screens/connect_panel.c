#include "client/screens/connect_panel.h"
#include "client/screens/widgets.h"

#include <stdio.h>

ConnectError connect_error(const Session *session) {
    const ClientState *state = session_state(session);
    if (session_error(session)) {
        bool remote = session_kind(session) == SERVER_REMOTE;
        return (ConnectError){remote ? "Server not found" : "Could not start",
                              session_error(session)};
    }
    if (state && state->stage == CLIENT_FAILED) {
        return (ConnectError){failure_title(state->failure), state->failure_text};
    }
    if (state && state->stage == CLIENT_KEY_CHANGED) {
        return (ConnectError){"The server's key has changed",
                              "Its host may have reset it, or this may be an impostor after your "
                              "password. Ask the host whether this is the new key:"};
    }
    if (state && state->denied) {
        return (ConnectError){"Could not enter the room", state->denial.text};
    }
    return (ConnectError){0};
}

static void wait_for_server(App *app) {
    const Session *session = app->session;
    Rect page = ui_page(app->ui);
    Rect area = rect_around(rect_center(page), fminf(page.w, 620), 280);
    draw_waiting(app, rect_center(cut_top(&area, 60, UI_GAP)));
    char address[INVITE_TEXT_SIZE];
    invite_format_server(&session_request(session)->server, address);
    TextStyle style = style_strong(TEXT_HEADING);
    style.align = ALIGN_CENTER;
    draw_label(app->canvas, cut_top(&area, 32, 0), style, "Connecting to");
    style.color = THEME_ACCENT;
    draw_heading(app->canvas, cut_top(&area, 32, UI_GAP), style, address);
    if (session_is_refused(session)) {
        style = (TextStyle){.size = 16, .color = THEME_WARNING, .align = ALIGN_CENTER};
        draw_paragraph(app->canvas, area, style,
                       "Nothing is listening on that port. Still trying, in case the server is "
                       "about to start.");
    }
    Rect button = rect_around(rect_center(cut_bottom(&area, UI_ROW, 0)), 200, UI_ROW);
    if (ui_button(app->ui, button, "Cancel", BUTTON_PLAIN) || ui_take(app->ui, UI_BACK)) {
        app_pop(app);
    }
}

static void ask_about_key(App *app, ConnectError error) {
    char key[KEY_TEXT_SIZE];
    char message[FAILURE_TEXT_SIZE];
    key_format(&session_state(app->session)->server_key, key);
    snprintf(message, sizeof message, "%s\n\n%.26s\n%s", error.advice, key, key + 26);
    Answer answer = ui_question(app->ui, error.title, message, "Trust the new key", "Back");
    if (answer == ANSWER_YES) {
        client_trust_key(session_client(app->session));
    } else if (answer == ANSWER_NO) {
        app_pop(app);
    }
}

// Returns whether the player chose to go on.
static bool back_or(App *app, Rect row, const char *label) {
    if (ui_button(app->ui, rect_column(row, 0, 2), "Back", BUTTON_PLAIN) ||
        ui_take(app->ui, UI_BACK)) {
        app_pop(app);
    }
    return ui_button(app->ui, rect_column(row, 1, 2), label, BUTTON_PRIMARY);
}

static void ask_for_password(App *app, ConnectPanel *panel, ConnectError error) {
    Rect area = ui_dialog_begin(app->ui, error.title, error.advice, 2 * UI_ROW + 20);
    TextField field = {panel->password, sizeof panel->password, .secret = true};
    bool entered = ui_text_field(app->ui, cut_top(&area, UI_ROW, 20), "Password", field);
    if ((back_or(app, area, "Join") || entered) && panel->password[0]) {
        session_retry(app->session, panel->password);
        SDL_zeroa(panel->password);
    }
    ui_dialog_end(app->ui);
}

static void explain(App *app, ConnectError error) {
    Session *session = app->session;
    bool online = session_state(session) && session_state(session)->stage == CLIENT_ONLINE;
    bool can_browse = online && session_request(session)->lobby;
    char address[INVITE_TEXT_SIZE];
    char message[FAILURE_TEXT_SIZE + INVITE_TEXT_SIZE + 16];
    invite_format_server(&session_request(session)->server, address);
    bool remote = session_kind(session) == SERVER_REMOTE;
    snprintf(message, sizeof message, "%s%s%s", error.advice, remote ? "\n\nServer: " : "",
             remote ? address : "");
    Rect row = ui_dialog_begin(app->ui, error.title, message, UI_ROW);
    if (back_or(app, row, can_browse ? "See the rooms" : "Try again")) {
        if (can_browse) {
            client_enter_room(session_client(session), &(RoomRequest){.kind = REQUEST_BROWSE});
        } else {
            session_retry(session, NULL);
        }
    }
    ui_dialog_end(app->ui);
}

void connect_panel_frame(App *app, ConnectPanel *panel) {
    const ClientState *state = session_state(app->session);
    ConnectError error = connect_error(app->session);
    Failure failure = state && state->stage == CLIENT_FAILED ? state->failure : FAILURE_NONE;
    if (!error.title) {
        if (session_kind(app->session) == SERVER_REMOTE) {
            wait_for_server(app);
        }
    } else if (state && state->stage == CLIENT_KEY_CHANGED) {
        ask_about_key(app, error);
    } else if (failure == FAILURE_PASSWORD_NEEDED || failure == FAILURE_PASSWORD_WRONG) {
        ask_for_password(app, panel, error);
    } else {
        explain(app, error);
    }
}

void draw_reconnecting(App *app) {
    const ClientState *state = session_state(app->session);
    Rect bounds = canvas_bounds(app->canvas);
    float width = fminf(480, bounds.w - 2 * UI_GAP);
    Rect box = {(bounds.w - width) / 2, 96, width, 72};
    draw_halo(app->canvas, box, THEME_RADIUS, 28, color_fade(THEME_WELL, 0.7f));
    draw_rect(app->canvas, box, THEME_RADIUS, THEME_RAISED);
    draw_outline(app->canvas, box, THEME_RADIUS, 1.5f, THEME_WARNING);
    draw_waiting(app, rect_right(cut_left(&box, width < 480 ? 108 : 128, -6), 50));
    if (state->stage == CLIENT_RECONNECTING) {
        draw_entry(app->canvas, box, failure_title(state->failure),
                   "Reconnecting, for up to a minute…");
    } else {
        draw_entry(app->canvas, box, "The server has gone quiet", "Trying to reach it…");
    }
}
