// Buttons, and the widgets that set a value.
#include "client/ui/state.h"

#include <assert.h>

#define PADDING 16.0f

TextStyle ui_label_style(const Ui *ui, Color color) {
    return (TextStyle){.size = canvas_is_compact(ui->canvas) ? 16 : TEXT_BODY,
                       .color = color_fade(color, ui->enabled ? 1 : 0.4f)};
}

static void draw_fitted(Ui *ui, Point at, TextStyle style, const char *text) {
    draw_text(ui->canvas, at, shrink_to_fit(ui->canvas, style, text), text);
}

void ui_draw_chevron(Canvas *canvas, Point center, float direction, Color color) {
    Point points[] = {point_add(center, -3 * direction, -6), point_add(center, 3 * direction, 0),
                      point_add(center, -3 * direction, 6)};
    draw_path(canvas, points, 3, 2.2f, color);
}

static void draw_focus_ring(Ui *ui, Rect rect, float glow, Color color) {
    if (glow > 0) {
        draw_halo(ui->canvas, rect, THEME_RADIUS, 14, color_fade(color, 0.22f * glow));
        draw_outline(ui->canvas, rect, THEME_RADIUS, 2, color_fade(color, glow));
    }
}

void ui_draw_plate(Ui *ui, Rect rect, WidgetState state) {
    Color fill = color_mix(THEME_RAISED, THEME_ACCENT, (state.held ? 0.04f : 0.14f) * state.glow);
    fill = color_fade(fill, ui->enabled ? 0.94f : 0.45f);
    draw_gradient(ui->canvas, rect, THEME_RADIUS, fill, color_darken(fill, 0.2f));
    draw_focus_ring(ui, rect, state.glow, THEME_ACCENT);
}

static void draw_bright_plate(Ui *ui, Rect rect, WidgetState state) {
    Color fill = color_lighten(THEME_ACCENT, state.held ? 0 : 0.2f * state.glow);
    draw_halo(ui->canvas, rect, THEME_RADIUS, 22, color_fade(fill, 0.1f + 0.22f * state.glow));
    draw_gradient(ui->canvas, rect, THEME_RADIUS, fill, color_mix(fill, COLOR(0x3d7bff), 0.55f));
    draw_outline(ui->canvas, rect_inset(rect, -5), THEME_RADIUS + 5, 2,
                 color_fade(THEME_TEXT, state.glow));
}

bool ui_button(Ui *ui, Rect rect, const char *label, ButtonStyle style) {
    WidgetState state = ui_area(ui, rect, label);
    TextStyle text = ui_label_style(ui, style == BUTTON_DANGER ? THEME_BAD : THEME_TEXT);
    if (style == BUTTON_PRIMARY && ui->enabled) {
        draw_bright_plate(ui, rect, state);
        text.color = THEME_INK;
    } else if (style == BUTTON_QUIET) {
        draw_rect(ui->canvas, rect, THEME_RADIUS, color_fade(THEME_RAISED, state.glow));
        draw_focus_ring(ui, rect, state.glow, THEME_ACCENT);
        text = ui_label_style(ui, color_mix(THEME_MUTED, THEME_TEXT, state.glow));
    } else {
        ui_draw_plate(ui, rect, state);
    }
    text.size = rect.h > 60 ? TEXT_HEADING : rect.h <= UI_TARGET ? 15 : text.size;
    text.bold = true;
    text.align = ALIGN_CENTER;
    text.max_width = rect.w - 12;
    draw_fitted(ui, point_add(rect_center(rect), 0, state.held ? 1 : 0), text, label);
    if (state.activated) {
        sound_play_ui(ui->sound, UI_SOUND_CONFIRM);
    }
    return state.activated;
}

static bool report_change(Ui *ui, bool changed) {
    if (changed) {
        sound_play_ui(ui->sound, UI_SOUND_MOVE);
    }
    return changed;
}

// -1 for left, 1 for right.
static int take_sideways(Ui *ui, WidgetState state) {
    return state.focused ? ui_take(ui, UI_RIGHT) - ui_take(ui, UI_LEFT) : 0;
}

bool ui_toggle(Ui *ui, Rect rect, const char *label, bool *value) {
    WidgetState state = ui_area(ui, rect, label);
    *value ^= state.activated;
    Widget *widget = ui_last_widget(ui);
    float on = widget->knob = isnan(widget->knob) ? *value : ui_approach(ui, widget->knob, *value);

    ui_draw_plate(ui, rect, state);
    TextStyle text = ui_label_style(ui, THEME_TEXT);
    text.max_width = rect.w - 2 * PADDING - 64;
    draw_fitted(ui, rect_left(rect, PADDING), text, label);
    Rect track = rect_around(rect_right(rect, PADDING + 29), 58, 26);
    draw_rect(ui->canvas, track, 13, color_mix(THEME_WELL, THEME_ACCENT, on));
    draw_disc(ui->canvas, rect_left(track, mixf(13, 45, on)), 9,
              color_mix(THEME_MUTED, THEME_INK, on));
    TextStyle caption = {.size = 11, .bold = true, .align = ALIGN_CENTER};
    caption.color = *value ? THEME_INK : THEME_MUTED;
    draw_text(ui->canvas, rect_left(track, *value ? 20 : 39), caption, *value ? "ON" : "OFF");
    return report_change(ui, state.activated);
}

