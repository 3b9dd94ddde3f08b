#include "client/screens/set_picker.h"
#include "client/screens/labels.h"
#include "client/screens/own_set_play.h"
#include "client/screens/widgets.h"
#include "common/base/text.h"
#include "protocol/messages/set_transfer.h"

#include <string.h>

typedef struct Rows {
    const SetPicker *picker;
    const SetList *sets;
} Rows;

static void draw_set(Canvas *canvas, Rect row, int index, const void *context) {
    static const char *const SOURCES[] = {
        [SET_OF_ROOM] = "This room's", [SET_OPENED] = "Your file", [SET_IN_FOLDER] = "Yours"};
    const Rows *rows = context;
    row = rect_around(rect_center(row), row.w - 28, row.h);
    Rect corner = cut_right(&row, 92, 0);
    TextStyle detail = {.size = TEXT_SMALL, .color = THEME_MUTED, .align = ALIGN_RIGHT};
    TextStyle name = {.size = 17, .color = THEME_TEXT};
    if (index < rows->picker->own_count) {
        const OwnRow *own = &rows->picker->own_rows[index];
        detail.color = THEME_ACCENT;
        draw_label(canvas, corner, detail, "%s", SOURCES[own->source]);
        draw_label(canvas, row, name, "%s", own->name);
    } else {
        const SetSummary *set = &rows->sets->rows[index - rows->picker->own_count];
        draw_label(canvas, corner, detail, "%d level%s", set->level_count,
                   plural(set->level_count));
        draw_label(canvas, row, name, "%s", set->name);
    }
}

static void add_own_row(SetPicker *picker, Mode mode, const char *name, OwnRow row) {
    if (own_set_mode_in(mode, picker->mode) == picker->mode && picker->first == 0 &&
        text_contains(name, picker->search)) {
        SDL_strlcpy(row.name, name, sizeof row.name);
        picker->own_rows[picker->own_count++] = row;
    }
}

static void list_own_sets(const App *app, SetPicker *picker) {
    const ClientState *state = session_state(app->session);
    const RoomSettings *room = &state->room.settings;
    picker->own_count = 0;
    if (state->in_room && room->own_set && state->room.level_count > 0 &&
        room->mode == (int32_t)picker->mode) {
        add_own_row(picker, room->mode, room->set, (OwnRow){.source = SET_OF_ROOM});
    }
    if (picker->opened) {
        add_own_row(picker, picker->opened->mode, picker->opened->name,
                    (OwnRow){.source = SET_OPENED});
    }
    level_folder_list(&app->store, &picker->files);
    for (int i = 0; i < picker->files.count; i++) {
        char path[MAX_PATH_BYTES];
        char name[SET_NAME_SIZE];
        level_folder_path(&app->store, picker->files.names[i], path);
        level_file_set_name(path, name);
        if (!app->services->files || app->services->files->kind_of(path) == PATH_FILE) {
            add_own_row(picker, level_file_mode(name), name, (OwnRow){SET_IN_FOLDER, .file = i});
        }
    }
}

static SetSource source_of(const SetPicker *picker, const RoomSettings *settings) {
    const OwnSet *chosen = set_picker_own_set(picker, settings);
    if (chosen) {
        return picker->chose_opened ? SET_OPENED : SET_IN_FOLDER;
    }
    return picker->error[0] ? SET_IN_FOLDER : SET_OF_ROOM;
}

// -1 if the set is not listed.
static int place_of(const SetPicker *picker, const SetList *sets, const RoomSettings *settings) {
    const char *name = set_label(settings->set, settings->mode);
    for (int i = 0; settings->own_set && i < picker->own_count; i++) {
        const OwnRow *row = &picker->own_rows[i];
        if (row->source == source_of(picker, settings) && strcmp(row->name, name) == 0) {
            return i;
        }
    }
    for (int i = 0; !settings->own_set && i < sets->count; i++) {
        if (strcmp(sets->rows[i].name, name) == 0) {
            return picker->own_count + i;
        }
    }
    return -1;
}

// Takes over the caller's reference to `set`, which may be NULL.
static void hold(SetPicker *picker, OwnSet *set) {
    own_set_release(picker->chosen);
    picker->chosen = set;
}

static void choose_row(const App *app, SetPicker *picker, int index, RoomSettings *settings) {
    const ClientState *state = session_state(app->session);
    hold(picker, NULL);
    picker->error[0] = '\0';
    if (index >= picker->own_count) {
        settings->own_set = 0;
        SDL_strlcpy(settings->set, state->sets.rows[index - picker->own_count].name, SET_NAME_SIZE);
        return;
    }
    const OwnRow *row = &picker->own_rows[index];
    picker->chose_opened = row->source == SET_OPENED;
    if (picker->chose_opened) {
        hold(picker, own_set_for_room(picker->opened, picker->mode));
    } else if (row->source == SET_IN_FOLDER) {
        char path[MAX_PATH_BYTES];
        level_folder_path(&app->store, picker->files.names[row->file], path);
        hold(picker, level_file_load_as(path, picker->mode, picker->error));
    }
    SDL_strlcpy(settings->set, row->name, SET_NAME_SIZE);
    // A file with a fault has no id, but must not pass for one of the server's sets.
    settings->own_set = picker->chosen     ? picker->chosen->id
                        : picker->error[0] ? INT32_MAX
                                           : state->room.settings.own_set;
}

