// Draws the bricks, and over them one step of the sweep or the naive test's result.
#include "client/board/art.h"
#include "client/screens/lab/sweep_view.h"

#define WELL_MARGIN 8.0f

#define COLOR_PATH THEME_ACCENT
#define COLOR_LINES COLOR(0xb79bff)
#define COLOR_CANDIDATE THEME_WARNING
#define COLOR_HIT THEME_GOOD

// Everything that the drawing functions below need.
typedef struct PanePainter {
    Canvas *canvas;
    const SweepLab *lab;
    Rect well;
    Camera camera;
    float radius; // the ball's, on the canvas
} PanePainter;

float sweep_caption_height(Rect card) {
    return card.w < 400 ? 116 : 76;
}

Pane sweep_pane_layout(const SweepLab *lab, Rect card) {
    Rect well = {card.x + WELL_MARGIN, card.y + CARD_TITLE_HEIGHT, card.w - 2 * WELL_MARGIN,
                 card.h - CARD_TITLE_HEIGHT - sweep_caption_height(card)};
    float zoom = fminf(well.w / to_float(lab->view_size.x), well.h / to_float(lab->view_size.y));
    Camera centred = {rect_center(well), -zoom};
    return (Pane){well, {camera_point(centred, lab->view_centre), zoom}};
}

static Rect cell_rect(const PanePainter *painter, int col, int row) {
    const Field *field = &painter->lab->field;
    Point corner =
        camera_point(painter->camera, (Vec){col * field->cell_width, row * field->cell_height});
    return (Rect){corner.x, corner.y, to_float(field->cell_width) * painter->camera.zoom,
                  to_float(field->cell_height) * painter->camera.zoom};
}

static Point point_at(const PanePainter *painter, const Flight *flight, Fraction time) {
    return camera_point(painter->camera, flight_position_at(flight, time));
}

static Point step_along(Point from, Direction direction, float distance) {
    return point_add(from, (float)share_of_tick(direction.x) * distance,
                     (float)share_of_tick(direction.y) * distance);
}

static bool in_sight(const PanePainter *painter, Rect cell) {
    Rect well = painter->well;
    return cell.x < well.x + well.w && cell.x + cell.w > well.x && cell.y < well.y + well.h &&
           cell.y + cell.h > well.y;
}

// The bricks are dimmed, so that the diagram over them stands out.
static PanePainter sketch_begin(Canvas *canvas, const SweepLab *lab, Pane pane) {
    PanePainter painter = {canvas, lab, pane.well, pane.camera,
                           to_float(lab->radius) * pane.camera.zoom};
    draw_rect(canvas, pane.well, 4, THEME_WELL);
    canvas_push(canvas);
    canvas_clip(canvas, pane.well);
    canvas_push(canvas);
    canvas_fade(canvas, 0.5f);
    for (int cell = 0; cell < lab->field.cols * lab->field.rows; cell++) {
        Rect rect = cell_rect(&painter, cell % lab->field.cols, cell / lab->field.cols);
        if (!in_sight(&painter, rect)) {
            continue;
        }
        draw_outline(canvas, rect_inset(rect, -0.5f), 0, 1, color_fade(THEME_LINE, 0.5f));
        if (lab->cells[cell]) {
            draw_brick(canvas, rect, lab->cells[cell]);
        }
    }
    canvas_pop(canvas);
    return painter;
}

static void sketch_end(const PanePainter *painter) {
    canvas_pop(painter->canvas);
}

static void draw_handles(const PanePainter *painter) {
    const SweepLab *lab = painter->lab;
    Point start = camera_point(painter->camera, lab->start);
    Point end = camera_point(painter->camera, lab->end);
    draw_ring(painter->canvas, end, painter->radius, 1.5f, THEME_MUTED);
    draw_disc(painter->canvas, end, 3, THEME_TEXT);
    // A real tick is about one radius long, and a solid ball would hide it.
    if (point_distance(start, end) > 4 * painter->radius) {
        draw_ball(painter->canvas, start, painter->radius, 0, COLOR_PATH);
    } else {
        draw_ring(painter->canvas, start, painter->radius, 2.5f, THEME_WHITE);
        draw_disc(painter->canvas, start, 5, THEME_WHITE);
    }
}

