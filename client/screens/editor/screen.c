// The editor's main screen.
//
// EDITOR_SCREEN owns the Editor, and always lies under any session, since a session closes the
// screens above it as its room moves on. ROOM_EDITOR_SCREEN shows that same Editor over the room.
#include "client/app/session.h"
#include "client/core/own_sets.h"
#include "client/screens/editor/actions.h"
#include "client/screens/editor/dialogs.h"
#include "client/screens/editor/grid.h"
#include "client/screens/editor/layout.h"
#include "client/screens/editor/play.h"
#include "client/screens/editor/room_editing.h"
#include "client/screens/own_set_play.h"
#include "client/screens/screens.h"

#include <stdio.h>

static const Screen ROOM_EDITOR_SCREEN;

static bool open_file(App *app, void *state, const char *path) {
    editor_open(app, state, path);
    return true;
}

static void open_room_set(App *app, Editor *editor) {
    const OwnSet *set = client_room_set(session_client(app->session));
    char error[LEVEL_ERROR_SIZE];
    FileSpan text = {(const char *)set->text, set->size};
    if (set_file_read(&editor->departure.file, set->name, text, error)) {
        editor_depart(app, editor);
    } else {
        ui_toast(app->ui, TONE_BAD, "Could not open %s: %s.", set->name, error);
    }
}

static void enter(App *app, void *state, const void *argument) {
    Editor *editor = state;
    editor->tools = tools_make();
    editor->tip = -1;
    editor_new(app, editor, MODE_COOP);
    if (!editor->file.document) {
        return;
    }
    if (app->session) {
        open_room_set(app, editor);
    } else if (argument) {
        editor_open(app, editor, argument);
    } else {
        editor_offer_draft(app, editor, NULL);
    }
}

static void leave(App *app, void *state) {
    Editor *editor = state;
    editor_stay(editor);
    if (editor->file.document) {
        editor->draft.check_at = 0;
        draft_keep(app, &editor->draft, &editor->file, editor->index);
    }
    set_file_close(&editor->file);
}

// The end of a match closes what is over the room, but should not interrupt the drawing.
static void stay_over_room(App *app, Editor *editor) {
    if (editor->is_over_room && !app_state_of(app, &ROOM_EDITOR_SCREEN)) {
        editor->is_over_room = false;
        if (app_screen(app) == &RESULTS_SCREEN || app_screen(app) == &ROOM_SCREEN) {
            app_push(app, &ROOM_EDITOR_SCREEN, editor);
        }
    }
}

static void watch(App *app, void *state) {
    Editor *editor = state;
    if (!editor->file.document) {
        app_pop_to(app, &HOME_SCREEN);
        return;
    }
    draft_keep(app, &editor->draft, &editor->file, editor->index);
    play_watch(app, editor);
    stay_over_room(app, editor);
    if (app_screen(app) == &EDITOR_SCREEN || app_screen(app) == &ROOM_EDITOR_SCREEN) {
        snprintf(app->status, sizeof app->status, "%s%s", editor->file.name,
                 set_file_is_modified(&editor->file) ? " (not saved)" : "");
    }
}

// The question is shown over a room, so that Cancel leaves the friends there playing.
static bool delays_quit(App *app, void *state) {
    Editor *editor = state;
    if (!editor->file.document || !set_file_is_modified(&editor->file)) {
        return false;
    }
    if (!app->session || editor->is_playing) {
        app_pop_to(app, &EDITOR_SCREEN);
    } else if (app_state_of(app, &ROOM_EDITOR_SCREEN)) {
        app_pop_to(app, &ROOM_EDITOR_SCREEN);
    } else {
        app_push(app, &ROOM_EDITOR_SCREEN, editor);
    }
    editor_quit(app, editor);
    return true;
}

// Esc first takes back whatever is under way.
static void step_back(App *app, Editor *editor) {
    Tools *tools = &editor->tools;
    if (tools->in_stroke) {
        tools_cancel(tools);
    } else if (tools_has_selection(tools)) {
        tools_choose(tools, tools->tool);
    } else if (editor->has_trial) {
        editor->has_trial = false;
    } else {
        editor_close(app, editor);
    }
}

static void frame(App *app, void *state) {
    Editor *editor = state;
    play_step_trial(app, editor);
    actions_take_keys(app, editor, 0, EDIT_ACTION_COUNT - 1);
    if (ui_take(app->ui, UI_BACK)) {
        step_back(app, editor);
    }
    layout_frame(app, editor);
    grid_draw_loupe(app, editor);
    actions_draw_tip(app, editor);
    dialogs_frame(app, editor);
}

const Screen EDITOR_SCREEN = {
    .title = "Level editor",
    .state_size = sizeof(Editor),
    .enter = enter,
    .frame = frame,
    .leave = leave,
    .watch = watch,
    .open_file = open_file,
    .delays_quit = delays_quit,
    .takes_chords = true,
};

static void enter_over_room(App *app, void *state, const void *argument) {
    (void)app;
    Editor *editor = *(Editor **)state = (Editor *)argument;
    editor->is_over_room = true;
}

static void frame_over_room(App *app, void *state) {
    frame(app, *(Editor **)state);
}

static bool open_file_over_room(App *app, void *state, const char *path) {
    return open_file(app, *(Editor **)state, path);
}

static const Screen ROOM_EDITOR_SCREEN = {
    .title = "Level editor",
    .state_size = sizeof(Editor *),
    .enter = enter_over_room,
    .frame = frame_over_room,
    .open_file = open_file_over_room,
    .takes_chords = true,
};

bool can_edit_room_set(const App *app) {
    return can_play_own_set(app, PLAY_IN_THIS_ROOM) &&
           client_room_set(session_client(app->session));
}

void edit_room_set_button(App *app, Rect rect) {
    if (!ui_button(app->ui, rect, "Edit levels", BUTTON_PLAIN)) {
        return;
    }
    if (!app_state_of(app, &EDITOR_SCREEN)) {
        app_insert(app, &SESSION_SCREEN, &EDITOR_SCREEN, NULL);
    }
    Editor *editor = app_state_of(app, &EDITOR_SCREEN);
    if (!editor || !editor->file.document) {
        return;
    }
    if (session_kind(app->session) == SERVER_SOLO) {
        app_pop_to(app, &EDITOR_SCREEN); // nobody waits in that room
    } else {
        app_push(app, &ROOM_EDITOR_SCREEN, editor);
    }
}
