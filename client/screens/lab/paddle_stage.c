// One rule's answer to the shot: the entry, the exit, and a fan of the exits from everywhere else.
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
};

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
    int spacing = 4 * (int)ceilf(range / 17);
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
