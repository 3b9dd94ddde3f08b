#include "client/screens/lab/diagram.h"

#define TAG_HEIGHT 21.0f

Point camera_point(Camera camera, Vec position) {
    return point_add(camera.origin, to_float(position.x) * camera.zoom,
                     to_float(position.y) * camera.zoom);
}

// A drag may end far outside the window.
static Fixed to_coordinate(float px) {
    return to_fixed(clampf(px, -to_float(SWEEP_MAX_COORDINATE), to_float(SWEEP_MAX_COORDINATE)));
}

Vec camera_position(Camera camera, Point point) {
    return (Vec){to_coordinate((point.x - camera.origin.x) / camera.zoom),
                 to_coordinate((point.y - camera.origin.y) / camera.zoom)};
}

void draw_tag(Canvas *canvas, Point at, Rect bounds, Color color, const char *text) {
    TextStyle style = {.size = 13, .color = color, .bold = true, .align = ALIGN_CENTER};
    Rect plate = rect_around(at, measure_text(canvas, style, text) + 14, TAG_HEIGHT);
    plate.x = clampf(plate.x, bounds.x + 2, bounds.x + bounds.w - plate.w - 2);
    plate.y = clampf(plate.y, bounds.y + 2, bounds.y + bounds.h - plate.h - 2);
    draw_rect(canvas, plate, 6, color_fade(THEME_WELL, 0.88f));
    draw_outline(canvas, plate, 6, 1, color_fade(color, 0.35f));
    draw_text(canvas, rect_center(plate), style, text);
}

Rect draw_card(Canvas *canvas, Rect card, const char *title, Color color, float glow) {
    draw_panel(canvas, card);
    draw_outline(canvas, card, THEME_RADIUS, 2, color_fade(THEME_ACCENT, glow));
    TextStyle style = {.size = TEXT_BODY, .color = color, .bold = true};
    draw_text(canvas, rect_left(cut_top(&card, CARD_TITLE_HEIGHT, 0), CARD_PADDING), style, title);
    return card;
}

void draw_card_note(Canvas *canvas, Rect card, Color color, const char *note) {
    TextStyle style = {.size = TEXT_SMALL, .color = color, .align = ALIGN_RIGHT};
    draw_text(canvas, rect_right(cut_top(&card, CARD_TITLE_HEIGHT, 0), CARD_PADDING), style, note);
}

void draw_grip(Canvas *canvas, Rect around) {
    draw_halo(canvas, rect_inset(around, -5), 10, 10, color_fade(THEME_GOOD, 0.3f));
    draw_outline(canvas, rect_inset(around, -5), 10, 2, THEME_GOOD);
}

Nudge take_nudge(Ui *ui, WidgetState state, int *handle, int count) {
    if (!state.focused || state.held || (*handle && ui_take(ui, UI_BACK))) {
        *handle = 0;
    } else if (state.activated) {
        *handle = (*handle + 1) % (count + 1);
    }
    if (!*handle) {
        return (Nudge){0, 0};
    }
    return (Nudge){ui_take(ui, UI_RIGHT) - ui_take(ui, UI_LEFT),
                   ui_take(ui, UI_DOWN) - ui_take(ui, UI_UP)};
}
