// The four ways to choose a target, side by side or, where there is the height, two by two.
#include "client/board/party/frame.h"

#define CAPTION_WIDTH 94.0f
#define WIDEST_KEYCAP 28.0f

// A wide place has a caption at its left.
static bool has_caption(Rect place) {
    return place.w > 420;
}

Rect party_targeting_cell(Rect place, Targeting targeting) {
    cut_left(&place, has_caption(place) ? CAPTION_WIDTH : 0, 0);
    int cols = place.h < 2 * UI_TARGET ? TARGETING_COUNT : TARGETING_COUNT / 2;
    int row = (int)targeting / cols;
    float width = place.w / (float)cols;
    return (Rect){place.x + width * (float)((int)targeting % cols),
                  place.y + (place.h - UI_TARGET) * (float)row, width, UI_TARGET};
}

// A long name of a key takes the word's place.
static void draw_caption(Canvas *canvas, Rect place, const char *key) {
    float width = key && key[0] ? measure_keycap(canvas, key) : 0;
    Point at = rect_left(place, UI_GAP);
    bool shows_key = width > 0 && width < CAPTION_WIDTH - UI_GAP;
    if (!shows_key || width <= WIDEST_KEYCAP) {
        TextStyle style = {.size = 11, .color = THEME_MUTED, .bold = true};
        at.x += draw_text(canvas, at, style, "TARGET") + 8;
    }
    if (shows_key) {
        draw_keycap(canvas, at, key);
    }
}

void party_draw_targeting(Canvas *canvas, Rect place, Targeting chosen, const char *key) {
    draw_panel(canvas, place);
    if (has_caption(place)) {
        draw_caption(canvas, place, key);
    }
    for (Targeting targeting = 0; targeting < TARGETING_COUNT; targeting++) {
        Rect pill = rect_inset(party_targeting_cell(place, targeting), 4);
        TextStyle style = {.size = 14, .color = THEME_MUTED, .bold = true, .align = ALIGN_CENTER};
        style.max_width = pill.w - 4;
        if (targeting == chosen) {
            draw_rect(canvas, pill, THEME_RADIUS - 4, color_fade(TARGET_COLOR, 0.16f));
            draw_outline(canvas, pill, THEME_RADIUS - 4, 1.5f, TARGET_COLOR);
            style.color = TARGET_COLOR;
        }
        const char *label = targeting_label(targeting);
        draw_text(canvas, rect_center(pill), shrink_to_fit(canvas, style, label), label);
    }
}
