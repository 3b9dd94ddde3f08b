#include "client/screens/editor/dialogs.h"

#include "client/screens/editor/actions.h"
#include "client/screens/editor/palette.h"
#include "client/screens/editor/play.h"
#include "client/screens/widgets.h"
#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KEY_ROW 29.0f

enum {
    MESSAGE_SIZE = 320,
};

static float rows_height(int rows) {
    return (UI_ROW + UI_GAP) * (float)rows - UI_GAP;
}

// A button that closes the dialog.
static bool answer(App *app, Editor *editor, Rect rect, const char *label, ButtonStyle style) {
    bool chosen = ui_button(app->ui, rect, label, style);
    if (chosen) {
        editor->dialog = DIALOG_NONE;
    }
    return chosen;
}

static void cancel_button(App *app, Editor *editor, Rect rect, const char *label) {
    if (ui_button(app->ui, rect, label, BUTTON_PLAIN) || ui_take(app->ui, UI_BACK)) {
        editor_stay(editor);
    }
}

static void action_answer(App *app, Editor *editor, Rect rect, EditorAction action) {
    if (answer(app, editor, rect, editor_action_label(action), BUTTON_PLAIN)) {
        action_run(app, editor, action);
    }
}

static void menu(App *app, Editor *editor) {
    Rect area = ui_dialog_begin(app->ui, editor->file.name, "", rows_height(4));
    Rect row = cut_row(&area);
    action_answer(app, editor, rect_column(row, 0, 2), EDIT_SAVE);
    action_answer(app, editor, rect_column(row, 1, 2), EDIT_SAVE_AS);
    row = cut_row(&area);
    bool downloads = app->services->download_bytes != NULL;
    action_answer(app, editor, downloads ? rect_column(row, 0, 2) : row, EDIT_OPEN);
    if (downloads && answer(app, editor, rect_column(row, 1, 2), "Download", BUTTON_PLAIN)) {
        set_file_download(app, &editor->file);
    }
    row = cut_row(&area);
    if (answer(app, editor, rect_column(row, 0, 2), "New co-op set", BUTTON_PLAIN)) {
        editor_new(app, editor, MODE_COOP);
    }
    if (answer(app, editor, rect_column(row, 1, 2), "New duel set", BUTTON_PLAIN)) {
        editor_new(app, editor, MODE_DUEL);
    }
    row = cut_row(&area);
    if (!canvas_is_compact(app->canvas)) {
        action_answer(app, editor, cut_left(&row, rect_column(row, 0, 2).w, UI_GAP), EDIT_KEYS);
    }
    cancel_button(app, editor, row, "Cancel");
}

static void keys(App *app, Editor *editor) {
    int columns = canvas_is_upright(app->canvas) ? 1 : 2;
    int rows = (EDIT_KEYS + columns - 1) / columns;
    Rect area = ui_dialog_begin(app->ui, "Keys", "", KEY_ROW * (float)rows + UI_GAP + UI_ROW);
    Rect button = cut_bottom(&area, UI_ROW, UI_GAP);
    for (int action = 0; action < EDIT_KEYS; action++) {
        Rect line = rect_column(area, action / rows, columns);
        line.y += KEY_ROW * (float)(action % rows);
        line.h = KEY_ROW;
        char key[KEY_NAME_SIZE];
        action_key_name((EditorAction)action, key);
        cut_right(&line, 6, 0);
        Rect cap = cut_right(&line, measure_keycap(app->canvas, key), 4);
        draw_keycap(app->canvas, rect_left(cap, 0), key);
        draw_heading(app->canvas, line, style_muted(TEXT_SMALL),
                     editor_action_label((EditorAction)action));
    }
    cancel_button(app, editor, button, "Close");
}

// It stays open, so that a finger can read each name.
static void palette(App *app, Editor *editor) {
    float width = ui_dialog_width(app->ui);
    Rect area = ui_dialog_begin(app->ui, "Paint with", "", palette_height(width) + 8 + UI_ROW);
    Rect foot = cut_bottom(&area, UI_ROW, 8);
    Brush before = {editor->tools.layer, editor->tools.codes[editor->tools.layer]};
    Brush shown;
    if (palette_frame(app, &editor->tools, area, &shown) && shown.code == before.code) {
        editor->dialog = DIALOG_NONE;
    }
    Rect button = cut_right(&foot, 84, 8);
    foot.h += 14;
    palette_describe(app->canvas, foot, shown);
    if (ui_button(app->ui, button, "Done", BUTTON_PRIMARY) || ui_take(app->ui, UI_BACK)) {
        editor->dialog = DIALOG_NONE;
    }
}

static void apply_details(App *app, Editor *editor) {
    Document *document = editor->file.document;
    char *end;
    long number = strtol(editor->number, &end, 10);
    if (end[strspn(end, " ")] || number < 1 || number > document_count(document)) {
        ui_toast(app->ui, TONE_BAD, "The place in the set is a number from 1 to %d.",
                 document_count(document));
        return;
    }
    Level level = editor->tools.level;
    text_copy(level.title, sizeof level.title, editor->title);
    text_copy(level.author, sizeof level.author, editor->author);
    document_replace(document, editor->index, &level);
    document_move(document, editor->index, (int)number - 1);
    editor_go_to(editor, (int)number - 1);
    editor->dialog = DIALOG_NONE;
    editor->focuses_grid = true;
}

