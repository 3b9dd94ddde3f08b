#include "client/board/icon.h"

#include "client/board/art.h"
#include "client/gfx/shapes.h"
#include "client/gfx/text.h"

#define STROKE 2.0f

static void paint_mark(Canvas *canvas, const Mark *mark, Color ink, Color paper) {
    Point points[MARK_NUMBERS / 2];
    int count = mark->count / 2;
    for (int i = 0; i < MARK_NUMBERS / 2; i++) {
        points[i] = (Point){mark->at[2 * i], mark->at[2 * i + 1]};
    }
    switch (mark->kind) {
    case MARK_LINE:
        for (int i = 1; i < count; i++) {
            draw_line(canvas, points[i - 1], points[i], STROKE, ink);
        }
        break;
    case MARK_FILL:
        draw_polygon(canvas, points, count, ink);
        break;
    case MARK_DISC:
    case MARK_HOLE:
        draw_disc(canvas, points[0], mark->at[2], mark->kind == MARK_DISC ? ink : paper);
        break;
    case MARK_ARC:
        draw_arc(canvas, points[0], mark->at[2], mark->at[3] * TAU, mark->at[4] * TAU, STROKE, ink);
        break;
    case MARK_HEART:
        draw_heart(canvas, points[0], mark->at[2], ink);
        break;
    case MARK_NONE:
        break;
    }
}

void paint_icon(Canvas *canvas, const Icon *icon, Color ink, Color paper) {
    for (int i = 0; i < ICON_MARKS; i++) {
        paint_mark(canvas, &icon->marks[i], ink, paper);
    }
    if (icon->text) {
        float size = icon->text[1] ? 13 : 18;
        TextStyle style = {.size = size, .color = ink, .bold = true, .align = ALIGN_CENTER};
        draw_text(canvas, (Point){0, 0}, style, icon->text);
    }
}