static void draw_held_handle(const PanePainter *painter) {
    const SweepLab *lab = painter->lab;
    if (lab->handle == SWEEP_HANDLE_BRUSH) {
        draw_grip(painter->canvas, cell_rect(painter, lab->brush.x / lab->field.cell_width,
                                             lab->brush.y / lab->field.cell_height));
    } else if (lab->handle != SWEEP_HANDLE_NONE) {
        Vec held = lab->handle == SWEEP_HANDLE_START ? lab->start : lab->end;
        draw_grip(painter->canvas, rect_around(camera_point(painter->camera, held),
                                               2 * painter->radius, 2 * painter->radius));
    }
}

static void draw_ghost(const PanePainter *painter, Point centre, Color color) {
    draw_disc(painter->canvas, centre, painter->radius, color_fade(color, 0.16f));
    draw_ring(painter->canvas, centre, painter->radius, 1.5f, color);
}

// Each line is drawn where the ball's centre meets it, with a band back to where it really lies.
static void draw_lines(const PanePainter *painter, const Flight *flight, const SweepStep *step,
                       float opacity) {
    Color color = color_fade(COLOR_LINES, opacity);
    Rect well = painter->well;
    for (const CrossedLine *line = step->lines; line < step->lines + step->line_count; line++) {
        Point crossing = point_at(painter, flight, line->time);
        Point real = camera_point(painter->camera, (Vec){line->coordinate, line->coordinate});
        Rect band = {well.x, fminf(crossing.y, real.y), well.w, painter->radius};
        Point ends[] = {{well.x, crossing.y}, {well.x + well.w, crossing.y}};
        if (line->axis == AXIS_X) {
            band = (Rect){fminf(crossing.x, real.x), well.y, painter->radius, well.h};
            ends[0] = (Point){crossing.x, well.y};
            ends[1] = (Point){crossing.x, well.y + well.h};
        }
        draw_rect(painter->canvas, band, 0, color_fade(color, 0.09f));
        draw_line(painter->canvas, ends[0], ends[1], 1.2f, color_fade(color, 0.8f));
        draw_disc(painter->canvas, crossing, 4, color);
    }
}

static void draw_contact(const PanePainter *painter, Point centre, Contact contact, Color color) {
    draw_outline(painter->canvas, cell_rect(painter, contact.col, contact.row), 4, 2, color);
    draw_disc(painter->canvas, step_along(centre, contact.normal, -painter->radius), 3.5f, color);
}

// Each time goes on its own brick, so that no two collide.
static void draw_time(const PanePainter *painter, Contact contact, Fraction time, Color color) {
    char text[16];
    SDL_snprintf(text, sizeof text, "t = %.3f", share_of_tick(time));
    Point at = rect_center(cell_rect(painter, contact.col, contact.row));
    draw_tag(painter->canvas, at, painter->well, color, text);
}

static void draw_hit_time(const PanePainter *painter, const Leg *leg) {
    draw_time(painter, leg->hit.contacts[0], leg->hit.time, COLOR_HIT);
}

static void draw_candidates(const PanePainter *painter, const Flight *flight,
                            const SweepStep *step) {
    for (int i = 0; i < step->candidate_count; i++) {
        Point centre = point_at(painter, flight, step->candidates[i].time);
        draw_ghost(painter, centre, COLOR_CANDIDATE);
        draw_contact(painter, centre, step->candidates[i].contact, COLOR_CANDIDATE);
    }
    for (int i = 0; i < step->candidate_count; i++) {
        draw_time(painter, step->candidates[i].contact, step->candidates[i].time, COLOR_CANDIDATE);
    }
}

static void draw_hit(const PanePainter *painter, const Leg *leg) {
    Point centre = point_at(painter, &leg->flight, leg->hit.time);
    draw_line(painter->canvas, point_at(painter, &leg->flight, leg->flight.now), centre, 2.5f,
              COLOR_PATH);
    for (int i = 0; i < leg->hit.count; i++) {
        draw_contact(painter, centre, leg->hit.contacts[i], COLOR_HIT);
    }
    draw_ghost(painter, centre, COLOR_HIT);
}

