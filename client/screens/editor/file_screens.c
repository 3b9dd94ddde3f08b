// Opening a set, and saving one under a name: a folder's list, and a box to type a name or a path.
#include "client/screens/editor/editor.h"
#include "client/screens/editor/folder_list.h"
#include "client/screens/widgets.h"
#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

#define DUEL_PREFIX "N_"

enum {
    LONGEST_SHOWN_PATH = 64,
};

// The list has the drafts first, and then the folder.
typedef struct FileScreen {
    Editor *editor;
    FolderList folder;
    FoundDraft drafts[MAX_LISTED_DRAFTS];
    int draft_count;
    List list;
    char typed[MAX_FIELD_SIZE];
    int mode;
    bool is_answered, asks_to_delete;
} FileScreen;

static const FolderEntry *entry_at(const FileScreen *screen, int row) {
    int index = row - screen->draft_count;
    return index >= 0 && index < screen->folder.count ? &screen->folder.entries[index] : NULL;
}

static void draw_entry_icon(Canvas *canvas, Point at, EntryKind kind) {
    if (kind == ENTRY_FILE) {
        draw_rect(canvas, (Rect){at.x - 9, at.y - 7, 8, 6}, 1, THEME_ACCENT);
        draw_rect(canvas, (Rect){at.x + 1, at.y - 7, 8, 6}, 1, THEME_GOOD);
        draw_rect(canvas, (Rect){at.x - 4, at.y + 1, 8, 6}, 1, THEME_WARNING);
    } else if (kind == ENTRY_PARENT) {
        Point head[] = {point_add(at, -6, -1), point_add(at, 0, -7), point_add(at, 6, -1)};
        draw_path(canvas, head, 3, 2, THEME_MUTED);
        draw_line(canvas, head[1], point_add(at, 0, 7), 2, THEME_MUTED);
    } else {
        draw_rect(canvas, (Rect){at.x - 10, at.y - 8, 9, 6}, 2, THEME_MUTED);
        draw_rect(canvas, (Rect){at.x - 10, at.y - 5, 20, 13}, 2, THEME_MUTED);
    }
}

static void draw_row(Canvas *canvas, Rect row, int index, const void *context) {
    const FileScreen *screen = context;
    const FolderEntry *entry = entry_at(screen, index);
    draw_entry_icon(canvas, rect_center(cut_left(&row, UI_ROW, 0)),
                    entry ? entry->kind : ENTRY_FILE);
    char name[ENTRY_NAME_SIZE];
    text_copy(name, sizeof name, entry ? entry->name : screen->drafts[index].name);
    if (!entry) {
        char badge[64];
        snprintf(badge, sizeof badge, "Unsaved · %s", screen->drafts[index].when);
        draw_badge(canvas, &row, badge, THEME_WARNING);
    }
    cut_right(&row, 6, 0);
    Color color = entry && entry->kind < ENTRY_FOLDER ? THEME_MUTED : THEME_TEXT;
    draw_label(canvas, row, (TextStyle){.size = 16, .color = color}, "%s", name);
}

static void show_folder(App *app, FileScreen *screen, const char *path) {
    folder_list_read(app, &screen->folder, path);
    screen->list = (List){0};
}

static void enter(App *app, FileScreen *screen, const void *argument) {
    screen->editor = (Editor *)argument;
    char folder[MAX_PATH_BYTES];
    SDL_strlcpy(folder, screen->editor->file.path, sizeof folder);
    char *slash = strrchr(folder, '/');
    if (slash) {
        slash[slash == folder] = '\0';
    }
    show_folder(app, screen, slash ? folder : NULL);
}

// The end of a long path says more than its start.
static void draw_place(App *app, const FileScreen *screen, Rect line) {
    const char *path = screen->folder.path;
    size_t cut = strlen(path) > LONGEST_SHOWN_PATH ? strlen(path) - LONGEST_SHOWN_PATH : 0;
    const char *tail = cut > 0 && strchr(path + cut, '/') ? strchr(path + cut, '/') : path;
    char shown[MAX_DRAWN_TEXT] = "…";
    size_t start = tail == path ? 0 : strlen(shown);
    text_copy(shown + start, sizeof shown - start, tail);
    cut_left(&line, 4, 0);
    draw_heading(app->canvas, line, style_muted(TEXT_SMALL),
                 app->services->files ? shown : "Sets kept in this browser");
}

