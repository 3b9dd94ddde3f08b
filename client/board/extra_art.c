// Extras. The badge's outline tells their nature: a bright capsule is good, a dark spiked one is
// bad, and a square is neither. The icon on it is one row of a table.
#include "client/board/art.h"

#include "client/board/icon.h"
#include "client/gfx/shapes.h"
#include "client/gfx/theme.h"
#include "common/game/extras.h"

#define BADGE_WIDTH 36.0f
#define BADGE_HEIGHT 24.0f

// clang-format off
static const Icon ICONS[EXTRA_CODES] = {
    [EXTRA_POINTS_200] = {.text = "200"},
    [EXTRA_POINTS_500] = {.text = "500"},
    [EXTRA_POINTS_1000] = {.text = "1K"},
    [EXTRA_POINTS_2000] = {.text = "2K"},
    [EXTRA_POINTS_5000] = {.text = "5K"},
    [EXTRA_POINTS_10000] = {.text = "10K"},
    [EXTRA_RANDOM] = {.text = "?"},
    [EXTRA_GOLD] = ICON(FILL(-4.5f, -6.5f, 4.5f, -6.5f, 8, -2.5f, -8, -2.5f),
                        FILL(-8, -1, 8, -1, 0, 7.5f)),
    [EXTRA_WIDER] = ICON(LINE(-6, 0, 6, 0), FILL(-11, 0, -5, -5, -5, 5), FILL(11, 0, 5, -5, 5, 5)),
    [EXTRA_NARROWER] = ICON(LINE(-11, 0, -7, 0), LINE(11, 0, 7, 0), FILL(-1, 0, -7, -5, -7, 5),
                            FILL(1, 0, 7, -5, 7, 5)),
    [EXTRA_LIFE] = ICON(MARK(MARK_HEART, 0, 0, 8)),
    [EXTRA_BALL] = ICON(DISC(-4.5f, 0, 5), LINE(3.5f, 0, 10.5f, 0), LINE(7, -3.5f, 7, 3.5f)),
    [EXTRA_STICKY] = ICON(DISC(0, 2.5f, 5), FILL(0, -8, 4.4f, 0.1f, -4.4f, 0.1f)),
    [EXTRA_ENERGY] = ICON(FILL(2.5f, -9, 1, 1.5f, -6, 1.5f), FILL(-2.5f, 9, -1, -1.5f, 6, -1.5f)),
    [EXTRA_FLOOR] = ICON(LINE(-9, 5.5f, 9, 5.5f), LINE(-6, -6, 0, 1.5f, 4, -3.5f),
                         DISC(5.5f, -5, 2.6f)),
    [EXTRA_GUN] = ICON(ARC(0, 0, 5.5f, 0, 1), LINE(0, -8, 0, -4), LINE(0, 4, 0, 8),
                       LINE(-8, 0, -4, 0), LINE(4, 0, 8, 0), DISC(0, 0, 1.3f)),
    [EXTRA_EXPLOSIVE] = ICON(DISC(-2, 2, 6), LINE(1, -1, 4, -4.5f), LINE(7, -4, 9, -3.5f),
                             LINE(5, -7, 5.2f, -7.8f)),
    [EXTRA_SLOW] = ICON(FILL(-9.5f, 0, -1, -6, -1, 6), FILL(-1.5f, 0, 7, -6, 7, 6)),
    [EXTRA_FAST] = ICON(FILL(9.5f, 0, 1, -6, 1, 6), FILL(1.5f, 0, -7, -6, -7, 6)),
    [EXTRA_GOOD_MAGNET] = ICON(MAGNET, LINE(4.5f, 0, 10.5f, 0), LINE(7.5f, -3, 7.5f, 3)),
    [EXTRA_BAD_MAGNET] = ICON(MAGNET, LINE(4.5f, 0, 10.5f, 0)),
    [EXTRA_JOKER] = ICON(FILL(-6, 6.5f, -8, -4, 3, 6.5f), FILL(6, 6.5f, 8, -4, -3, 6.5f),
                         FILL(-5, 6.5f, 0, -6, 5, 6.5f), DISC(-8, -4, 1.8f), DISC(0, -6, 1.8f),
                         DISC(8, -4, 1.8f)),
    [EXTRA_CANCEL] = ICON(ARC(0, 0, 6.5f, 0, 1), LINE(-4.4f, 4.4f, 4.4f, -4.4f)),
    [EXTRA_MORE_TIME] = ICON(ARC(0, 0, 7, 0, 1), LINE(0, -3.8f, 0, 0, 3, 1.8f)),
    [EXTRA_FROZEN] = ICON(LINE(0, -7, 0, 7), LINE(-6, -3.5f, 6, 3.5f), LINE(-6, 3.5f, 6, -3.5f),
                          DISC(0, 0, 3), HOLE(0, 0, 1.3f)),
    [EXTRA_DARKNESS] = ICON(DISC(0, 0, 7), HOLE(3.6f, -2.2f, 5.6f), DISC(5, -2.5f, 1.3f)),
    [EXTRA_CHAOS] = ICON(LINE(-9, 4, -5, -5, -1, 5, 2, -3, 5, 3, 9, -5)),
    [EXTRA_GHOST] = ICON(DISC(0, -1.5f, 6), FILL(-6, -1.5f, 6, -1.5f, 6, 7.5f, 3, 5, 0, 7.5f, -3, 5,
                         -6, 7.5f), HOLE(-2.4f, -1.5f, 1.5f), HOLE(2.4f, -1.5f, 1.5f)),
    [EXTRA_WEAK] = ICON(ARC(0, 0, 6, 0.04f, 0.21f), ARC(0, 0, 6, 0.29f, 0.46f),
                        ARC(0, 0, 6, 0.54f, 0.71f), ARC(0, 0, 6, 0.79f, 0.96f)),
    [EXTRA_SERVE] = ICON(DISC(0, -2.5f, 4.5f), LINE(-7, 5.5f, 7, 5.5f)),
    [EXTRA_LANES] = ICON(LINE(-6, -6, -6, 6), LINE(0, -6, 0, 6), LINE(6, -6, 6, 6)),
    [EXTRA_DEMOLITION] = ICON(LINE(-6, 6.5f, 2, -2), FILL(1, -8, 8, -1, 4.5f, 2.5f, -2.5f, -4.5f)),
    [EXTRA_SUDDEN_DEATH] = {.text = "!"},
    [EXTRA_SQUEEZE] = ICON(LINE(0, -6, 0, 6), FILL(-2.5f, 0, -8, -4, -8, 4),
                           FILL(2.5f, 0, 8, -4, 8, 4)),
    [EXTRA_RESCUE] = ICON(ARC(0, 0, 7, 0, 1), ARC(0, 0, 3, 0, 1), LINE(-5, -5, -2.5f, -2.5f),
                          LINE(5, -5, 2.5f, -2.5f), LINE(-5, 5, -2.5f, 2.5f), LINE(5, 5, 2.5f, 2.5f)),
    [EXTRA_BRICK_GOAL] = ICON(LINE(-5, 7, -5, -7), FILL(-5, -7.5f, 8, -3, -5, 1.5f)),
    [EXTRA_HELP_ENDS] = ICON(LINE(-6, 0, -2, 4.5f, 6, -5)),
    [EXTRA_SAFETY_NET] = ICON(NET),
    [EXTRA_ROW] = ICON(LINE(-8, -5, 8, -5), FILL(-5.5f, 0, 5.5f, 0, 0, 7)),
};
// clang-format on

