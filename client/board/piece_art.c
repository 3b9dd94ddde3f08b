// Balls, paddles, hearts and the emblem.
#include "client/board/art.h"

#include "client/gfx/shapes.h"
#include "client/gfx/theme.h"
#include "common/game/scene.h"

#define EMBLEM_SIZE 64.0f
#define POWERS_SIZE 4.5f // in radii of the ball

static void draw_spikes(Canvas *canvas, Point center, float radius, int spikes, Color color) {
    Point corners[MAX_SHAPE_POINTS];
    for (int i = 0; i < 2 * spikes; i++) {
        float angle = (float)i * TAU / (float)(2 * spikes);
        corners[i] = point_polar(center, angle, radius * (i % 2 ? 1.1f : 2.1f));
    }
    draw_polygon(canvas, corners, 2 * spikes, color);
}

static void paint_powers(Canvas *canvas, int look) {
    const float radius = 1;
    Point center = {POWERS_SIZE / 2, POWERS_SIZE / 2};
    if (look & BALL_SMASHED) {
        draw_disc(canvas, center, radius * 1.7f, THEME_WARNING);
    }
    if (look & BALL_EXPLOSIVE) {
        draw_spikes(canvas, center, radius, 8, COLOR(0xff7a33));
    }
    if (look & BALL_CHAOTIC) {
        draw_spikes(canvas, center, radius, 3, COLOR(0xd08cff));
    }
    if (look & BALL_ENERGY) {
        draw_ring(canvas, center, radius * 1.75f, radius * 0.3f, COLOR(0x8ff3ff));
    }
    for (int i = 0; i < 4 && (look & BALL_WEAK); i++) {
        float from = ((float)i + 0.25f) * TAU / 4;
        draw_arc(canvas, center, radius * 1.6f, from, from + TAU / 8, radius * 0.25f, THEME_TEXT);
    }
}

// Whatever its powers, a ball's core stays pure white inside a dark rim, so that it stands out on
// the ground and on the brightest brick. Powers only add shapes around it. A ball from help,
// which is free to miss, is hollow.
void draw_ball(Canvas *canvas, Point center, float radius, int look, Color tint) {
    draw_glow(canvas, center, radius * 5, color_fade(color_lighten(tint, 0.2f), 0.9f));
    int powers = look & (BALL_EXPLOSIVE | BALL_CHAOTIC | BALL_ENERGY | BALL_WEAK | BALL_SMASHED);
    if (powers) {
        canvas_sprite(canvas, (Sprite){paint_powers, powers, POWERS_SIZE, POWERS_SIZE},
                      rect_around(center, radius * POWERS_SIZE, radius * POWERS_SIZE), THEME_WHITE);
    }
    draw_disc(canvas, center, radius * 1.2f, color_fade(THEME_INK, 0.7f));
    draw_disc(canvas, center, radius, THEME_WHITE);
    if (look & BALL_FROM_HELP) {
        draw_disc(canvas, center, radius * 0.55f, THEME_FAINT);
    }
}

void draw_paddle(Canvas *canvas, Rect body, int seat) {
    Color color = theme_seat_color(seat);
    float radius = body.h / 2;
    draw_halo(canvas, body, radius, fminf(body.h * 1.4f, 18), color_fade(color, 0.42f));
    draw_gradient(canvas, body, radius, color_lighten(color, 0.7f), color_darken(color, 0.25f));
    draw_gradient(canvas, rect_inset(body, body.h * 0.11f), radius, color_lighten(color, 0.25f),
                  color_darken(color, 0.08f));
    draw_seat_shape(canvas, seat, rect_center(body), body.h * 0.3f, THEME_INK);
}

void draw_hollow_paddle(Canvas *canvas, Rect body, int seat) {
    Color color = theme_seat_color(seat);
    draw_rect(canvas, body, body.h / 2, color_darken(color, 0.72f));
    draw_outline(canvas, body, body.h / 2, body.h * 0.14f, color);
    draw_seat_shape(canvas, seat, rect_center(body), body.h * 0.26f, color);
}

void draw_heart(Canvas *canvas, Point center, float radius, Color color) {
    enum {
        CORNERS = 28
    };
    Point corners[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        float t = (float)i * TAU / CORNERS;
        float x = 16 * sinf(t) * sinf(t) * sinf(t);
        float y = 13 * cosf(t) - 5 * cosf(2 * t) - 2 * cosf(3 * t) - cosf(4 * t);
        corners[i] = point_add(center, x * radius / 16, -(y + 2.5f) * radius / 16);
    }
    draw_polygon(canvas, corners, CORNERS, color);
}

static void paint_emblem(Canvas *canvas, int variant) {
    (void)variant;
    static const struct {
        Point corner;
        int code;
    } BRICKS[] = {{{8, 9}, 'd'}, {{24, 9}, 'e'}, {{40, 9}, 'h'}, {{8, 18}, 'i'}, {{24, 18}, 'g'}};
    static const Point TRAIL[] = {{45, 28}, {35, 38}, {25, 48}};
    Rect tile = {1, 1, EMBLEM_SIZE - 2, EMBLEM_SIZE - 2};
    draw_gradient(canvas, tile, 14, COLOR(0x222a5c), THEME_GROUND);
    draw_outline(canvas, tile, 14, 1, THEME_LINE);
    for (size_t i = 0; i < COUNT_OF(BRICKS); i++) {
        Color color = brick_color(BRICKS[i].code);
        Rect brick = {BRICKS[i].corner.x + 0.75f, BRICKS[i].corner.y, 14.5f, 7.5f};
        draw_gradient(canvas, brick, 2, color_lighten(color, 0.25f), color_darken(color, 0.1f));
    }
    draw_trail(canvas, TRAIL, COUNT_OF(TRAIL), 8, THEME_ACCENT);
    draw_glow(canvas, TRAIL[0], 14, THEME_ACCENT);
    draw_disc(canvas, TRAIL[0], 5, THEME_WHITE);
    draw_gradient(canvas, (Rect){12, 49, 28, 6}, 3, color_lighten(THEME_ACCENT, 0.4f),
                  THEME_ACCENT);
}

static const Sprite EMBLEM = {paint_emblem, 0, EMBLEM_SIZE, EMBLEM_SIZE};

void draw_emblem(Canvas *canvas, Rect square) {
    canvas_sprite(canvas, EMBLEM, square, THEME_WHITE);
}

SDL_Surface *emblem_surface(Canvas *canvas, int pixels) {
    return canvas_capture_sprite(canvas, EMBLEM, pixels, pixels);
}
