#include "client/screens/widgets.h"
#include "common/game/modes.h"

#include <stdarg.h>
#include <stdio.h>

void draw_label(Canvas *canvas, Rect box, TextStyle style, const char *format, ...) {
    char text[MAX_DRAWN_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    style.max_width = box.w;
    Point anchors[] = {rect_left(box, 0), rect_center(box), rect_right(box, 0)};
    draw_text(canvas, anchors[style.align], style, text);
}

void draw_heading(Canvas *canvas, Rect box, TextStyle style, const char *text) {
    style.max_width = box.w;
    draw_label(canvas, box, shrink_to_fit(canvas, style, text), "%s", text);
}

void take_paragraph(App *app, Rect *area, TextStyle style, const char *text) {
    float height = draw_paragraph(app->canvas, (Rect){area->x, area->y, area->w, 0}, style, text);
    ui_at_least(app->ui, cut_top(area, height, UI_GAP), 0);
}

TextStyle style_strong(float size) {
    return (TextStyle){.size = size, .color = THEME_TEXT, .bold = true};
}

TextStyle style_muted(float size) {
    return (TextStyle){.size = size, .color = THEME_MUTED};
}

void draw_caption(Canvas *canvas, Rect *area, const char *text) {
    TextStyle style = {.size = 13, .color = THEME_MUTED, .bold = true};
    Rect line = cut_top(area, 20, 8);
    cut_left(&line, 4, 0);
    draw_label(canvas, line, style, "%s", text);
}

void draw_entry(Canvas *canvas, Rect row, const char *name, const char *detail) {
    Rect line = {row.x + ROW_PADDING, row.y - 10, row.w - ROW_PADDING - UI_GAP, row.h};
    bool compact = canvas_is_compact(canvas);
    draw_label(canvas, line, style_strong(compact ? 16 : TEXT_BODY), "%s", name);
    line.y += 22;
    draw_label(canvas, line, style_muted(compact ? 13 : TEXT_SMALL), "%s", detail);
}

void draw_badge(Canvas *canvas, Rect *row, const char *text, Color color) {
    TextStyle style = {.size = 12, .color = color, .bold = true, .align = ALIGN_CENTER};
    float width = measure_text(canvas, style, text) + 20;
    cut_right(row, UI_GAP, 0);
    Rect pill = rect_around(rect_center(cut_right(row, width, 0)), width, 24);
    draw_rect(canvas, pill, 12, color_fade(color, 0.16f));
    draw_text(canvas, rect_center(pill), style, text);
}

void draw_waiting(App *app, Point center) {
    float time = 0.5f;
    if (!app->preferences.reduced_motion) {
        time = (float)(app->now % MILLISECONDS(1600)) / (float)MILLISECONDS(400);
        ui_keep_animating(app->ui);
    }
    float place = 1 - fabsf(time - 2); // from -1 to 1 and back
    for (int i = -1; i <= 1; i++) {
        float lit = clampf(1 - 1.5f * fabsf(place - (float)i), 0, 1);
        draw_rect(app->canvas, rect_around(point_add(center, 34 * (float)i, 12), 30, 10), 3,
                  color_mix(THEME_LINE, THEME_ACCENT, lit));
    }
    Point ball = point_add(center, 34 * place, 2 - 20 * fabsf(sinf(time * TAU / 2)));
    draw_glow(app->canvas, ball, 16, color_fade(THEME_ACCENT, 0.4f));
    draw_disc(app->canvas, ball, 5, THEME_WHITE);
}

bool turn_pages(App *app, Rect *area, int *first, int page_size, int total) {
    if (total <= page_size && *first == 0) {
        return false;
    }
    int before = *first;
    Rect row = cut_bottom(area, UI_TARGET, 8);
    ui_enable(app->ui, before > 0);
    *first -= page_size * ui_button(app->ui, rect_column(row, 0, 3), "Previous", BUTTON_PLAIN);
    ui_enable(app->ui, before + page_size < total);
    *first += page_size * ui_button(app->ui, rect_column(row, 2, 3), "Next", BUTTON_PLAIN);
    ui_enable(app->ui, true);
    TextStyle style = {.size = TEXT_SMALL, .color = THEME_MUTED, .align = ALIGN_CENTER};
    draw_label(app->canvas, rect_column(row, 1, 3), style, "%d of %d", before / page_size + 1,
               (total + page_size - 1) / page_size);
    return *first != before;
}

bool mode_tabs(App *app, Rect row, int *mode, int count) {
    const char *labels[MODE_COUNT];
    mode_labels(labels);
    return ui_tabs(app->ui, row, mode, labels, count);
}

Rect cut_actions(App *app, Rect *page, float width) {
    return canvas_is_upright(app->canvas)   ? cut_bottom(page, UI_ROW, UI_GAP)
           : canvas_is_compact(app->canvas) ? cut_right(page, fminf(width, 190), UI_GAP)
                                            : cut_right(page, width, COLUMN_GAP);
}

Rect next_action(App *app, Rect *actions, int left) {
    return canvas_is_upright(app->canvas)
               ? cut_left(actions, rect_column(*actions, 0, left).w, UI_GAP)
               : cut_row(actions);
}