// The brick grown by the radius is the shape that the ball's centre really meets.
static void draw_normals(const PanePainter *painter, const Leg *leg) {
    Point centre = point_at(painter, &leg->flight, leg->hit.time);
    for (const Contact *contact = leg->hit.contacts; contact < leg->hit.contacts + leg->hit.count;
         contact++) {
        Rect grown = rect_inset(cell_rect(painter, contact->col, contact->row), -painter->radius);
        draw_outline(painter->canvas, grown, painter->radius, 1.2f, color_fade(COLOR_HIT, 0.55f));
        draw_arrow(painter->canvas, centre,
                   step_along(centre, contact->normal, painter->radius + 28), 2, COLOR_HIT);
    }
}

static void draw_rest_of_tick(const PanePainter *painter, const Flight *flight, Color color) {
    draw_arrow(painter->canvas, point_at(painter, flight, flight->now),
               point_at(painter, flight, FRACTION_ONE), 2.5f, color);
}

static void draw_abandoned(const PanePainter *painter, const Leg *leg) {
    draw_dashes(painter->canvas, point_at(painter, &leg->flight, leg->hit.time),
                point_at(painter, &leg->flight, FRACTION_ONE), 1.5f, 4, THEME_MUTED);
}

static void draw_result(const PanePainter *painter, const SweepTrace *trace) {
    enum {
        MOST_TIMES = 6
    };
    draw_abandoned(painter, &trace->legs[0]);
    Point finish = camera_point(painter->camera, trace->finish.position);
    draw_ghost(painter, finish, COLOR_PATH);
    const Flight *last = &trace->legs[trace->leg_count - 1].flight;
    draw_arrow(painter->canvas, point_at(painter, last, last->now), finish, 2.5f, COLOR_PATH);
    for (int i = 0; i < SDL_min(trace_hit_count(trace), MOST_TIMES); i++) {
        draw_hit_time(painter, &trace->legs[i]);
    }
}

void sweep_pane_draw_step(Canvas *canvas, const SweepLab *lab, Pane pane, const SweepTrace *trace,
                          const SweepStep *step) {
    PanePainter painter = sketch_begin(canvas, lab, pane);
    const Leg *leg = &trace->legs[step->leg];
    for (int i = 0; i < step->leg; i++) {
        draw_hit(&painter, &trace->legs[i]);
    }
    if (step->kind <= STEP_CANDIDATES) {
        draw_rest_of_tick(&painter, &leg->flight, COLOR_PATH);
    } else if (step->kind != STEP_RESULT) {
        draw_abandoned(&painter, leg);
        draw_hit(&painter, leg);
    }
    draw_handles(&painter);

    if (step->kind == STEP_LINES) {
        draw_lines(&painter, &leg->flight, step, 1);
    } else if (step->kind == STEP_CANDIDATES) {
        draw_lines(&painter, &leg->flight, step, 0.3f);
        draw_candidates(&painter, &leg->flight, step);
    } else if (step->kind == STEP_EARLIEST) {
        draw_normals(&painter, leg);
        draw_hit_time(&painter, leg);
    } else if (step->kind == STEP_REMAINDER) {
        bool more = step->leg + 1 < trace->leg_count;
        draw_rest_of_tick(&painter, more ? &leg[1].flight : &trace->finish, COLOR_HIT);
        draw_hit_time(&painter, leg);
    } else if (step->kind == STEP_RESULT) {
        draw_result(&painter, trace);
    }
    draw_held_handle(&painter);
    sketch_end(&painter);
}

void sweep_pane_draw_naive(Canvas *canvas, const SweepLab *lab, Pane pane, NaiveResult naive) {
    PanePainter painter = sketch_begin(canvas, lab, pane);
    for (int row = 0; row < lab->field.rows; row++) {
        for (int col = 0; col < lab->field.cols; col++) {
            if (sweep_lab_ends_in(lab, col, row)) {
                draw_outline(canvas, cell_rect(&painter, col, row), 4, 2, THEME_BAD);
            }
        }
    }
    Point end = camera_point(pane.camera, lab->end);
    draw_dashes(canvas, camera_point(pane.camera, lab->start), end, 1.5f, 4, THEME_MUTED);
    draw_handles(&painter);
    draw_ghost(&painter, end, THEME_BAD);
    draw_arrow(canvas, end, step_along(end, vec_direction(naive.velocity), painter.radius + 30),
               2.5f, THEME_BAD);
    draw_held_handle(&painter);
    sketch_end(&painter);
}