// Returns whether the player chose a file or a draft.
static bool list_frame(App *app, FileScreen *screen, Rect area, bool click_selects) {
    draw_place(app, screen, cut_top(&area, 18, 6));
    ListRows rows = {screen->draft_count + screen->folder.count,
                     UI_TARGET,
                     draw_row,
                     screen,
                     area.h > 150 ? "No set has been saved here yet." : "",
                     click_selects};
    if (!ui_list(app->ui, ui_at_least(app->ui, area, 100), "Files", &screen->list, rows)) {
        return false;
    }
    const FolderEntry *entry = entry_at(screen, screen->list.selected);
    if (entry && entry->kind != ENTRY_FILE) {
        folder_list_follow(app, &screen->folder, entry);
        screen->list = (List){0};
        return false;
    }
    return true;
}

// False if there is nothing more to do: the text names a folder, which is then shown, or no path.
static bool take_typed_path(App *app, FileScreen *screen, char path[MAX_PATH_BYTES]) {
    char typed[sizeof screen->typed];
    const FileAccess *files = app->services->files;
    if (text_copy(typed, sizeof typed, screen->typed) == 0) {
        ui_toast(app->ui, TONE_BAD, "Type a name first.");
    } else if (!files && strpbrk(typed, "/\\")) {
        ui_toast(app->ui, TONE_BAD, "A name cannot have a slash in it.");
    } else if (!folder_list_resolve(app, &screen->folder, typed, path)) {
        ui_toast(app->ui, TONE_BAD, "That path is too long.");
    } else if (files && files->kind_of(path) == PATH_FOLDER) {
        show_folder(app, screen, path);
        screen->typed[0] = '\0';
    } else {
        return true;
    }
    return false;
}

// Returns whether the player pressed Enter or the button.
static bool name_row(App *app, FileScreen *screen, Rect row, const char *button) {
    Rect place = cut_right(&row, canvas_is_upright(app->canvas) ? 84 : 130, UI_GAP);
    TextField field = {.text = screen->typed, .capacity = sizeof screen->typed};
    bool entered =
        ui_text_field(app->ui, row, app->services->files ? "Name or path" : "Name", field);
    return ui_button(app->ui, place, button, BUTTON_PRIMARY) || entered;
}

static void enter_open(App *app, void *state, const void *argument) {
    FileScreen *screen = state;
    enter(app, screen, argument);
    screen->draft_count = drafts_find(app, &screen->editor->draft, NULL, screen->drafts);
}

static void open_path(App *app, FileScreen *screen, const char *path) {
    if (!platform_exists(path)) {
        ui_toast(app->ui, TONE_BAD, "There is no file of that name.");
    } else if (editor_open(app, screen->editor, path)) {
        app_pop(app);
    }
}

static void open_selected(App *app, FileScreen *screen) {
    const FolderEntry *entry = entry_at(screen, screen->list.selected);
    char path[MAX_PATH_BYTES];
    if (entry && folder_list_join(&screen->folder, entry->name, path)) {
        open_path(app, screen, path);
    } else if (!entry &&
               editor_recover(app, screen->editor, screen->drafts[screen->list.selected].id)) {
        app_pop(app);
    }
}

static void ask_to_delete(App *app, FileScreen *screen) {
    Answer answer =
        ui_question(app->ui, "Delete this set?",
                    "It cannot be brought back, unless you have downloaded it.", "Delete", "Keep");
    const FolderEntry *entry = entry_at(screen, screen->list.selected);
    char path[MAX_PATH_BYTES];
    if (answer == ANSWER_YES && !entry) {
        draft_remove(app, screen->drafts[screen->list.selected].id);
    } else if (answer == ANSWER_YES && folder_list_join(&screen->folder, entry->name, path)) {
        platform_remove(path);
    }
    if (answer != ANSWER_NONE) {
        screen->asks_to_delete = false;
        enter_open(app, screen, screen->editor);
    }
}

// A browser's sets have no paths, and no other program can delete them.
static void open_in_browser(App *app, FileScreen *screen, Rect page) {
    Rect foot = cut_bottom(&page, UI_ROW, UI_GAP);
    bool chosen = list_frame(app, screen, page, true);
    ui_enable(app->ui, screen->draft_count + screen->folder.count > 0);
    chosen |= ui_button(app->ui, rect_column(foot, 0, 3), "Open", BUTTON_PRIMARY);
    screen->asks_to_delete |= ui_button(app->ui, rect_column(foot, 1, 3), "Delete", BUTTON_DANGER);
    ui_enable(app->ui, true);
    if (ui_button(app->ui, rect_column(foot, 2, 3), "Pick a file", BUTTON_PLAIN)) {
        app->services->pick_file();
    }
    if (chosen) {
        open_selected(app, screen);
    } else if (screen->asks_to_delete) {
        ask_to_delete(app, screen);
    }
}

