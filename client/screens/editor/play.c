#include "client/screens/editor/play.h"

#include "client/profile/saved_run.h"
#include "client/profile/servers.h"
#include "client/screens/navigation.h"
#include "client/screens/own_set_play.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"
#include "client/ui/frame.h"

#include <stdlib.h>

enum {
    TRIAL_SPEED = 60, // times that of a real game
    WHOLE_SET = -1,
};

static bool has_game(App *app, const Editor *editor) {
    bool has = editor_mode(editor) == MODE_DUEL || level_has_breakable_brick(&editor->tools.level);
    if (!has) {
        ui_toast(app->ui, TONE_NEUTRAL, "Draw a brick that can be broken first.");
    }
    return has;
}

// Frees `text`. NULL, after a toast, if the set cannot be played.
static OwnSet *make_set(App *app, const Editor *editor, char *text, size_t size) {
    char error[LEVEL_ERROR_SIZE] = "out of memory";
    OwnSet *set =
        text ? own_set_parse(editor->file.name, editor_mode(editor), text, size, error) : NULL;
    free(text);
    if (!set) {
        ui_toast(app->ui, TONE_BAD, "This set cannot be played: %s.", error);
    }
    return set;
}

static OwnSet *make_whole_set(App *app, const Editor *editor) {
    size_t size;
    char *text = document_write(editor->file.document, &size);
    return make_set(app, editor, text, size);
}

static void play_in_this_room(App *app, Editor *editor, int index) {
    if (!can_play_own_set(app, PLAY_IN_THIS_ROOM)) {
        ui_toast(app->ui, TONE_BAD, "Only a room's owner can change its levels.");
        return;
    }
    OwnSet *set = index == WHOLE_SET || has_game(app, editor) ? make_whole_set(app, editor) : NULL;
    if (set) {
        editor->dialog = DIALOG_NONE;
        play_own_set(app, set, PLAY_IN_THIS_ROOM,
                     index == WHOLE_SET ? 0 : own_set_place(set, index) + 1);
        editor_close(app, editor);
    }
    own_set_release(set);
}

static void play_alone(App *app, Editor *editor, OwnSet *set) {
    SessionRequest request = {SERVER_SOLO, .room_request = solo_room_request(set->mode),
                              .is_from_editor = true};
    session_request_use_own_set(&request, set);
    app_push(app, &SESSION_SCREEN, &request);
    editor->is_playing = true;
}

void play_level(App *app, Editor *editor) {
    if (app->session) {
        play_in_this_room(app, editor, editor->index);
    } else if (has_game(app, editor)) {
        size_t size;
        char *text = document_write_level(editor->file.document, editor->index, &size);
        OwnSet *set = make_set(app, editor, text, size);
        if (set) {
            play_alone(app, editor, set);
        }
        own_set_release(set);
    }
}

static void report_game(App *app, const Results *results) {
    static const char *const ENDINGS[] = {
        [OUTCOME_BOTTOM_WINS] = "You won.",
        [OUTCOME_TOP_WINS] = "The bot won.",
        [OUTCOME_SET_CLEARED] = "Level cleared.",
        [OUTCOME_OUT_OF_LIVES] = "Out of lives.",
        [OUTCOME_DRAW] = "A draw.",
    };
    if ((size_t)results->outcome < COUNT_OF(ENDINGS) && ENDINGS[results->outcome]) {
        ui_toast(app->ui, TONE_NEUTRAL, "%s", ENDINGS[results->outcome]);
    }
}

void play_watch(App *app, Editor *editor) {
    editor->is_playing &= app->session != NULL;
    const ClientState *state = editor->is_playing ? session_state(app->session) : NULL;
    if (!state) {
        return;
    }
    bool escapes = app_screen(app) == &MATCH_SCREEN && !ui_is_typing(app->ui) &&
                   ui_press(app->ui).key == SDL_SCANCODE_ESCAPE;
    if (escapes) {
        ui_take_press(app->ui);
    } else if (state->has_results) {
        report_game(app, &state->results);
    } else {
        return;
    }
    editor->is_playing = false;
    app_pop_to(app, &EDITOR_SCREEN);
}

