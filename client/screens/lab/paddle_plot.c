// Exit angle and speed against the point of contact, with both rules on the same axes.
#include "client/screens/lab/paddle_view.h"

enum {
    SAMPLES = 185
};

typedef struct Measure {
    const char *title, *note, *suffix;
    float (*of)(Vec velocity);
} Measure;

static const Measure MEASURES[PLOT_COUNT] = {
    [PLOT_ANGLE] = {"Exit angle", "from vertical", "°", degrees_of},
    [PLOT_SPEED] = {"Exit speed", "px per tick", "", speed_of},
};

typedef struct Plot {
    const Measure *measure;
    Rect area;
    float reach;         // the x axis runs this far each side of the paddle's centre
    int low, high, step; // the y axis
} Plot;

Rect paddle_plot_area(Rect card) {
    cut_top(&card, CARD_TITLE_HEIGHT, 6);
    return (Rect){card.x + 48, card.y, card.w - 48 - 28, card.h - 30};
}

static Plot plot_layout(const PaddleLab *lab, PlotKind kind, Rect card) {
    Plot plot = {
        &MEASURES[kind], paddle_plot_area(card), to_float(paddle_lab_reach(lab)), -90, 90, 45};
    if (kind == PLOT_SPEED) {
        float range = to_float(paddle_lab_range(lab));
        plot.step = 4 * (int)ceilf(range / 17);
        plot.low = 0;
        plot.high = plot.step * (int)ceilf(range / (float)plot.step - 0.01f);
    }
    return plot;
}

static Point plot_point(const Plot *plot, float offset, float value) {
    float across = (offset / plot->reach + 1) / 2;
    float up = (value - (float)plot->low) / (float)(plot->high - plot->low);
    return (Point){plot->area.x + plot->area.w * across, plot->area.y + plot->area.h * (1 - up)};
}

static void draw_axes(Canvas *canvas, const Plot *plot, float half_width) {
    static const char *const PLACES[] = {"left end", "centre", "right end"};
    draw_rect(canvas, rect_inset(plot->area, -5), 6, THEME_WELL);
    Color faint = color_fade(THEME_LINE, 0.55f);
    TextStyle style = {.size = 12, .color = THEME_MUTED, .align = ALIGN_RIGHT};
    for (int value = plot->low; value <= plot->high; value += plot->step) {
        Point left = plot_point(plot, -plot->reach, (float)value);
        draw_line(canvas, left, point_add(left, plot->area.w, 0), 1, faint);
        draw_textf(canvas, point_add(left, -11, 0), style, "%d%s", value, plot->measure->suffix);
    }
    style.align = ALIGN_CENTER;
    for (int place = -1; place <= 1; place++) {
        Point foot = plot_point(plot, (float)place * half_width, (float)plot->low);
        draw_line(canvas, foot, point_add(foot, 0, -plot->area.h), 1, faint);
        draw_text(canvas, point_add(foot, (float)place * -4, 17), style, PLACES[place + 1]);
    }
}

static Point exit_point(const Plot *plot, const PaddleLab *lab, PaddleRuleKind kind, Fixed offset) {
    return plot_point(plot, to_float(offset),
                      plot->measure->of(paddle_lab_exit(lab, kind, offset)));
}

static void draw_name(Canvas *canvas, Point at, Color color, const char *name) {
    TextStyle style = {.size = 12, .color = color, .bold = true, .align = ALIGN_CENTER};
    draw_rect(canvas, rect_around(at, measure_text(canvas, style, name) + 6, 13), 4, THEME_WELL);
    draw_text(canvas, at, style, name);
}

// Each curve is named where it is drawn, so the plot reads without colour.
static void draw_curve(Canvas *canvas, const Plot *plot, const PaddleLab *lab,
                       PaddleRuleKind kind) {
    Point points[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        float share = 2 * (float)i / (SAMPLES - 1) - 1;
        points[i] = exit_point(plot, lab, kind, to_fixed(share * plot->reach));
    }
    Color color = paddle_rule_color(kind);
    draw_path(canvas, points, SAMPLES, (int)kind == lab->rule.kind ? 2.6f : 1.6f, color);
    Point now = exit_point(plot, lab, kind, lab->offset);
    draw_disc(canvas, now, 6, THEME_WELL);
    draw_disc(canvas, now, 4.2f, color);

    Fixed spot = -lab->half_width * 3 / 4;
    Point own = exit_point(plot, lab, kind, spot);
    Point rival = exit_point(plot, lab, (kind + 1) % PADDLE_RULE_COUNT, spot);
    bool above = own.y < rival.y || (own.y == rival.y && kind == 0);
    own.y =
        clampf(own.y + (above ? -13.0f : 14.0f), plot->area.y + 2, plot->area.y + plot->area.h - 2);
    draw_name(canvas, own, color, paddle_rule_name(kind));
}

void paddle_plot_draw(Canvas *canvas, const PaddleLab *lab, PlotKind kind, Rect card, float glow) {
    draw_card(canvas, card, MEASURES[kind].title, THEME_TEXT, glow);
    draw_card_note(canvas, card, THEME_MUTED, MEASURES[kind].note);
    Plot plot = plot_layout(lab, kind, card);
    draw_axes(canvas, &plot, to_float(lab->half_width));

    Point entry = plot_point(&plot, -plot.reach, plot.measure->of(lab->entry));
    draw_dashes(canvas, entry, point_add(entry, plot.area.w, 0), 1.3f, 4, THEME_MUTED);
    draw_text(canvas, point_add(entry, plot.area.w + 9, 0),
              (TextStyle){.size = 12, .color = THEME_MUTED}, "in");
    Point foot = plot_point(&plot, to_float(lab->offset), (float)plot.low);
    draw_line(canvas, foot, point_add(foot, 0, -plot.area.h), 1, color_fade(THEME_TEXT, 0.5f));
    for (int rule = PADDLE_RULE_COUNT - 1; rule >= 0; rule--) {
        draw_curve(canvas, &plot, lab, rule);
    }
}
