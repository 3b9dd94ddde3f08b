// Draws the bricks, and over them one step of the sweep or the naive test's result.
#include "client/board/art.h"
#include "client/screens/lab/sweep_view.h"

#define WELL_MARGIN 8.0f
#define CAPTION_HEIGHT 76.0f

#define COLOR_PATH THEME_ACCENT
#define COLOR_LINES COLOR(0xb79bff)
#define COLOR_CANDIDATE THEME_WARNING
#define COLOR_HIT THEME_GOOD

// Everything that the drawing functions below need.
typedef struct Sketch {
    Canvas *canvas;
    const SweepLab *lab;
    Rect well;
    Camera camera;
    float radius; // the ball's, on the canvas
} Sketch;

Pane sweep_pane_layout(const SweepLab *lab, Rect card) {
    Rect well = {card.x + WELL_MARGIN, card.y + CARD_TITLE_HEIGHT, card.w - 2 * WELL_MARGIN,
                 card.h - CARD_TITLE_HEIGHT - CAPTION_HEIGHT};
    float zoom = fminf(well.w / to_float(lab->view_size.x), well.h / to_float(lab->view_size.y));
    Camera centred = {rect_center(well), -zoom};
    return (Pane){well, {camera_point(centred, lab->view_centre), zoom}};
}

static Rect cell_rect(const Sketch *sketch, int col, int row) {
    const Field *field = &sketch->lab->field;
    Point corner =
        camera_point(sketch->camera, (Vec){col * field->cell_width, row * field->cell_height});
    return (Rect){corner.x, corner.y, to_float(field->cell_width) * sketch->camera.zoom,
                  to_float(field->cell_height) * sketch->camera.zoom};
}

static Point point_at(const Sketch *sketch, const Flight *flight, Fraction time) {
    return camera_point(sketch->camera, flight_position_at(flight, time));
}

static Point step_along(Point from, Direction direction, float distance) {
    return point_add(from, (float)share_of_tick(direction.x) * distance,
                     (float)share_of_tick(direction.y) * distance);
}

static bool in_sight(const Sketch *sketch, Rect cell) {
    Rect well = sketch->well;
    return cell.x < well.x + well.w && cell.x + cell.w > well.x && cell.y < well.y + well.h &&
           cell.y + cell.h > well.y;
}

// The bricks are dimmed, so that the diagram over them stands out.
static Sketch sketch_begin(Canvas *canvas, const SweepLab *lab, Pane pane) {
    Sketch sketch = {canvas, lab, pane.well, pane.camera, to_float(lab->radius) * pane.camera.zoom};
    draw_rect(canvas, pane.well, 4, THEME_WELL);
    canvas_push(canvas);
    canvas_clip(canvas, pane.well);
    canvas_push(canvas);
    canvas_fade(canvas, 0.5f);
    for (int cell = 0; cell < lab->field.cols * lab->field.rows; cell++) {
        Rect rect = cell_rect(&sketch, cell % lab->field.cols, cell / lab->field.cols);
        if (!in_sight(&sketch, rect)) {
            continue;
        }
        draw_outline(canvas, rect_inset(rect, -0.5f), 0, 1, color_fade(THEME_LINE, 0.5f));
        if (lab->cells[cell]) {
            draw_brick(canvas, rect, lab->cells[cell]);
        }
    }
    canvas_pop(canvas);
    return sketch;
}

static void sketch_end(const Sketch *sketch) {
    canvas_pop(sketch->canvas);
}

static void draw_handles(const Sketch *sketch) {
    const SweepLab *lab = sketch->lab;
    Point start = camera_point(sketch->camera, lab->start);
    Point end = camera_point(sketch->camera, lab->end);
    draw_ring(sketch->canvas, end, sketch->radius, 1.5f, THEME_MUTED);
    draw_disc(sketch->canvas, end, 3, THEME_TEXT);
    // A real tick is about one radius long, and a solid ball would hide it.
    if (point_distance(start, end) > 4 * sketch->radius) {
        draw_ball(sketch->canvas, start, sketch->radius, 0, COLOR_PATH);
    } else {
        draw_ring(sketch->canvas, start, sketch->radius, 2.5f, THEME_WHITE);
        draw_disc(sketch->canvas, start, 5, THEME_WHITE);
    }
}

