// What frames a screen: the header, and the hints at its foot.
#include "client/input/bindings.h"
#include "client/ui/state.h"

#define MARGIN 40.0f
#define WIDEST_PAGE 1200.0f
#define HEADER_GAP 20.0f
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

void ui_draw_hints(Ui *ui) {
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

Rect ui_header(Ui *ui, const char *title, bool *back) {
    Rect bounds = canvas_bounds(ui->canvas);
    float width = fminf(bounds.w - 2 * MARGIN, WIDEST_PAGE);
    Rect page = {(bounds.w - width) / 2, 28, width, bounds.h - 28 - HINTS_HEIGHT};
    Rect header = cut_top(&page, UI_ROW, HEADER_GAP);

    Rect button = cut_left(&header, UI_ROW, 18);
    WidgetState state = ui_area(ui, button, "Back");
    ui_last_widget(ui)->last_resort = true;
    ui_draw_plate(ui, button, state);
    ui_draw_chevron(ui->canvas, rect_center(button), -1, THEME_TEXT);
    TextStyle style = {.size = TEXT_TITLE, .color = THEME_TEXT, .bold = true};
    style.max_width = header.w;
    draw_text(ui->canvas, rect_left(header, 0), style, title);

    ui_hint(ui, "Enter", "A", "Select");
    ui_hint(ui, "Esc", "B", "Back");
    *back = state.activated || ui->back_unclaimed;
    if (*back) {
        sound_play_ui(ui->sound, UI_SOUND_BACK);
    }
    return page;
}

Rect ui_header_corner(Rect page, float width) {
    return (Rect){page.x + page.w - width, page.y - HEADER_GAP - UI_ROW, width, UI_ROW};
}
