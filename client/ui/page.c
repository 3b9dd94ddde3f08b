// What frames a screen: its margins, header and columns, and the hints at its foot.
#include "client/input/bindings.h"
#include "client/ui/state.h"

#define MARGIN 40.0f
#define WIDEST_PAGE 1200.0f
#define HEADER_GAP 20.0f
#define COMPACT_MARGIN 12.0f
#define COLUMN_GAP 24.0f
#define HINTS_HEIGHT 56.0f

void ui_hint(Ui *ui, const char *key, const char *button, const char *hint) {
    if (ui->hint_count == MAX_HINTS || !ui->enabled) {
        return;
    }
    Hint *added = &ui->hints[ui->hint_count++];
    SDL_utf8strlcpy(added->key, key ? key : "", sizeof added->key);
    SDL_utf8strlcpy(added->button, button ? button : "", sizeof added->button);
    SDL_utf8strlcpy(added->text, hint, sizeof added->text);
    added->layer = ui->layer;
}

bool ui_shortcut(Ui *ui, SDL_Keycode key, SDL_GameControllerButton button, const char *hint) {
    if (hint) {
        ui_hint(ui, ui->was_typing ? NULL : SDL_GetKeyName(key), button_label(button), hint);
    }
    bool by_key = key != SDLK_UNKNOWN && ui->input.key == key && !ui->was_typing;
    bool by_button = button != SDL_CONTROLLER_BUTTON_INVALID && ui->input.press.button == button;
    if (!ui_responds(ui) || !(by_key || by_button)) {
        return false;
    }
    ui_take_press(ui);
    return true;
}

bool ui_key(Ui *ui, SDL_Keycode key, SDL_Keymod modifiers) {
    Uint16 held = ui->input.modifiers;
    return !(held & (KMOD_CTRL | KMOD_GUI)) == !(modifiers & KMOD_CTRL) &&
           !(held & KMOD_SHIFT) == !(modifiers & KMOD_SHIFT) && !(held & KMOD_ALT) &&
           ui_shortcut(ui, key, SDL_CONTROLLER_BUTTON_INVALID, NULL);
}

void ui_draw_hints(Ui *ui) {
    if (canvas_is_compact(ui->canvas) || ui->device == DEVICE_TOUCH) {
        return;
    }
    Rect bounds = canvas_bounds(ui->canvas);
    Point at = {fmaxf(MARGIN, (bounds.w - WIDEST_PAGE) / 2), bounds.h - HINTS_HEIGHT / 2};
    TextStyle style = {.size = TEXT_SMALL, .color = THEME_MUTED};
    for (int i = 0; i < ui->hint_count; i++) {
        const Hint *hint = &ui->hints[i];
        const char *name = ui->device == DEVICE_GAMEPAD ? hint->button : hint->key;
        if (name[0] && hint->layer == ui->top_layer) {
            at.x += draw_keycap(ui->canvas, at, name) + 8;
            at.x += draw_text(ui->canvas, at, style, hint->text) + 20;
        }
    }
}

Rect ui_page(Ui *ui) {
    Rect bounds = ui_scrolled_bounds(ui);
    if (canvas_is_compact(ui->canvas)) {
        return rect_inset(bounds, COMPACT_MARGIN);
    }
    float width = fminf(bounds.w - 2 * MARGIN, WIDEST_PAGE);
    return (Rect){(bounds.w - width) / 2, bounds.y + 28, width, bounds.h - 28 - HINTS_HEIGHT};
}

Rect ui_header(Ui *ui, const char *title, bool *back) {
    bool compact = canvas_is_compact(ui->canvas);
    Rect page = ui_page(ui);
    Rect header = compact ? cut_top(&page, UI_TARGET, UI_GAP) : cut_top(&page, UI_ROW, HEADER_GAP);

    Rect button = cut_left(&header, header.h, compact ? UI_GAP : 18);
    WidgetState state = ui_area(ui, button, "Back");
    ui_last_widget(ui)->last_resort = true;
    ui_draw_plate(ui, button, state);
    ui_draw_chevron(ui->canvas, rect_center(button), -1, THEME_TEXT);
    TextStyle style = {.size = compact ? 22 : TEXT_TITLE, .color = THEME_TEXT, .bold = true};
    style.max_width = header.w;
    style = shrink_to_fit(ui->canvas, style, title);
    cut_left(&header, draw_text(ui->canvas, rect_left(header, 0), style, title), UI_GAP);
    ui->corner = header;

    ui_hint(ui, "Enter", "A", "Select");
    ui_hint(ui, "Esc", "B", "Back");
    *back = state.activated || ui->back_unclaimed;
    if (*back) {
        sound_play_ui(ui->sound, UI_SOUND_BACK);
    }
    return page;
}

Rect ui_header_corner(Ui *ui, Rect *page, float width) {
    if (width > ui->corner.w) {
        return cut_top(page, ui->corner.h, UI_GAP);
    }
    return cut_right(&ui->corner, width, UI_GAP);
}

Rect ui_column(Ui *ui, Rect *page, float width) {
    if (canvas_is_upright(ui->canvas)) {
        return *page;
    }
    return cut_left(page, width, canvas_is_compact(ui->canvas) ? UI_GAP : COLUMN_GAP);
}

void ui_end_column(Ui *ui, Rect *page, Rect rest) {
    if (canvas_is_upright(ui->canvas)) {
        *page = rest;
    }
}