static bool labelled_field(App *app, Rect row, const char *label, TextField field) {
    draw_label(app->canvas, cut_left(&row, 60, 8), style_muted(16), "%s", label);
    return ui_text_field(app->ui, row, label, field);
}

static void details(App *app, Editor *editor) {
    Rect area = ui_dialog_begin(app->ui, "This level", "", rows_height(4));
    bool done = labelled_field(app, cut_row(&area), "Title",
                               (TextField){editor->title, sizeof editor->title, false});
    done |= labelled_field(app, cut_row(&area), "Author",
                           (TextField){editor->author, sizeof editor->author, false});
    Rect row = cut_row(&area);
    done |= labelled_field(app, cut_left(&row, 160, UI_GAP), "Place",
                           (TextField){editor->number, sizeof editor->number, false});
    draw_label(app->canvas, row, style_muted(16), "of %d", document_count(editor->file.document));
    cancel_button(app, editor, rect_column(area, 0, 2), "Cancel");
    if (ui_button(app->ui, rect_column(area, 1, 2), "OK", BUTTON_PRIMARY) || done) {
        apply_details(app, editor);
    }
}

static void recover(App *app, Editor *editor) {
    char message[MESSAGE_SIZE];
    snprintf(message, sizeof message,
             "%s has changes from %s that were never saved. If you leave them for later, they are "
             "under Open.",
             editor->offered.name, editor->offered.when);
    Rect row = ui_dialog_begin(app->ui, "Recover unsaved work?", message, UI_ROW);
    if (answer(app, editor, rect_column(row, 0, 3), "Discard", BUTTON_DANGER)) {
        draft_remove(app, editor->offered.id);
    }
    cancel_button(app, editor, rect_column(row, 1, 3), "Later");
    ui_prefer_next(app->ui);
    if (answer(app, editor, rect_column(row, 2, 3), "Recover", BUTTON_PRIMARY)) {
        editor_recover(app, editor, editor->offered.id);
    }
}

static void unsaved(App *app, Editor *editor) {
    char message[MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s has changes that are not saved.", editor->file.name);
    Rect row = ui_dialog_begin(app->ui, "Save your changes?", message, UI_ROW);
    if (answer(app, editor, rect_column(row, 0, 3), "Discard", BUTTON_DANGER)) {
        editor_depart(app, editor);
    }
    cancel_button(app, editor, rect_column(row, 1, 3), "Cancel");
    ui_prefer_next(app->ui);
    if (answer(app, editor, rect_column(row, 2, 3), "Save", BUTTON_PRIMARY)) {
        editor_save(app, editor);
    }
}

static void overwrite(App *app, Editor *editor) {
    bool is_own = strcmp(editor->save_path, editor->file.path) == 0;
    char name[SET_NAME_SIZE];
    level_file_set_name(editor->save_path, name);
    char message[MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s %s. Replacing it loses what is in it now.", name,
             !is_own                                ? "already exists"
             : editor->file.digest == FAULTY_DIGEST ? "has parts that could not be read"
                                                    : "was changed by another program or window");
    Rect row = ui_dialog_begin(app->ui, "Replace the file?", message, UI_ROW);
    if (answer(app, editor, rect_column(row, 0, 3), "Replace", BUTTON_DANGER)) {
        editor_overwrite(app, editor);
    }
    ui_prefer_next(app->ui);
    cancel_button(app, editor, rect_column(row, 1, 3), "Cancel");
    action_answer(app, editor, rect_column(row, 2, 3), EDIT_SAVE_AS);
}

static void faults(App *app, Editor *editor) {
    const LevelFaults *found = &editor->file.faults;
    char title[48];
    snprintf(title, sizeof title, "This file has %d fault%s", found->count, plural(found->count));
    char message[MESSAGE_SIZE];
    snprintf(message, sizeof message,
             "%s %s. What could not be read is left out here. The file is as it was.",
             found->count > 1 ? "The first is on" : "It is on", found->first);
    cancel_button(app, editor, ui_dialog_begin(app->ui, title, message, UI_ROW), "OK");
}

void dialogs_frame(App *app, Editor *editor) {
    static void (*const DIALOGS[])(App * app, Editor * editor) = {
        [DIALOG_MENU] = menu,       [DIALOG_KEYS] = keys,
        [DIALOG_PALETTE] = palette, [DIALOG_DETAILS] = details,
        [DIALOG_RECOVER] = recover, [DIALOG_FRIENDS] = play_friends_dialog,
        [DIALOG_UNSAVED] = unsaved, [DIALOG_OVERWRITE] = overwrite,
        [DIALOG_FAULTS] = faults,
    };
    if (editor->dialog != DIALOG_NONE) {
        DIALOGS[editor->dialog](app, editor);
        ui_dialog_end(app->ui);
    }
}
