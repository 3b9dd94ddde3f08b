// The sign of a poor connection, at the top of the field, where it is seen without looking away.
#include "client/board/frame.h"
#include "client/gfx/layout.h"
#include "client/gfx/shapes.h"
#include "client/gfx/text.h"
#include "client/gfx/theme.h"

#define HEIGHT 28.0f
#define PADDING 13.0f
#define BAR_STEP 5.0f

enum {
    BARS = 4
};

void board_draw_connection_sign(const BoardFrame *frame) {
    if (!frame->info->poor_connection) {
        return;
    }
    const char *text = "Poor connection";
    Canvas *canvas = frame->canvas;
    Rect field = frame->layout.field;
    TextStyle style = {.size = 14, .color = THEME_WARNING, .bold = true};
    float text_offset = PADDING + BARS * BAR_STEP + 6;
    Point center = {field.x + field.w / 2, field.y + HEIGHT / 2 + 4};
    Rect pill =
        rect_around(center, text_offset + measure_text(canvas, style, text) + PADDING, HEIGHT);
    draw_rect(canvas, pill, HEIGHT / 2, THEME_PANEL);
    for (int bar = 0; bar < BARS; bar++) {
        float height = 5 + 3 * (float)bar;
        Rect shape = {pill.x + PADDING + (float)bar * BAR_STEP, center.y + 7 - height, 3.5f,
                      height};
        draw_rect(canvas, shape, 1, bar < 2 ? THEME_WARNING : THEME_FAINT);
    }
    draw_text(canvas, (Point){pill.x + text_offset, center.y}, style, text);
}
