// The paddle view's pictures. A diagram shows one rule's answer to the shot, with a fan of the
// exits from every other point of contact. A plot shows exit angle or speed, for both rules at
// once.
#include "client/board/art.h"
#include "client/screens/lab/paddle_view.h"

#define WELL_MARGIN 8.0f
#define SKY 12.0f    // above the outermost ring
#define GROUND 52.0f // below the origin
#define FIGURES_HEIGHT 58.0f
#define LARGEST_RING 170.0f

enum {
    FAN_SAMPLES = 161,
    SAMPLES_PER_RAY = 4,
    PLOT_SAMPLES = 185,
};

// Between the rings of a diagram, and between the lines of the speed plot, in px per tick.
static int speed_step(const PaddleLab *lab) {
    return 4 * (int)ceilf(to_float(paddle_lab_range(lab)) / 17);
}

static float ring_radius(float card_width) {
    return fminf(card_width / 2 - WELL_MARGIN - 10, LARGEST_RING);
}

float paddle_diagram_height(float width) {
    return CARD_TITLE_HEIGHT + SKY + ring_radius(width) + GROUND + FIGURES_HEIGHT;
}

PaddleDiagram paddle_diagram_layout(const PaddleLab *lab, Rect card) {
    float radius = ring_radius(card.w);
    Rect well = {card.x + WELL_MARGIN, card.y + CARD_TITLE_HEIGHT, card.w - 2 * WELL_MARGIN,
                 SKY + radius + GROUND};
    Point origin = {well.x + well.w / 2, well.y + SKY + radius};
    float body_zoom = fminf(radius / to_float(2 * lab->half_width + lab->radius), 2);
    return (PaddleDiagram){
        well, {origin, radius / to_float(paddle_lab_range(lab))}, {origin, body_zoom}};
}

static void draw_speed_rings(Canvas *canvas, const PaddleLab *lab, PaddleDiagram diagram) {
    Point origin = diagram.velocities.origin;
    float range = to_float(paddle_lab_range(lab));
    Color faint = color_fade(THEME_LINE, 0.55f);
    for (int degrees = 0; degrees <= 180; degrees += 30) {
        Point end =
            point_polar(origin, -TAU * (float)degrees / 360, range * diagram.velocities.zoom);
        draw_line(canvas, origin, end, 1, color_fade(faint, degrees % 90 ? 0.5f : 1));
    }
    TextStyle style = {.size = 11, .color = THEME_MUTED, .align = ALIGN_RIGHT};
    int spacing = speed_step(lab);
    for (int speed = spacing; (float)speed <= range; speed += spacing) {
        float radius = (float)speed * diagram.velocities.zoom;
        draw_arc(canvas, origin, radius, TAU / 2, TAU, 1, faint);
        draw_textf(canvas, point_add(origin, radius - 4, -8), style, "%d", speed);
    }
}

static void draw_fan(Canvas *canvas, const PaddleLab *lab, PaddleRuleKind kind, Camera camera) {
    Color color = paddle_rule_color(kind);
    Point tips[FAN_SAMPLES];
    for (int i = 0; i < FAN_SAMPLES; i++) {
        float share = 2 * (float)i / (FAN_SAMPLES - 1) - 1;
        Fixed offset = fixed_mul(paddle_lab_reach(lab), to_fixed(share));
        tips[i] = camera_point(camera, paddle_lab_exit(lab, kind, offset));
        if (i % SAMPLES_PER_RAY == 0) {
            draw_line(canvas, camera.origin, tips[i], 1, color_fade(color, 0.2f));
            draw_disc(canvas, tips[i], 1.8f, color_fade(color, 0.9f));
        }
    }
    draw_path(canvas, tips, FAN_SAMPLES, 1, color_fade(color, 0.4f));
}

static void draw_sliding_paddle(Canvas *canvas, const PaddleLab *lab, Camera camera, bool gripped) {
    Point face = camera_point(camera, (Vec){-lab->offset, lab->radius});
    float half = to_float(lab->half_width) * camera.zoom;
    Rect body = {face.x - half, face.y, 2 * half, to_float(PADDLE_THICKNESS) * camera.zoom * 0.8f};

    Point rail = {camera.origin.x, camera.origin.y + GROUND - 10};
    draw_line(canvas, point_add(rail, -half, 0), point_add(rail, half, 0), 2, THEME_LINE);
    for (int stop = -1; stop <= 1; stop++) {
        Point mark = point_add(rail, (float)stop * half, 0);
        draw_line(canvas, point_add(mark, 0, -3), point_add(mark, 0, 3), 2, THEME_LINE);
    }
    draw_line(canvas, face, (Point){face.x, rail.y}, 1, THEME_FAINT);
    draw_disc(canvas, (Point){face.x, rail.y}, 4, THEME_MUTED);
    draw_paddle(canvas, body, NO_SEAT);
    if (gripped) {
        draw_grip(canvas, body);
    }
}