static void open_frame(App *app, void *state) {
    FileScreen *screen = state;
    Rect page = app_page(app, "Open a set");
    if (!app->services->files) {
        open_in_browser(app, screen, page);
        return;
    }
    char path[MAX_PATH_BYTES];
    if (name_row(app, screen, cut_row(&page), "Open") && take_typed_path(app, screen, path)) {
        open_path(app, screen, path);
    }
    if (list_frame(app, screen, page, false)) {
        open_selected(app, screen);
    }
}

static char *last_part(char *path) {
    char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// Only its name says that a set is for duels. `capacity` is that of `path`.
static void name_for_mode(char *path, size_t capacity, Mode mode) {
    char *name = last_part(path);
    size_t prefix = strlen(DUEL_PREFIX);
    while (mode != MODE_DUEL && level_file_mode(name) == MODE_DUEL) {
        memmove(name, name + prefix, strlen(name + prefix) + 1);
    }
    if (mode == MODE_DUEL && level_file_mode(name) != mode && strlen(path) + prefix < capacity) {
        memmove(name + prefix, name, strlen(name) + 1);
        SDL_memcpy(name, DUEL_PREFIX, prefix);
    }
}

static void enter_save(App *app, void *state, const void *argument) {
    FileScreen *screen = state;
    enter(app, screen, argument);
    SetFile *file = &screen->editor->file;
    screen->mode = (int)set_file_mode(file);
    const char *name = file->path[0] ? last_part(file->path) : file->name;
    bool is_untitled = !file->path[0] && strstr(name, UNTITLED_SET);
    text_copy(screen->typed, sizeof screen->typed, is_untitled ? "" : name);
}

// Saving would make a missing folder, which is wanted only for the one that is shown.
static bool has_folder(const App *app, const FileScreen *screen, char *path) {
    char folder[MAX_PATH_BYTES];
    snprintf(folder, sizeof folder, "%.*s", (int)(last_part(path) - path), path);
    char shown[MAX_PATH_BYTES];
    return !app->services->files || app->services->files->kind_of(folder) == PATH_FOLDER ||
           (folder_list_join(&screen->folder, "", shown) && strcmp(folder, shown) == 0);
}

static void save_frame(App *app, void *state) {
    static const char *const MODES[] = {[MODE_COOP] = "Co-op levels", [MODE_DUEL] = "Duel arenas"};
    FileScreen *screen = state;
    Rect page = app_page(app, "Save as");
    bool saves = name_row(app, screen, cut_row(&page), "Save");
    if (ui_tabs(app->ui, cut_top(&page, UI_TARGET, UI_GAP), &screen->mode, MODES,
                COUNT_OF(MODES))) {
        name_for_mode(screen->typed, sizeof screen->typed, (Mode)screen->mode);
    } else if (level_file_mode(last_part(screen->typed)) == MODE_DUEL) {
        screen->mode = MODE_DUEL;
    }
    if (list_frame(app, screen, page, false)) {
        text_copy(screen->typed, sizeof screen->typed,
                  entry_at(screen, screen->list.selected)->name);
        screen->mode = (int)level_file_mode(screen->typed);
    }
    char path[MAX_PATH_BYTES];
    if (!saves || !take_typed_path(app, screen, path)) {
        return;
    }
    name_for_mode(path, sizeof path, (Mode)screen->mode);
    if (last_part(path)[0] == '.' || !last_part(path)[0]) {
        ui_toast(app->ui, TONE_BAD, "A set needs a name that does not start with a dot.");
        return;
    }
    if (!has_folder(app, screen, path)) {
        ui_toast(app->ui, TONE_BAD, "There is no such folder.");
        return;
    }
    screen->is_answered = true;
    app_pop(app);
    editor_save_to(app, screen->editor, path);
}

// Whatever waited for the save is called off, unless a new question has taken its place.
static void leave_save(App *app, void *state) {
    (void)app;
    FileScreen *screen = state;
    if (!screen->is_answered && screen->editor->dialog == DIALOG_NONE) {
        editor_stay(screen->editor);
    }
}

static bool open_instead(App *app, void *state, const char *path) {
    FileScreen *screen = state;
    screen->is_answered = editor_open(app, screen->editor, path);
    if (screen->is_answered) {
        app_pop(app);
    }
    return true;
}

const Screen OPEN_SET_SCREEN = {
    .title = "Open a set",
    .state_size = sizeof(FileScreen),
    .enter = enter_open,
    .frame = open_frame,
    .open_file = editor_open_and_return,
};

const Screen SAVE_SET_SCREEN = {
    .title = "Save as",
    .state_size = sizeof(FileScreen),
    .enter = enter_save,
    .frame = save_frame,
    .leave = leave_save,
    .open_file = open_instead,
};
