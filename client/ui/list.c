// A scrolling list. It is one widget, and the focus leaves it past either end.
#include "client/ui/state.h"

#include <assert.h>

#define MARGIN 6.0f
#define BAR_WIDTH 14.0f

static int selection_step(Ui *ui, const List *list, ListRows rows, int page) {
    if (ui->input.key == SDLK_PAGEUP || ui->input.key == SDLK_PAGEDOWN) {
        return ui->input.key == SDLK_PAGEUP ? -page : page;
    }
    if (ui->input.key == SDLK_HOME || ui->input.key == SDLK_END) {
        return ui->input.key == SDLK_HOME ? -rows.count : rows.count;
    }
    if (list->selected > 0 && ui_take(ui, UI_UP)) {
        return -1;
    }
    return list->selected < rows.count - 1 && ui_take(ui, UI_DOWN);
}

static void select_by_key(Ui *ui, List *list, ListRows rows, float height) {
    int step = selection_step(ui, list, rows, (int)(height / rows.height));
    if (step != 0) {
        list->selected = SDL_clamp(list->selected + step, 0, rows.count - 1);
        float top = (float)list->selected * rows.height;
        list->scroll = clampf(list->scroll, top + rows.height - height, top);
        sound_play_ui(ui->sound, UI_SOUND_MOVE);
    }
}

// Returns whether a click chose a row.
static bool select_by_pointer(Ui *ui, List *list, ListRows rows, Rect view, WidgetState state) {
    int row = (int)((state.pointer.y - view.y + list->scroll) / rows.height);
    if (!state.hovered || !rect_contains(view, state.pointer) || row >= rows.count) {
        return false;
    }
    bool chosen = state.activated && (row == list->selected || !rows.click_selects);
    if (state.activated || (ui->input.moved && !rows.click_selects)) {
        list->selected = row;
    }
    return chosen;
}

static void scroll_bar(Ui *ui, List *list, Rect bar, float content, WidgetState state) {
    float thumb = fmaxf(28, bar.h * bar.h / content);
    float range = content - bar.h;
    if (state.held && state.pointer.x >= bar.x && !ui_uses_touch(ui)) {
        list->scroll =
            clampf((state.pointer.y - bar.y - thumb / 2) / (bar.h - thumb), 0, 1) * range;
    }
    float top = bar.y + (bar.h - thumb) * list->scroll / range;
    draw_rect(ui->canvas, (Rect){bar.x + 6, top, 5, thumb}, 3, THEME_FAINT);
}

// What the list cannot use of the wheel or of a finger's pull is left to the page.
static void scroll_rows(Ui *ui, List *list, float range, float wheel_step, WidgetState state) {
    bool pulled = ui_responds(ui) && ui->finger.widget == ui_last_widget(ui)->id;
    float before = clampf(list->scroll, 0, range);
    float pull = pulled ? ui->input.pull : 0;
    list->scroll = clampf(before + pull - state.wheel * wheel_step, 0, range);
    if (list->scroll != before) {
        ui->input.pull = ui->input.wheel = 0;
        ui_keep_animating(ui);
    }
}

static void draw_rows(Ui *ui, const List *list, ListRows rows, Rect view, WidgetState state) {
    canvas_push(ui->canvas);
    canvas_clip(ui->canvas, view);
    for (int i = (int)(list->scroll / rows.height); i < rows.count; i++) {
        Rect row = {view.x, view.y + (float)i * rows.height - list->scroll, view.w, rows.height};
        if (row.y >= view.y + view.h) {
            break;
        }
        if (i == list->selected) {
            float strength = rows.click_selects ? 1 : state.glow;
            draw_rect(ui->canvas, row, THEME_RADIUS - 4, color_fade(THEME_RAISED, strength));
            draw_outline(ui->canvas, row, THEME_RADIUS - 4, 2,
                         color_fade(THEME_ACCENT, state.glow));
        }
        rows.draw(ui->canvas, row, i, rows.context);
    }
    canvas_pop(ui->canvas);
}

// A little wall with a brick missing, over the words.
static void draw_emptiness(Canvas *canvas, Rect rect, const char *words) {
    Point middle = rect_center(rect);
    for (int row = 0; row < 3; row++) {
        for (int col = 0; col <= row; col++) {
            Point at = point_add(middle, 38 * ((float)col - (float)row / 2), 17 * (float)row - 48);
            if (row == 0) {
                draw_outline(canvas, rect_around(at, 34, 13), 3, 1.5f, THEME_FAINT);
            } else {
                draw_rect(canvas, rect_around(at, 34, 13), 3, THEME_LINE);
            }
        }
    }
    TextStyle style = {.size = 16, .color = THEME_MUTED, .align = ALIGN_CENTER};
    draw_paragraph(canvas, (Rect){rect.x + 12, middle.y + 11, rect.w - 24, 0}, style, words);
}

bool ui_list(Ui *ui, Rect rect, const char *label, List *list, ListRows rows) {
    assert(rows.count >= 0 && rows.height > 0);
    ui_at_least(ui, rect, 0);
    draw_panel(ui->canvas, rect);
    if (rows.count == 0) {
        *list = (List){0};
        ui->prefer_next = ui->focus_next = false;
        if (rows.empty && rows.empty[0]) {
            draw_emptiness(ui->canvas, rect, rows.empty);
        }
        return false;
    }
    WidgetState state = ui_area(ui, rect, label);
    Rect view = rect_inset(rect, MARGIN);
    float content = (float)rows.count * rows.height;
    list->selected = SDL_clamp(list->selected, 0, rows.count - 1);
    if (state.focused) {
        select_by_key(ui, list, rows, view.h);
    }
    scroll_rows(ui, list, fmaxf(0, content - view.h), 2 * rows.height, state);
    if (content > view.h) {
        scroll_bar(ui, list, cut_right(&view, BAR_WIDTH, 0), content, state);
    }
    bool chosen = state.activated && !state.held;
    if (!chosen) {
        chosen = select_by_pointer(ui, list, rows, view, state);
    }
    draw_rows(ui, list, rows, view, state);
    if (chosen) {
        sound_play_ui(ui->sound, UI_SOUND_CONFIRM);
    }
    return chosen;
}
