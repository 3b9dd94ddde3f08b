#include "client/screens/set_picker.h"
#include "client/screens/labels.h"
#include "client/screens/widgets.h"

#include <string.h>

static void draw_set(Canvas *canvas, Rect row, int index, const void *context) {
    const SetSummary *set = &((const SetList *)context)->rows[index];
    row = rect_around(rect_center(row), row.w - 28, row.h);
    TextStyle count = {.size = TEXT_SMALL, .color = THEME_MUTED, .align = ALIGN_RIGHT};
    draw_label(canvas, cut_right(&row, 92, 0), count, "%d level%s", set->level_count,
               plural(set->level_count));
    draw_label(canvas, row, (TextStyle){.size = 17, .color = THEME_TEXT}, "%s", set->name);
}

static int place_of(const SetList *sets, const char *name) {
    for (int i = 0; i < sets->count; i++) {
        if (strcmp(sets->rows[i].name, name) == 0) {
            return i;
        }
    }
    return 0;
}

bool set_picker_frame(App *app, SetPicker *picker, Rect area, Mode mode, char set[SET_NAME_SIZE]) {
    const ClientState *state = session_state(app->session);
    char before[SET_NAME_SIZE];
    SDL_strlcpy(before, picker->search, sizeof before);
    TextField field = {.text = picker->search, .capacity = sizeof picker->search};
    ui_text_field(app->ui, cut_row(&area), "Search level sets", field);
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
    if (turn_pages(app, &area, &picker->first, SET_PAGE, total) || new_search) {
        picker->has_asked = true;
        picker->mode = mode;
        client_ask_sets(session_client(app->session), mode, picker->search, picker->first);
    }

    ListRows rows = {
        .height = UI_TARGET, .draw = draw_set, .context = &state->sets, .click_selects = true};
    if (picker->received != state->sets_received) {
        picker->received = state->sets_received;
        picker->has_list = true;
        picker->list.selected = place_of(&state->sets, set_label(set, mode));
        picker->list.scroll = (float)picker->list.selected * rows.height - area.h / 2;
    }
    rows.count = picker->has_list ? state->sets.count : 0;
    rows.empty = picker->has_list ? "No set has that name." : "";
    ui_list(app->ui, area, "Level sets", &picker->list, rows);
    const char *chosen = state->sets.rows[picker->list.selected].name;
    if (rows.count == 0 || strcmp(chosen, set) == 0) {
        return false;
    }
    SDL_strlcpy(set, chosen, SET_NAME_SIZE);
    return true;
}