static void draw_held_handle(const Sketch *sketch) {
    const SweepLab *lab = sketch->lab;
    if (lab->handle == SWEEP_HANDLE_BRUSH) {
        draw_grip(sketch->canvas, cell_rect(sketch, lab->brush.x / lab->field.cell_width,
                                            lab->brush.y / lab->field.cell_height));
    } else if (lab->handle != SWEEP_HANDLE_NONE) {
        Vec held = lab->handle == SWEEP_HANDLE_START ? lab->start : lab->end;
        draw_grip(sketch->canvas, rect_around(camera_point(sketch->camera, held),
                                              2 * sketch->radius, 2 * sketch->radius));
    }
}

static void draw_ghost(const Sketch *sketch, Point centre, Color color) {
    draw_disc(sketch->canvas, centre, sketch->radius, color_fade(color, 0.16f));
    draw_ring(sketch->canvas, centre, sketch->radius, 1.5f, color);
}

// Each line is drawn where the ball's centre meets it, with a band back to where it really lies.
static void draw_lines(const Sketch *sketch, const Flight *flight, const Step *step,
                       float opacity) {
    Color color = color_fade(COLOR_LINES, opacity);
    Rect well = sketch->well;
    for (const CrossedLine *line = step->lines; line < step->lines + step->line_count; line++) {
        Point crossing = point_at(sketch, flight, line->time);
        Point real = camera_point(sketch->camera, (Vec){line->coordinate, line->coordinate});
        Rect band = {well.x, fminf(crossing.y, real.y), well.w, sketch->radius};
        Point ends[] = {{well.x, crossing.y}, {well.x + well.w, crossing.y}};
        if (line->axis == AXIS_X) {
            band = (Rect){fminf(crossing.x, real.x), well.y, sketch->radius, well.h};
            ends[0] = (Point){crossing.x, well.y};
            ends[1] = (Point){crossing.x, well.y + well.h};
        }
        draw_rect(sketch->canvas, band, 0, color_fade(color, 0.09f));
        draw_line(sketch->canvas, ends[0], ends[1], 1.2f, color_fade(color, 0.8f));
        draw_disc(sketch->canvas, crossing, 4, color);
    }
}

static void draw_contact(const Sketch *sketch, Point centre, Contact contact, Color color) {
    draw_outline(sketch->canvas, cell_rect(sketch, contact.col, contact.row), 4, 2, color);
    draw_disc(sketch->canvas, step_along(centre, contact.normal, -sketch->radius), 3.5f, color);
}

// Each time goes on its own brick, so that no two collide.
static void draw_time(const Sketch *sketch, Contact contact, Fraction time, Color color) {
    char text[16];
    SDL_snprintf(text, sizeof text, "t = %.3f", share_of_tick(time));
    Point at = rect_center(cell_rect(sketch, contact.col, contact.row));
    draw_tag(sketch->canvas, at, sketch->well, color, text);
}

static void draw_hit_time(const Sketch *sketch, const Leg *leg) {
    draw_time(sketch, leg->hit.contacts[0], leg->hit.time, COLOR_HIT);
}

static void draw_candidates(const Sketch *sketch, const Flight *flight, const Step *step) {
    for (int i = 0; i < step->candidate_count; i++) {
        Point centre = point_at(sketch, flight, step->candidates[i].time);
        draw_ghost(sketch, centre, COLOR_CANDIDATE);
        draw_contact(sketch, centre, step->candidates[i].contact, COLOR_CANDIDATE);
    }
    for (int i = 0; i < step->candidate_count; i++) {
        draw_time(sketch, step->candidates[i].contact, step->candidates[i].time, COLOR_CANDIDATE);
    }
}

static void draw_hit(const Sketch *sketch, const Leg *leg) {
    Point centre = point_at(sketch, &leg->flight, leg->hit.time);
    draw_line(sketch->canvas, point_at(sketch, &leg->flight, leg->flight.now), centre, 2.5f,
              COLOR_PATH);
    for (int i = 0; i < leg->hit.count; i++) {
        draw_contact(sketch, centre, leg->hit.contacts[i], COLOR_HIT);
    }
    draw_ghost(sketch, centre, COLOR_HIT);
}