static void take_search(App *app, SetPicker *picker, Rect *area, Mode mode) {
    const ClientState *state = session_state(app->session);
    char before[SET_NAME_SIZE];
    SDL_strlcpy(before, picker->search, sizeof before);
    Rect row = cut_row(area);
    if (picker->offers_own && app->services->pick_file &&
        ui_button(app->ui, cut_right(&row, 112, UI_GAP), "Open file", BUTTON_PLAIN)) {
        app->services->pick_file();
    }
    TextField field = {.text = picker->search, .capacity = sizeof picker->search};
    ui_text_field(app->ui, row, "Search level sets", field);
    bool new_mode = !picker->has_asked || picker->mode != mode;
    bool new_search = new_mode || strcmp(before, picker->search) != 0;
    if (new_search) {
        picker->first = 0;
    }
    if (new_mode) {
        picker->has_list = false;
        picker->received = state->sets_received;
    }
    int total = picker->has_list ? state->sets.total : 0;
    if (turn_pages(app, area, &picker->first, SET_PAGE, total) || new_search) {
        picker->has_asked = true;
        picker->mode = mode;
        client_ask_sets(session_client(app->session), mode, picker->search, picker->first);
    }
}

static bool choose(App *app, SetPicker *picker, Rect area, RoomSettings *settings) {
    const ClientState *state = session_state(app->session);
    take_search(app, picker, &area, settings->mode);
    Rows context = {picker, &state->sets};
    ListRows rows = {
        .height = UI_TARGET, .draw = draw_set, .context = &context, .click_selects = true};
    if (picker->received != state->sets_received) {
        picker->received = state->sets_received;
        picker->has_list = true;
        if (picker->offers_own) {
            list_own_sets(app, picker);
        }
        picker->taken = place_of(picker, &state->sets, settings);
        picker->list.selected = SDL_max(picker->taken, 0);
        picker->list.scroll = (float)picker->list.selected * rows.height - area.h / 2;
    }
    rows.count = picker->has_list ? picker->own_count + state->sets.count : 0;
    rows.empty = picker->has_list ? "No set has that name." : "";
    ui_list(app->ui, area, "Level sets", &picker->list, rows);
    if (rows.count == 0 || picker->list.selected == picker->taken) {
        return false;
    }
    picker->taken = picker->list.selected;
    choose_row(app, picker, picker->taken, settings);
    ui_keep_animating(app->ui); // some of the screen is drawn already
    return true;
}

bool set_picker_frame(App *app, SetPicker *picker, Rect area, Mode mode, char set[SET_NAME_SIZE]) {
    RoomSettings settings = {.mode = mode};
    memcpy(settings.set, set, SET_NAME_SIZE);
    bool changed = choose(app, picker, area, &settings);
    memcpy(set, settings.set, SET_NAME_SIZE);
    return changed;
}

bool set_picker_frame_with_own(App *app, SetPicker *picker, Rect area, RoomSettings *settings) {
    picker->offers_own = true;
    return choose(app, picker, area, settings);
}

bool set_picker_open(App *app, SetPicker *picker, const char *path, RoomSettings *settings) {
    OwnSet *set = load_own_set(app, path);
    if (!set) {
        return false;
    }
    own_set_release(picker->opened);
    picker->opened = set;
    picker->chose_opened = true;
    hold(picker, own_set_for_room(set, settings->mode));
    picker->error[0] = picker->search[0] = '\0';
    picker->has_asked = false;
    adapt_settings_to_set(settings, picker->chosen);
    return true;
}

void set_picker_destroy(SetPicker *picker) {
    own_set_release(picker->opened);
    own_set_release(picker->chosen);
}

OwnSet *set_picker_own_set(const SetPicker *picker, const RoomSettings *settings) {
    return picker->chosen && picker->chosen->id == settings->own_set ? picker->chosen : NULL;
}

const char *set_picker_error(const SetPicker *picker, const RoomSettings *settings) {
    return settings->own_set && picker->error[0] ? picker->error : NULL;
}

void set_picker_ask_preview(App *app, SetPicker *picker, const RoomSettings *settings, int level) {
    const OwnSet *set = set_picker_own_set(picker, settings);
    if (!set) {
        client_ask_preview(session_client(app->session), set_label(settings->set, settings->mode),
                           level);
        return;
    }
    Preview *preview = &picker->preview;
    memcpy(preview->set, set->name, sizeof preview->set);
    preview->level_count = set->levels->level_count;
    preview->index = level % preview->level_count;
    level_set_get(set->levels, preview->index, &preview->level);
}

const Preview *set_picker_preview(const App *app, const SetPicker *picker,
                                  const RoomSettings *settings) {
    return set_picker_own_set(picker, settings) ? &picker->preview
                                                : &session_state(app->session)->preview;
}
