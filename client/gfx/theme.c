#include "client/gfx/theme.h"

#include "client/gfx/shapes.h"
#include "client/gfx/text.h"

#define KEYCAP_HEIGHT 24.0f

// A shape's corners lie on two circles by turns, which gives both polygons and stars.
typedef struct SeatLook {
    Color color;
    int corners;
    float outer, inner; // sized so that all shapes look equally heavy
    float turn;         // of the first corner from straight up
    float drop;         // centres a shape that points up or down
} SeatLook;

// In a duel, even seats face odd ones: cool colours against warm.
static const SeatLook SEATS[] = {
    {COLOR_INIT(0x4cc2ff), 32, 0.92f, 0.92f, 0, 0},      // sky blue disc
    {COLOR_INIT(0xff9a1f), 3, 1.2f, 1.2f, 0, 0.26f},     // orange triangle
    {COLOR_INIT(0x8a7dff), 4, 1.15f, 1.15f, 0.125f, 0},  // violet square
    {COLOR_INIT(0xfff27a), 4, 1.15f, 1.15f, 0, 0},       // yellow diamond
    {COLOR_INIT(0x19c79a), 10, 1.2f, 0.56f, 0, 0.08f},   // green star
    {COLOR_INIT(0xd9609f), 6, 1.02f, 1.02f, 0, 0},       // plum hexagon
    {COLOR_INIT(0xd5c8ff), 3, 1.2f, 1.2f, 0.5f, -0.26f}, // lilac wedge
    {COLOR_INIT(0xf0562e), 8, 1.25f, 0.5f, 0.125f, 0},   // red cross
};
static const SeatLook NOBODY = {COLOR_INIT(0x97a0c6), 5, 1, 1, 0, 0.08f};

static const SeatLook *seat_look(int seat) {
    return seat >= 0 && seat < (int)COUNT_OF(SEATS) ? &SEATS[seat] : &NOBODY;
}

Color theme_seat_color(int seat) {
    return seat_look(seat)->color;
}

void draw_seat_shape(Canvas *canvas, int seat, Point center, float radius, Color color) {
    const SeatLook *look = seat_look(seat);
    Point corners[MAX_SHAPE_POINTS];
    for (int i = 0; i < look->corners; i++) {
        float angle = ((float)i / (float)look->corners + look->turn - 0.25f) * TAU;
        corners[i] = point_polar(point_add(center, 0, look->drop * radius), angle,
                                 radius * (i % 2 ? look->inner : look->outer));
    }
    draw_polygon(canvas, corners, look->corners, color);
}

void draw_panel(Canvas *canvas, Rect rect) {
    draw_rect(canvas, rect, THEME_RADIUS, THEME_PANEL);
    draw_outline(canvas, rect, THEME_RADIUS, 1, color_fade(THEME_LINE, 0.55f));
}

static TextStyle keycap_style(void) {
    return (TextStyle){.size = 13, .color = THEME_TEXT, .bold = true, .align = ALIGN_CENTER};
}

float measure_keycap(Canvas *canvas, const char *name) {
    return fmaxf(measure_text(canvas, keycap_style(), name) + 14, KEYCAP_HEIGHT);
}

float draw_keycap(Canvas *canvas, Point at, const char *name) {
    Rect cap = {at.x, at.y - KEYCAP_HEIGHT / 2, measure_keycap(canvas, name), KEYCAP_HEIGHT};
    Rect top = {cap.x, cap.y, cap.w, cap.h - 2};
    draw_rect(canvas, cap, 6, THEME_RAISED);
    draw_rect(canvas, top, 6, THEME_LINE);
    draw_text(canvas, rect_center(top), keycap_style(), name);
    return cap.w;
}
