// The night behind everything: two clouds of colour, and stars that drift.
#include "client/board/art.h"

#include "client/gfx/shapes.h"
#include "client/gfx/theme.h"

enum {
    STARS = 72,
    DEPTHS = 3,
};

// Multiples of an irrational step scatter evenly, and never line up.
static float scatter(int index, float step) {
    return fmodf((float)(index * index % 97 + index) * step, 1);
}

void draw_sky(Canvas *canvas, Rect area, Color above, Color below, float drift) {
    float reach = 0.5f * area.w + 0.2f * area.h;
    draw_glow(canvas, (Point){area.x + 0.06f * area.w, area.y + 0.08f * area.h}, reach,
              color_fade(above, 0.34f));
    draw_glow(canvas, (Point){area.x + 0.96f * area.w, area.y + 0.94f * area.h}, reach,
              color_fade(below, 0.3f));
    for (int i = 0; i < STARS; i++) {
        float nearness = (float)(1 + i % DEPTHS);
        Point at = {area.x + area.w * scatter(i, 0.754878f),
                    area.y + area.h * fmodf((float)i * 0.618034f + drift * nearness, 1)};
        draw_glow(canvas, at, 1.6f + 0.7f * nearness, color_fade(THEME_TEXT, 0.14f * nearness));
    }
}