static const Icon UNKNOWN_ICON = ICON(DISC(-5, 0, 1.6f), DISC(0, 0, 1.6f), DISC(5, 0, 1.6f));

static const Icon *icon_of(int code) {
    bool listed = code > 0 && code < EXTRA_CODES && (ICONS[code].text || ICONS[code].marks[0].kind);
    return listed ? &ICONS[code] : &UNKNOWN_ICON;
}

Color extra_color(int code) {
    const ExtraKind *kind = extra_kind(code);
    if (kind->points > 0 || code == EXTRA_GOLD) {
        return THEME_WARNING;
    }
    return kind->nature == EXTRA_IS_GOOD                       ? THEME_GOOD
           : kind->nature == EXTRA_IS_BAD || code == EXTRA_ROW ? THEME_BAD
                                                               : COLOR(0xaaa2ff);
}

static void paint_spiked_badge(Canvas *canvas, float inset, Color color) {
    float x = 17.8f - inset * 1.2f;
    float shoulder = 11 - inset * 0.55f;
    float y = 11.5f - inset;
    Point corners[] = {{-x, 0}, {-shoulder, -y}, {shoulder, -y},
                       {x, 0},  {shoulder, y},   {-shoulder, y}};
    draw_polygon(canvas, corners, COUNT_OF(corners), color);
}

static void paint_extra(Canvas *canvas, int code) {
    ExtraNature nature = extra_kind(code)->nature;
    Color color = extra_color(code);
    Color paper = nature == EXTRA_IS_BAD ? color_darken(color, 0.8f) : color;
    Color ink = nature == EXTRA_IS_BAD ? color_lighten(color, 0.65f) : THEME_INK;
    canvas_move(canvas, BADGE_WIDTH / 2, BADGE_HEIGHT / 2);
    if (nature == EXTRA_IS_BAD) {
        paint_spiked_badge(canvas, 0, color);
        paint_spiked_badge(canvas, 1.7f, paper);
    } else {
        bool good = nature == EXTRA_IS_GOOD;
        Rect badge = rect_around((Point){0, 0}, good ? 35 : 26, 23.5f);
        draw_rect(canvas, badge, good ? 12 : 4, THEME_INK);
        draw_gradient(canvas, rect_inset(badge, 1), good ? 11 : 3, color_lighten(color, 0.35f),
                      color_darken(color, 0.08f));
    }
    paint_icon(canvas, icon_of(code), ink, paper);
}

void draw_extra(Canvas *canvas, Point center, float radius, int code) {
    canvas_sprite(canvas, (Sprite){paint_extra, code, BADGE_WIDTH, BADGE_HEIGHT},
                  rect_around(center, 3 * radius, 2 * radius), THEME_WHITE);
}
