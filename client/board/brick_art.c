// Bricks. Each kind has a symbol of its own and shows the hits that it has left, so colour is
// never needed to read one.
#include "client/board/art.h"

#include "client/gfx/shapes.h"
#include "client/gfx/theme.h"
#include "client/view/brick_colors.h"
#include "common/game/bricks.h"

#define BRICK_WIDTH 40.0f
#define BRICK_HEIGHT 20.0f
#define LIGHT_REACH 22.0f
#define CORNER 3.5f
#define MIDDLE ((Point){20, 9.4f}) // of the face, which sits above the lower bevel

typedef void PaintMark(Canvas *canvas, int hits, Color color);

static Color ink(Color color) {
    return color_darken(color, 0.78f);
}

static Point pip_center(int index, int count, float spacing) {
    return point_add(MIDDLE, ((float)index - (float)(count - 1) / 2) * spacing, 0);
}

static void mark_tough(Canvas *canvas, int hits, Color color) {
    for (int i = 0; i < hits; i++) {
        draw_rect(canvas, rect_around(pip_center(i, hits, 7), 4, 9), 1.5f, ink(color));
    }
}

static void mark_cracked(Canvas *canvas, int hits, Color color) {
    static const Point LEFT[] = {{7.5f, 1}, {5, 6}, {9, 10}, {5.5f, 14}, {7, 18}};
    static const Point RIGHT[] = {{31, 1}, {34, 5}, {31.5f, 9}, {35.5f, 13}, {33, 18}};
    draw_path(canvas, LEFT, COUNT_OF(LEFT), 1.3f, ink(color));
    draw_path(canvas, RIGHT, COUNT_OF(RIGHT), 1.3f, ink(color));
    mark_tough(canvas, hits, color);
}

static void mark_healing(Canvas *canvas, int hits, Color color) {
    for (int i = 0; i < hits; i++) {
        Point at = pip_center(i, hits, 11);
        draw_line(canvas, point_add(at, -3, 0), point_add(at, 3, 0), 2.4f, ink(color));
        draw_line(canvas, point_add(at, 0, -3), point_add(at, 0, 3), 2.4f, ink(color));
    }
}

static void mark_bomb(Canvas *canvas, int hits, Color color) {
    (void)hits;
    Point burst[16];
    for (int i = 0; i < 16; i++) {
        burst[i] = point_polar(MIDDLE, (float)i * TAU / 16, i % 2 ? 3.4f : 7.2f);
    }
    draw_rect(canvas, (Rect){3, 2.8f, 34, 13.2f}, 2, ink(color));
    draw_glow(canvas, MIDDLE, 10, color);
    draw_polygon(canvas, burst, 16, COLOR(0xffe27a));
}

static void draw_leaf(Canvas *canvas, Point stem, float dx, float dy, Color color) {
    Point leaf[] = {stem,
                    point_add(stem, dx * 0.1f, dy * 0.55f),
                    point_add(stem, dx * 0.45f, dy * 0.92f),
                    point_add(stem, dx, dy),
                    point_add(stem, dx * 0.9f, dy * 0.45f),
                    point_add(stem, dx * 0.55f, dy * 0.08f)};
    draw_polygon(canvas, leaf, COUNT_OF(leaf), color);
}

static void mark_seed(Canvas *canvas, int hits, Color color) {
    (void)hits;
    draw_line(canvas, (Point){20, 10}, (Point){20, 14.5f}, 1.8f, ink(color));
    draw_leaf(canvas, (Point){20, 11}, -8, -7, ink(color));
    draw_leaf(canvas, (Point){20, 11}, 8, -7, ink(color));
}

static void mark_grown(Canvas *canvas, int hits, Color color) {
    (void)hits;
    draw_leaf(canvas, (Point){5, 13}, 7, -7, color_darken(color, 0.55f));
}

static void mark_steel(Canvas *canvas, int hits, Color color) {
    (void)hits;
    draw_line(canvas, (Point){11, 5}, (Point){29, 14}, 1.4f, color_lighten(color, 0.3f));
    draw_line(canvas, (Point){11, 14}, (Point){29, 5}, 1.4f, color_lighten(color, 0.3f));
    for (int i = 0; i < 4; i++) {
        Point rivet = point_add(MIDDLE, i % 2 ? 14.5f : -14.5f, i < 2 ? -3.8f : 3.8f);
        draw_disc(canvas, rivet, 1.5f, color_lighten(color, 0.5f));
    }
}

static void mark_stone(Canvas *canvas, int hits, Color color) {
    (void)hits;
    static const Point JOINTS[][2] = {{{1, 9.4f}, {39, 9.4f}},
                                      {{13.5f, 1}, {13.5f, 9}},
                                      {{26.5f, 1}, {26.5f, 9}},
                                      {{20, 9}, {20, 18}}};
    for (size_t i = 0; i < COUNT_OF(JOINTS); i++) {
        draw_path(canvas, JOINTS[i], 2, 1.4f, ink(color));
    }
}

static void mark_chaos(Canvas *canvas, int hits, Color color) {
    (void)hits;
    static const Point ZIGZAG[] = {{5, 12.5f},  {10, 6}, {15, 12.5f}, {20, 6},
                                   {25, 12.5f}, {30, 6}, {35, 12.5f}};
    draw_path(canvas, ZIGZAG, COUNT_OF(ZIGZAG), 1.8f, color_lighten(color, 0.6f));
}