// The brick grown by the radius is the shape that the ball's centre really meets.
static void draw_normals(const Sketch *sketch, const Leg *leg) {
    Point centre = point_at(sketch, &leg->flight, leg->hit.time);
    for (const Contact *contact = leg->hit.contacts; contact < leg->hit.contacts + leg->hit.count;
         contact++) {
        Rect grown = rect_inset(cell_rect(sketch, contact->col, contact->row), -sketch->radius);
        draw_outline(sketch->canvas, grown, sketch->radius, 1.2f, color_fade(COLOR_HIT, 0.55f));
        draw_arrow(sketch->canvas, centre, step_along(centre, contact->normal, sketch->radius + 28),
                   2, COLOR_HIT);
    }
}

static void draw_rest_of_tick(const Sketch *sketch, const Flight *flight, Color color) {
    draw_arrow(sketch->canvas, point_at(sketch, flight, flight->now),
               point_at(sketch, flight, FRACTION_ONE), 2.5f, color);
}

static void draw_abandoned(const Sketch *sketch, const Leg *leg) {
    draw_dashes(sketch->canvas, point_at(sketch, &leg->flight, leg->hit.time),
                point_at(sketch, &leg->flight, FRACTION_ONE), 1.5f, 4, THEME_MUTED);
}

static void draw_result(const Sketch *sketch, const Trace *trace) {
    enum {
        MOST_TIMES = 6
    };
    draw_abandoned(sketch, &trace->legs[0]);
    Point finish = camera_point(sketch->camera, trace->finish.position);
    draw_ghost(sketch, finish, COLOR_PATH);
    const Flight *last = &trace->legs[trace->leg_count - 1].flight;
    draw_arrow(sketch->canvas, point_at(sketch, last, last->now), finish, 2.5f, COLOR_PATH);
    for (int i = 0; i < SDL_min(trace_hit_count(trace), MOST_TIMES); i++) {
        draw_hit_time(sketch, &trace->legs[i]);
    }
}

void sweep_pane_draw_step(Canvas *canvas, const SweepLab *lab, Pane pane, const Trace *trace,
                          const Step *step) {
    Sketch sketch = sketch_begin(canvas, lab, pane);
    const Leg *leg = &trace->legs[step->leg];
    for (int i = 0; i < step->leg; i++) {
        draw_hit(&sketch, &trace->legs[i]);
    }
    if (step->kind <= STEP_CANDIDATES) {
        draw_rest_of_tick(&sketch, &leg->flight, COLOR_PATH);
    } else if (step->kind != STEP_RESULT) {
        draw_abandoned(&sketch, leg);
        draw_hit(&sketch, leg);
    }
    draw_handles(&sketch);

    if (step->kind == STEP_LINES) {
        draw_lines(&sketch, &leg->flight, step, 1);
    } else if (step->kind == STEP_CANDIDATES) {
        draw_lines(&sketch, &leg->flight, step, 0.3f);
        draw_candidates(&sketch, &leg->flight, step);
    } else if (step->kind == STEP_EARLIEST) {
        draw_normals(&sketch, leg);
        draw_hit_time(&sketch, leg);
    } else if (step->kind == STEP_REMAINDER) {
        bool more = step->leg + 1 < trace->leg_count;
        draw_rest_of_tick(&sketch, more ? &leg[1].flight : &trace->finish, COLOR_HIT);
        draw_hit_time(&sketch, leg);
    } else if (step->kind == STEP_RESULT) {
        draw_result(&sketch, trace);
    }
    draw_held_handle(&sketch);
    sketch_end(&sketch);
}

void sweep_pane_draw_naive(Canvas *canvas, const SweepLab *lab, Pane pane, NaiveResult naive) {
    Sketch sketch = sketch_begin(canvas, lab, pane);
    for (int row = 0; row < lab->field.rows; row++) {
        for (int col = 0; col < lab->field.cols; col++) {
            if (sweep_lab_ends_in(lab, col, row)) {
                draw_outline(canvas, cell_rect(&sketch, col, row), 4, 2, THEME_BAD);
            }
        }
    }
    Point end = camera_point(pane.camera, lab->end);
    draw_dashes(canvas, camera_point(pane.camera, lab->start), end, 1.5f, 4, THEME_MUTED);
    draw_handles(&sketch);
    draw_ghost(&sketch, end, THEME_BAD);
    draw_arrow(canvas, end, step_along(end, vec_direction(naive.velocity), sketch.radius + 30),
               2.5f, THEME_BAD);
    draw_held_handle(&sketch);
    sketch_end(&sketch);
}