static void draw_shot(Canvas *canvas, const PaddleLab *lab, PaddleRuleKind kind,
                      PaddleDiagram diagram) {
    Camera camera = diagram.velocities;
    Color color = paddle_rule_color(kind);
    float radius = to_float(lab->radius) * diagram.bodies.zoom;
    Point ball = camera_point(camera, (Vec){-lab->entry.x, -lab->entry.y});
    Point mirror = camera_point(camera, (Vec){lab->entry.x, -lab->entry.y});
    Point exit = camera_point(camera, paddle_lab_exit(lab, kind, lab->offset));

    draw_dashes(canvas, camera.origin, mirror, 1.3f, 4, THEME_MUTED);
    draw_ring(canvas, camera.origin, radius, 1.3f, THEME_MUTED);
    draw_arrow(canvas, ball, camera.origin, 2.4f, THEME_TEXT);
    draw_glow(canvas, exit, 22, color_fade(color, 0.3f));
    draw_ball(canvas, ball, radius, 0, THEME_ACCENT);
    draw_arrow(canvas, camera.origin, exit, 3, color);
    if (lab->recorded_exit.y != 0) {
        Point recorded = camera_point(camera, lab->recorded_exit);
        draw_ring(canvas, recorded, 7, 2, THEME_GOOD);
        draw_tag(canvas, point_add(recorded, 0, -26), diagram.well, THEME_GOOD, "in the match");
    }
    if (lab->handles[kind] == PADDLE_HANDLE_BALL) {
        draw_grip(canvas, rect_around(ball, 2 * radius, 2 * radius));
    }
}

static void draw_velocity(Canvas *canvas, Rect row, const char *name, Vec velocity, Color color) {
    TextStyle quiet = {.size = TEXT_SMALL, .color = THEME_MUTED};
    TextStyle figure = {.size = 16, .color = color, .bold = true, .align = ALIGN_RIGHT};
    float degrees = degrees_of(velocity);
    draw_text(canvas, rect_left(row, CARD_PADDING), quiet, name);
    draw_textf(canvas, rect_left(row, row.w * 0.36f), figure, "%.1f°", fabsf(degrees));
    draw_text(canvas, rect_left(row, row.w * 0.36f + 6), quiet,
              degrees == 0  ? ""
              : degrees < 0 ? "left"
                            : "right");
    quiet.align = ALIGN_RIGHT;
    float unit = draw_text(canvas, rect_right(row, CARD_PADDING), quiet, "px per tick");
    draw_textf(canvas, rect_right(row, CARD_PADDING + unit + 6), figure, "%.2f",
               speed_of(velocity));
}

// `change` is in units of the last digit shown.
static const char *compare(float change, const char *less, const char *same, const char *more) {
    return fabsf(change) < 0.5f ? same : change < 0 ? less : more;
}

void paddle_diagram_draw(Canvas *canvas, const PaddleLab *lab, PaddleRuleKind kind, Rect card,
                         float glow) {
    PaddleDiagram diagram = paddle_diagram_layout(lab, card);
    Vec exit = paddle_lab_exit(lab, kind, lab->offset);
    Rect body = draw_card(canvas, card, paddle_rule_name(kind), paddle_rule_color(kind), glow);
    char verdict[48];
    float flattening =
        roundf(10 * fabsf(degrees_of(exit))) - roundf(10 * fabsf(degrees_of(lab->entry)));
    float quickening = roundf(100 * speed_of(exit)) - roundf(100 * speed_of(lab->entry));
    SDL_snprintf(verdict, sizeof verdict, "%s, %s",
                 compare(flattening, "steeper", "as steep", "flatter"),
                 compare(quickening, "slower", "as fast", "faster"));
    draw_card_note(canvas, card, THEME_TEXT, verdict);

    draw_rect(canvas, diagram.well, 8, THEME_WELL);
    canvas_push(canvas);
    canvas_clip(canvas, diagram.well);
    draw_speed_rings(canvas, lab, diagram);
    draw_fan(canvas, lab, kind, diagram.velocities);
    draw_sliding_paddle(canvas, lab, diagram.bodies, lab->handles[kind] == PADDLE_HANDLE_PADDLE);
    draw_shot(canvas, lab, kind, diagram);
    canvas_pop(canvas);

    cut_top(&body, diagram.well.h, 6);
    draw_velocity(canvas, cut_top(&body, 23, 0), "In", lab->entry, THEME_TEXT);
    draw_velocity(canvas, cut_top(&body, 23, 0), "Out", exit, paddle_rule_color(kind));
}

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
        plot.step = speed_step(lab);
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
    Point points[PLOT_SAMPLES];
    for (int i = 0; i < PLOT_SAMPLES; i++) {
        float share = 2 * (float)i / (PLOT_SAMPLES - 1) - 1;
        points[i] = exit_point(plot, lab, kind, to_fixed(share * plot->reach));
    }
    Color color = paddle_rule_color(kind);
    draw_path(canvas, points, PLOT_SAMPLES, (int)kind == lab->rule.kind ? 2.6f : 1.6f, color);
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
