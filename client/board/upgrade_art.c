// Upgrades: a round badge in the colour of the family, with an icon from a table.
#include "client/board/art.h"

#include "client/board/icon.h"
#include "client/gfx/shapes.h"
#include "client/gfx/theme.h"
#include "common/game/upgrades.h"

#define BADGE_SIZE 28.0f

// clang-format off
#define PADDLE(half) FILL(-(half), 4, (half), 4, (half), 7.5f, -(half), 7.5f)

static const Icon ICONS[UPGRADE_COUNT] = {
    [UPGRADE_NONE] = {.text = "?"},
    [UPGRADE_BROAD] = ICON(PADDLE(8), LINE(-4, -3, 4, -3), FILL(-9, -3, -4, -7, -4, 1),
                           FILL(9, -3, 4, -7, 4, 1)),
    [UPGRADE_DAREDEVIL] = ICON(PADDLE(4), FILL(-7, -8, -1, -1, -6, 1), FILL(7, -8, 1, -1, 6, 1)),
    [UPGRADE_DRILL] = ICON(LINE(-5, -3, 0, -8, 5, -3), LINE(-5, 2, 0, -3, 5, 2),
                           LINE(-5, 7, 0, 2, 5, 7)),
    [UPGRADE_SWEET_SPOT] = ICON(ARC(0, 0, 7.5f, 0, 1), DISC(0, 0, 3.5f)),
    [UPGRADE_SHOCKWAVE] = ICON(DISC(0, 4, 3), ARC(0, 4, 7, 0.56f, 0.94f), ARC(0, 4, 11.5f, 0.6f, 0.9f)),
    [UPGRADE_SPLITTER] = ICON(LINE(0, 8, 0, 2, -4, -3), LINE(0, 2, 4, -3), DISC(-5, -4.5f, 3),
                              DISC(5, -4.5f, 3)),
    [UPGRADE_SIDEARM] = ICON(PADDLE(7), LINE(0, 4, 0, 0), LINE(0, -4.5f, 0, -8.5f)),
    [UPGRADE_TWIN_SERVE] = ICON(DISC(-4.6f, 0, 4), DISC(4.6f, 0, 4)),
    [UPGRADE_HEAVY_BALL] = ICON(ARC(0, -4.5f, 3.2f, 0, 1), DISC(0, 2.5f, 6.3f)),
    [UPGRADE_BANK_SHOT] = ICON(LINE(7, -6, 7, 6), LINE(-5, 7, 4, 0, -2, -4), DISC(-4, -5, 3)),
    [UPGRADE_MOMENTUM] = ICON(LINE(-8, 6, -3, 6, -3, 1, 2, 1, 2, -5, 7, -5)),
    [UPGRADE_COOL_HEAD] = {.text = "½"},
    [UPGRADE_OVERDRIVE] = ICON(FILL(2.5f, -9, 1, 1.5f, -6, 1.5f), FILL(-2.5f, 9, -1, -1.5f, 6, -1.5f)),
    [UPGRADE_MAGNET] = ICON(ARC(0, 1.5f, 5, 0, 0.5f), LINE(-5, 1.5f, -5, -6), LINE(5, 1.5f, 5, -6)),
    [UPGRADE_PROSPECTOR] = ICON(FILL(-4.5f, -6, 4.5f, -6, 8, -2, -8, -2), FILL(-8, -0.5f, 8, -0.5f, 0, 8)),
    [UPGRADE_COLLECTOR] = ICON(LINE(-8, 0, -5, 7, 5, 7, 8, 0), LINE(0, -8, 0, -2),
                               FILL(-4, -2, 4, -2, 0, 3)),
    [UPGRADE_LONG_LIFE] = ICON(FILL(-6, -7, 6, -7, 0, 1), FILL(-6, 7, 6, 7, 0, -1)),
    [UPGRADE_CHARM] = ICON(DISC(0, -4.5f, 3.6f), DISC(-4.3f, 1, 3.6f), DISC(4.3f, 1, 3.6f),
                           LINE(0, 0, 0, 8)),
    [UPGRADE_SAFETY_NET] = ICON(NET),
    [UPGRADE_SECOND_WIND] = ICON(MARK(MARK_HEART, 0, 0.5f, 8)),
};
// clang-format on

Color upgrade_color(int upgrade) {
    static const Color COLORS[FAMILY_COUNT] = {
        [FAMILY_PADDLE] = COLOR_INIT(0x4cc9ff), [FAMILY_SMASH] = COLOR_INIT(0xff9a4d),
        [FAMILY_BALL] = COLOR_INIT(0xc6a2ff),   [FAMILY_COMBO] = COLOR_INIT(0xffd95e),
        [FAMILY_EXTRAS] = COLOR_INIT(0x46e3a5),
    };
    return COLORS[upgrade_kind(upgrade)->family];
}

static void paint_upgrade(Canvas *canvas, int upgrade) {
    Color color = upgrade_color(upgrade);
    canvas_move(canvas, BADGE_SIZE / 2, BADGE_SIZE / 2);
    draw_gradient(canvas, rect_around((Point){0, 0}, BADGE_SIZE - 1, BADGE_SIZE - 1), BADGE_SIZE,
                  color_lighten(color, 0.3f), color_darken(color, 0.1f));
    paint_icon(canvas, &ICONS[upgrade], THEME_INK, color);
}

void draw_upgrade(Canvas *canvas, Point center, float radius, int upgrade) {
    int known = upgrade > 0 && upgrade < UPGRADE_COUNT ? upgrade : UPGRADE_NONE;
    canvas_sprite(canvas, (Sprite){paint_upgrade, known, BADGE_SIZE, BADGE_SIZE},
                  rect_around(center, 2 * radius, 2 * radius), THEME_WHITE);
}