static void mark_guard(Canvas *canvas, int hits, Color color) {
    (void)hits;
    static const Point SHIELD[] = {{20, 4},  {24.5f, 5.5f}, {24, 11},
                                   {20, 15}, {16, 11},      {15.5f, 5.5f}};
    draw_polygon(canvas, SHIELD, COUNT_OF(SHIELD), color_darken(color, 0.6f));
}

static PaintMark *const MARKS[] = {
    [BRICK_STEEL] = mark_steel,       [BRICK_STONE] = mark_stone,
    [BRICK_CHAOS_STONE] = mark_chaos, [BRICK_TOUGH_1] = mark_tough,
    [BRICK_TOUGH_2] = mark_tough,     [BRICK_TOUGH_3] = mark_tough,
    [BRICK_CRACKED_1] = mark_cracked, [BRICK_CRACKED_2] = mark_cracked,
    [BRICK_CRACKED_3] = mark_cracked, [BRICK_HEALING_1] = mark_healing,
    [BRICK_HEALING_2] = mark_healing, [BRICK_HEALING_3] = mark_healing,
    [BRICK_BOMB] = mark_bomb,         [BRICK_SEED] = mark_seed,
    [BRICK_GUARD] = mark_guard,
};

// NULL for a brick without one.
static PaintMark *brick_mark(int code) {
    if (brick_kind(code)->traits & BRICK_IS_GROWN) {
        return mark_grown;
    }
    return code >= 0 && code < (int)COUNT_OF(MARKS) ? MARKS[code] : NULL;
}

Color brick_color(int code) {
    uint32_t rgb = brick_rgb(code);
    return (Color){(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255,
                   (float)(rgb & 255) / 255, 1};
}

// The board never shows a hidden brick. This look is for previews and the manual.
static void paint_hidden(Canvas *canvas, Color color) {
    static const Point CORNERS[] = {{2, 2}, {38, 2}, {38, 18}, {2, 18}, {2, 2}};
    for (int i = 0; i < 4; i++) {
        draw_dashes(canvas, CORNERS[i], CORNERS[i + 1], 1.2f, 3, color);
    }
}

static void paint_brick(Canvas *canvas, int code) {
    PaintMark *mark = brick_mark(code);
    Color color = brick_color(code);
    if (brick_kind(code)->traits & BRICK_INVISIBLE) {
        paint_hidden(canvas, color);
        return;
    }
    // Three layers make the bevel: a shaded base, a lit rim, and the face.
    draw_rect(canvas, (Rect){1, 1, 38, 18}, CORNER, color_darken(color, 0.48f));
    draw_gradient(canvas, (Rect){1, 1, 38, 16}, CORNER, color_lighten(color, 0.5f),
                  color_darken(color, 0.16f));
    draw_gradient(canvas, (Rect){2, 2.2f, 36, 14.8f}, CORNER - 1, color_lighten(color, 0.12f),
                  color_darken(color, 0.14f));
    draw_gradient(canvas, (Rect){3, 2.8f, 34, 5.5f}, CORNER - 1.5f, color_fade(THEME_WHITE, 0.2f),
                  color_fade(THEME_WHITE, 0.03f));
    if (mark) {
        mark(canvas, brick_kind(code)->hits, color);
    }
}

void draw_tinted_brick(Canvas *canvas, Rect cell, int code, Color tint) {
    canvas_sprite(canvas, (Sprite){paint_brick, code, BRICK_WIDTH, BRICK_HEIGHT}, cell, tint);
}

void draw_brick(Canvas *canvas, Rect cell, int code) {
    draw_tinted_brick(canvas, cell, code, THEME_WHITE);
}

static void paint_light(Canvas *canvas, int variant) {
    (void)variant;
    Rect source = rect_inset((Rect){LIGHT_REACH, LIGHT_REACH, BRICK_WIDTH, BRICK_HEIGHT}, 4);
    draw_rect(canvas, rect_inset(source, -0.5f), 4, THEME_WHITE);
    draw_halo(canvas, source, 4, LIGHT_REACH + 3, THEME_WHITE);
}

void draw_brick_light(Canvas *canvas, Rect cell, Color color) {
    static const Sprite LIGHT = {paint_light, 0, BRICK_WIDTH + 2 * LIGHT_REACH,
                                 BRICK_HEIGHT + 2 * LIGHT_REACH};
    Rect place = rect_around(rect_center(cell), cell.w * LIGHT.width / BRICK_WIDTH,
                             cell.h * LIGHT.height / BRICK_HEIGHT);
    canvas_light(canvas, LIGHT, place, color);
}

void draw_level_thumbnail(Canvas *canvas, Rect area, const Level *level) {
    float pixel = canvas_pixel(canvas);
    float fits = fminf(area.w / (2 * LEVEL_COLS), area.h / LEVEL_ROWS);
    float height = fmaxf(floorf(fits / pixel), 1) * pixel;
    Rect grid = rect_around(rect_center(area), 2 * height * LEVEL_COLS, height * LEVEL_ROWS);
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            int code = (unsigned char)level->bricks[row][col];
            Rect cell = {grid.x + 2 * height * (float)col, grid.y + height * (float)row, 2 * height,
                         height};
            if (code == '.') {
                continue;
            }
            if (height >= 10 * pixel) {
                draw_brick(canvas, cell, code);
            } else {
                float gap = height >= 4 * pixel ? pixel : 0;
                draw_rect(canvas, (Rect){cell.x, cell.y, cell.w - gap, cell.h - gap}, 0,
                          brick_color(code));
            }
        }
    }
}