void play_toggle_trial(App *app, Editor *editor) {
    editor->has_trial = !editor->has_trial && has_game(app, editor);
    if (editor->has_trial) {
        trial_start(&editor->trial, &editor->tools.level, editor_mode(editor), ++editor->trials);
    }
}

void play_step_trial(App *app, Editor *editor) {
    if (editor->has_trial && !trial_is_over(&editor->trial)) {
        trial_run(&editor->trial, 1 + (Tick)(app->seconds * TRIAL_SPEED * TICK_RATE));
        ui_keep_animating(app->ui);
    }
}

void play_ask_for_room(App *app, Editor *editor) {
    KnownServers *servers = editor->address[0] ? NULL : malloc(sizeof *servers);
    if (servers) {
        servers_load(&app->store, servers);
        SDL_strlcpy(editor->address, servers->count > 0 ? servers->list[0].address : "",
                    sizeof editor->address);
        free(servers);
    }
    editor->dialog = DIALOG_FRIENDS;
}

// With no `server`, the room goes where Host would put it.
static void open_room(App *app, Editor *editor, const Invite *server) {
    OwnSet *set = make_whole_set(app, editor);
    if (!set) {
        return;
    }
    editor->dialog = DIALOG_NONE;
    if (server) {
        SessionRequest request = new_room_request(app);
        request.server_kind = SERVER_REMOTE;
        request.server = *server;
        request.room_request.settings.is_private = true;
        session_request_use_own_set(&request, set);
        app_push(app, &SESSION_SCREEN, &request);
    } else {
        play_own_set(app, set, PLAY_IN_NEW_ROOM, 0);
    }
    own_set_release(set);
}

static void open_typed_room(App *app, Editor *editor) {
    Invite server;
    const char *fault = invite_parse(editor->address, &server);
    if (fault) {
        ui_toast(app->ui, TONE_BAD, "That is not a server's address: %s.", fault);
    } else {
        server.room[0] = '\0';
        open_room(app, editor, &server);
    }
}

static Rect new_room_choices(App *app, Editor *editor) {
    bool can_host = can_play_own_set(app, PLAY_IN_NEW_ROOM);
    Rect area = ui_dialog_begin(app->ui, "Play with friends",
                                "You get a private room with this set, and a link to send.",
                                (can_host ? 3.0f : 2.0f) * (UI_ROW + UI_GAP) - UI_GAP);
    if (can_host && ui_button(app->ui, cut_row(&area), "Host a room", BUTTON_PRIMARY)) {
        open_room(app, editor, NULL);
    }
    Rect row = cut_row(&area);
    Rect button = cut_right(&row, 104, 8);
    TextField field = {.text = editor->address, .capacity = sizeof editor->address};
    bool entered = ui_text_field(app->ui, row, "A server's address", field);
    if (ui_button(app->ui, button, "Use server", BUTTON_PLAIN) || entered) {
        open_typed_room(app, editor);
    }
    return area;
}

static Rect this_room_choices(App *app, Editor *editor) {
    Rect area =
        ui_dialog_begin(app->ui, "Play in this room",
                        "Everyone gets the set as it is now. Any match ends.", 2 * UI_ROW + UI_GAP);
    Rect row = cut_row(&area);
    if (ui_button(app->ui, rect_column(row, 0, 2), "From this level", BUTTON_PRIMARY)) {
        play_in_this_room(app, editor, editor->index);
    }
    if (ui_button(app->ui, rect_column(row, 1, 2), "From the start", BUTTON_PLAIN)) {
        play_in_this_room(app, editor, WHOLE_SET);
    }
    return area;
}

void play_friends_dialog(App *app, Editor *editor) {
    Rect rest = app->session ? this_room_choices(app, editor) : new_room_choices(app, editor);
    if (ui_button(app->ui, rest, "Cancel", BUTTON_QUIET) || ui_take(app->ui, UI_BACK)) {
        editor->dialog = DIALOG_NONE;
    }
}