bool ui_choice(Ui *ui, Rect rect, const char *label, int *value, const char *const *options,
               int count) {
    assert(count > 0);
    WidgetState state = ui_area(ui, rect, label);
    Rect rest = rect;
    // A press steps forward unless it is on the left arrow, which ends before the row's middle.
    Rect picker = cut_right(&rest, rect.w / 2 + UI_TARGET, 0);
    int step = take_sideways(ui, state);
    if (state.activated) {
        step = state.held && fabsf(state.pointer.x - picker.x - 14) < 28 ? -1 : 1;
    }
    *value = (*value + step + count) % count;

    ui_draw_plate(ui, rect, state);
    TextStyle text = ui_label_style(ui, THEME_MUTED);
    text.max_width = rest.w - PADDING + 10;
    draw_fitted(ui, rect_left(rect, PADDING), text, label);
    text = ui_label_style(ui, THEME_TEXT);
    text.bold = true;
    text.align = ALIGN_CENTER;
    text.max_width = picker.w - 64;
    draw_fitted(ui, rect_center(picker), text, options[*value]);
    if (ui->enabled) {
        Color arrows = color_mix(THEME_FAINT, THEME_ACCENT, state.glow);
        ui_draw_chevron(ui->canvas, rect_left(picker, 20), -1, arrows);
        ui_draw_chevron(ui->canvas, rect_right(picker, 20), 1, arrows);
    }
    return report_change(ui, step != 0 && count > 1);
}

bool ui_tabs(Ui *ui, Rect rect, int *value, const char *const *options, int count) {
    assert(count > 0);
    int before = *value;
    // Tabs are equally wide, unless a label would not fit. Then each is as wide as its label needs.
    TextStyle plain = ui_label_style(ui, THEME_TEXT);
    float widest = 0;
    float total = 0;
    for (int i = 0; i < count; i++) {
        widest = fmaxf(widest, measure_text(ui->canvas, plain, options[i]));
        total += measure_text(ui->canvas, plain, options[i]);
    }
    bool equal = widest + 12 <= rect.w / (float)count;
    Rect rest = rect;
    draw_rect(ui->canvas, rect, THEME_RADIUS, color_fade(THEME_WELL, 0.85f));
    for (int i = 0; i < count; i++) {
        float width =
            equal ? rect.w / (float)count
                  : measure_text(ui->canvas, plain, options[i]) + (rect.w - total) / (float)count;
        Rect tab = cut_left(&rest, width, 0);
        WidgetState state = ui_area(ui, tab, options[i]);
        if (state.activated) {
            *value = i;
        }
        TextStyle text = ui_label_style(ui, i == before ? THEME_TEXT : THEME_MUTED);
        text.bold = i == before;
        text.align = ALIGN_CENTER;
        text.max_width = width - 12;
        if (i == before) {
            draw_rect(ui->canvas, rect_inset(tab, 3), THEME_RADIUS - 3, THEME_RAISED);
            draw_rect(ui->canvas, (Rect){tab.x + width / 2 - 16, tab.y + tab.h - 7, 32, 3}, 2,
                      THEME_ACCENT);
        }
        draw_focus_ring(ui, tab, state.glow, THEME_ACCENT);
        draw_fitted(ui, rect_center(tab), text, options[i]);
    }
    return report_change(ui, *value != before);
}

static float snap(float value, SliderRange range) {
    float steps = roundf((value - range.lowest) / range.step);
    return clampf(range.lowest + steps * range.step, range.lowest, range.highest);
}

bool ui_slider(Ui *ui, Rect rect, const char *label, float *value, SliderRange range,
               const char *shown) {
    assert(range.lowest < range.highest && range.step > 0);
    WidgetState state = ui_area(ui, rect, label);
    Rect track = {rect.x + PADDING, rect.y + rect.h * 0.74f - 2, rect.w - 2 * PADDING, 4};
    float before = *value;
    int step = take_sideways(ui, state);
    if (state.sliding) {
        float share = (state.pointer.x - track.x) / track.w;
        *value = snap(mixf(range.lowest, range.highest, share), range);
    } else if (step != 0) {
        *value = snap(*value + (float)step * range.step, range);
    }

    ui_draw_plate(ui, rect, state);
    Rect line = {rect.x, rect.y + 2, rect.w, rect.h * 0.6f};
    TextStyle text = ui_label_style(ui, THEME_TEXT);
    text.size = rect.h < 54 ? TEXT_SMALL : TEXT_BODY;
    TextStyle figure = {.size = text.size, .color = text.color, .bold = true, .align = ALIGN_RIGHT};
    text.max_width = track.w - draw_text(ui->canvas, rect_right(line, PADDING), figure, shown) - 8;
    draw_fitted(ui, rect_left(line, PADDING), text, label);
    Color fill = ui->enabled ? THEME_ACCENT : THEME_FAINT;
    draw_rect(ui->canvas, track, 2, THEME_WELL);
    track.w *= clampf((*value - range.lowest) / (range.highest - range.lowest), 0, 1);
    draw_rect(ui->canvas, track, 2, fill);
    draw_disc(ui->canvas, rect_right(track, 0), 6 + state.glow, color_lighten(fill, 0.6f));
    return report_change(ui, *value != before);
}
