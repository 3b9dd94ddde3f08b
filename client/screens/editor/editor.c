#include "client/screens/editor/editor.h"

#include "common/base/text.h"

#include <string.h>

Mode editor_mode(const Editor *editor) {
    return set_file_mode(&editor->file);
}

void editor_go_to(Editor *editor, int index) {
    editor->index = SDL_clamp(index, 0, document_count(editor->file.document) - 1);
    editor->has_trial = false;
    tools_load(&editor->tools, document_level(editor->file.document, editor->index));
}

void editor_commit(Editor *editor) {
    Document *document = editor->file.document;
    int64_t before = document_revision(document);
    if (!editor->tools.in_stroke) {
        document_replace(document, editor->index, &editor->tools.level);
    }
    editor->has_trial &= !editor->tools.in_stroke && document_revision(document) == before;
}

void editor_show_added(App *app, Editor *editor, bool added) {
    if (added) {
        editor_go_to(editor, editor->index + 1);
    } else if (document_count(editor->file.document) == MAX_SET_LEVELS) {
        ui_toast(app->ui, TONE_BAD, "A set holds at most %d levels.", MAX_SET_LEVELS);
    } else {
        ui_toast(app->ui, TONE_BAD, "There is not enough memory.");
    }
}

void editor_add_copy(App *app, Editor *editor, const Level *level) {
    Document *document = editor->file.document;
    Level blank;
    level_clear(&blank);
    if (document_count(document) == 1 &&
        memcmp(document_level(document, 0), &blank, sizeof blank) == 0) {
        document_replace(document, 0, level);
        editor_go_to(editor, 0);
    } else {
        editor_show_added(app, editor, document_insert(document, editor->index + 1, level));
    }
}

void editor_stay(Editor *editor) {
    set_file_close(&editor->departure.file);
    editor->departure = (EditorDeparture){0};
    editor->dialog = DIALOG_NONE;
}

void editor_depart(App *app, Editor *editor) {
    EditorDeparture *departure = &editor->departure;
    bool has_faults = departure->file.faults.count > 0;
    if (departure->quits || departure->closes) {
        editor->file.saved_revision = document_revision(editor->file.document);
        (departure->quits ? app_quit : app_pop)(app);
    } else if (departure->file.document) {
        draft_drop(app, &editor->draft);
        set_file_close(&editor->file);
        editor->file = departure->file;
        departure->file.document = NULL;
        editor_go_to(editor, departure->level);
        editor->revealed = -1;
        // A recovered draft goes only once this window has written its own.
        draft_keep(app, &editor->draft, &editor->file, editor->index);
        if (departure->draft_id[0] && !editor->draft.has_failed) {
            draft_remove(app, departure->draft_id);
        }
    }
    editor_stay(editor);
    editor->dialog = has_faults ? DIALOG_FAULTS : DIALOG_NONE;
}

static void depart_or_ask(App *app, Editor *editor) {
    if (editor->file.document && set_file_is_modified(&editor->file)) {
        editor->dialog = DIALOG_UNSAVED;
    } else {
        editor_depart(app, editor);
    }
}

void editor_close(App *app, Editor *editor) {
    editor_stay(editor);
    if (app->session) {
        editor->is_over_room = false;
        app_pop(app); // back to the room; the editor stays open beneath it
        return;
    }
    editor->departure.closes = true;
    depart_or_ask(app, editor);
}

void editor_quit(App *app, Editor *editor) {
    editor_stay(editor);
    editor->departure.quits = true;
    depart_or_ask(app, editor);
}

void editor_new(App *app, Editor *editor, Mode mode) {
    editor_stay(editor);
    char error[LEVEL_ERROR_SIZE];
    if (set_file_create(&editor->departure.file, mode, error)) {
        editor->tools.symmetry = mode == MODE_DUEL ? SYMMETRY_HALF_TURN : SYMMETRY_NONE;
        depart_or_ask(app, editor);
    } else {
        ui_toast(app->ui, TONE_BAD, "Could not start a set: %s.", error);
    }
}

void editor_offer_draft(App *app, Editor *editor, const char *path) {
    FoundDraft found[MAX_LISTED_DRAFTS];
    if (drafts_find(app, &editor->draft, path, found) > 0) {
        editor->offered = found[0];
        editor->dialog = DIALOG_RECOVER;
    }
}

bool editor_open(App *app, Editor *editor, const char *path) {
    const FileAccess *files = app->services->files;
    char full[MAX_PATH_BYTES];
    path = files && files->resolve("", path, full) ? full : path;
    editor_stay(editor);
    SetFile *file = &editor->departure.file;
    char error[LEVEL_ERROR_SIZE];
    if (!set_file_open(file, path, error)) {
        char name[SET_NAME_SIZE];
        level_file_set_name(path, name);
        ui_toast(app->ui, TONE_BAD, "Could not open %s: %s.", name, error);
        editor_stay(editor);
        return false;
    }
    // In a browser, a file from outside the player's folder is only a passing copy.
    if (!files && strncmp(path, app->store.folder, strlen(app->store.folder)) != 0) {
        file->path[0] = '\0';
    }
    depart_or_ask(app, editor);
    if (editor->dialog != DIALOG_UNSAVED && editor->file.path[0]) {
        editor_offer_draft(app, editor, path);
    }
    return true;
}

bool editor_open_and_return(App *app, void *state, const char *path) {
    if (editor_open(app, *(Editor **)state, path)) {
        app_pop(app);
    }
    return true;
}

bool editor_recover(App *app, Editor *editor, const char *draft_id) {
    editor_stay(editor);
    EditorDeparture *departure = &editor->departure;
    char error[LEVEL_ERROR_SIZE];
    if (!draft_open(app, draft_id, &departure->file, &departure->level, error)) {
        ui_toast(app->ui, TONE_BAD, "Could not recover that work: %s.", error);
        return false;
    }
    SDL_strlcpy(departure->draft_id, draft_id, sizeof departure->draft_id);
    depart_or_ask(app, editor);
    return true;
}

void editor_overwrite(App *app, Editor *editor) {
    if (!set_file_save(app, &editor->file, editor->save_path)) {
        editor_stay(editor);
        return;
    }
    ui_toast(app->ui, TONE_GOOD, "Saved %s", editor->file.name);
    editor->has_trial &= (Mode)editor->trial.world.scene.status.mode == editor_mode(editor);
    const EditorDeparture *departure = &editor->departure;
    if (!departure->draft_id[0] && strcmp(departure->file.path, editor->file.path) == 0) {
        editor_stay(editor); // what was to be opened is this very file, as it was before the save
    }
    editor_depart(app, editor);
}

void editor_save_to(App *app, Editor *editor, const char *path) {
    SDL_strlcpy(editor->save_path, path, sizeof editor->save_path);
    if (set_file_would_overwrite(&editor->file, path)) {
        editor->dialog = DIALOG_OVERWRITE;
    } else {
        editor_overwrite(app, editor);
    }
}

void editor_save(App *app, Editor *editor) {
    editor->dialog = DIALOG_NONE;
    if (editor->file.path[0]) {
        editor_save_to(app, editor, editor->file.path);
    } else {
        app_push(app, &SAVE_SET_SCREEN, editor);
    }
}
