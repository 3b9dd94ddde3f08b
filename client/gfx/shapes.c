// Every shape is a contour and a few bands that run beside it. An edge is smooth because its
// outermost band, one pixel wide, fades to nothing.
#include "client/gfx/shapes.h"

#include "client/gfx/batch.h"

#define GLOW_PIXELS 128.0f

// In pixels. Closed contours run clockwise, and normals point out.
typedef struct Contour {
    int count;
    bool closed;
    Point points[MAX_SHAPE_POINTS];
    Point normals[MAX_SHAPE_POINTS];
} Contour;

// A copy of the contour, moved along its normals. Bands lie between neighbouring rails.
typedef struct Rail {
    float offset;
    float opacity;
} Rail;

// How a soft light falls off, from its source to its end.
static const Rail FALLOFF[] = {{0, 1}, {0.22f, 0.56f}, {0.46f, 0.24f}, {0.72f, 0.06f}, {1, 0}};
enum {
    FALLOFF_RAILS = COUNT_OF(FALLOFF)
};

// Half the width of a fading edge. The software renderer puts corners on whole pixels, where a
// band so thin is only noise.
static float feather(const Canvas *canvas) {
    return canvas->software ? 0 : 0.5f;
}

static bool invisible(const Canvas *canvas, Color color) {
    return color.a * canvas->pen.opacity < 1.0f / 255;
}

static void contour_start(Contour *contour, bool closed) {
    contour->count = 0;
    contour->closed = closed;
}

static void contour_add(Contour *contour, Point point, Point normal) {
    contour->points[contour->count] = point;
    contour->normals[contour->count++] = normal;
}

// Enough straight pieces that none strays a fifth of a pixel from the curve.
static int arc_steps(float radius, float sweep) {
    float per_turn = clampf(5.5f * sqrtf(fmaxf(radius, 0)), 8, MAX_SHAPE_POINTS - 16);
    return (int)fmaxf(ceilf(per_turn * fminf(fabsf(sweep) / TAU, 1)), 1);
}

static void contour_arc(Contour *contour, Point center, float radius, Point normal, float sweep,
                        int steps) {
    float cosine = cosf(sweep / (float)steps);
    float sine = sinf(sweep / (float)steps);
    for (int i = 0; i <= steps; i++) {
        contour_add(contour, point_add(center, normal.x * radius, normal.y * radius), normal);
        normal = (Point){normal.x * cosine - normal.y * sine, normal.x * sine + normal.y * cosine};
    }
}

// `reach` is how far out the contour's rails will go.
static void contour_circle(Contour *contour, Point center, float radius, float reach) {
    contour_start(contour, true);
    contour_arc(contour, center, radius, (Point){0, -1}, TAU, arc_steps(radius + reach, TAU));
    contour->count--;
}

static void contour_rect(Contour *contour, Rect rect, float radius, float reach) {
    static const Point NORMALS[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    static const Point DIAGONALS[] = {{1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    radius = clampf(radius, 0, fminf(rect.w, rect.h) / 2);
    contour_start(contour, true);
    for (int i = 0; i < 4; i++) {
        Point corner = point_add(rect_center(rect), DIAGONALS[i].x * (rect.w / 2 - radius),
                                 DIAGONALS[i].y * (rect.h / 2 - radius));
        if (radius + reach > 0) {
            int steps = arc_steps(radius + reach, TAU / 4);
            contour_arc(contour, corner, radius, NORMALS[i], TAU / 4, steps);
        } else {
            contour_add(contour, corner, DIAGONALS[i]);
        }
    }
}

// The unit normal on the left of a step, or zero for no step.
static Point left_of(Point from, Point to) {
    float dx = to.x - from.x;
    float dy = to.y - from.y;
    float length = sqrtf(dx * dx + dy * dy);
    return length > 1e-4f ? (Point){dy / length, -dx / length} : (Point){0, 0};
}

// Corners are mitred, up to twice the width.
static void contour_path(Contour *contour, const Pen *pen, const Point *points, int count,
                         bool closed) {
    contour_start(contour, closed);
    for (int i = 0; i < count; i++) {
        int before = i > 0 ? i - 1 : closed ? count - 1 : i;
        int after = i < count - 1 ? i + 1 : closed ? 0 : i;
        Point in = left_of(points[before], points[i]);
        Point out = left_of(points[i], points[after]);
        float spread = fmaxf(1 + in.x * out.x + in.y * out.y, 0.5f);
        contour_add(contour, pen_point(pen, points[i]),
                    (Point){(in.x + out.x) / spread, (in.y + out.y) / spread});
    }
}

// Returns the index of the first vertex. Each rail's vertices follow those of the one before, and
// there is room for one more after them.
static int add_bands(Canvas *canvas, const Contour *contour, const Rail *rails, int rail_count,
                     Color color) {
    int count = contour->count;
    int first = batch_reserve(canvas, count * rail_count + 1);
    float nudge = 0.5f - feather(canvas); // the software renderer truncates
    for (int rail = 0; rail < rail_count; rail++) {
        SDL_Color bytes = pen_color(&canvas->pen, color_fade(color, rails[rail].opacity));
        float offset = rails[rail].offset;
        for (int i = 0; i < count; i++) {
            Point normal = contour->normals[i];
            Point point = point_add(contour->points[i], normal.x * offset, normal.y * offset);
            batch_vertex(canvas, point_add(point, nudge, nudge), bytes);
        }
        if (rail == 0 || offset == rails[rail - 1].offset) {
            continue;
        }
        int outer = first + rail * count;
        for (int i = 0; i < (contour->closed ? count : count - 1); i++) {
            int next = i + 1 < count ? i + 1 : 0;
            batch_quad(canvas, outer - count + i, outer + i, outer + next, outer - count + next);
        }
    }
    return first;
}

static int add_edge(Canvas *canvas, const Contour *contour, Color color) {
    Rail rails[] = {{-feather(canvas), 1}, {feather(canvas), 0}};
    return add_bands(canvas, contour, rails, 2, color);
}

// Slices from both ends of the contour. A fan's long slivers would be slower to rasterise.
static int fill_convex(Canvas *canvas, const Contour *contour, Color color) {
    int first = add_edge(canvas, contour, color);
    int left = first + contour->count - 1;
    int right = first;
    for (; left - right >= 3; left--, right++) {
        batch_quad(canvas, left, right, right + 1, left - 1);
    }
    if (left - right == 2) {
        batch_triangle(canvas, left, right, right + 1);
    }
    return first;
}

// A stroke thinner than a pixel is drawn one pixel wide, and fainter.
static int stroke(Canvas *canvas, const Contour *contour, float width, Color color) {
    float half = fmaxf(width, 1) / 2;
    float edge = feather(canvas);
    Rail rails[] = {{-half - edge, 0}, {-half + edge, 1}, {half - edge, 1}, {half + edge, 0}};
    return add_bands(canvas, contour, rails, 4, color_fade(color, fminf(width, 1)));
}

// Its edges lie between pixels, so it needs no band around it.
static void fill_sharp_rect(Canvas *canvas, Rect pixels, Color color) {
    SDL_Color bytes = pen_color(&canvas->pen, color);
    int first = batch_reserve(canvas, 4);
    batch_vertex(canvas, (Point){pixels.x, pixels.y}, bytes);
    batch_vertex(canvas, (Point){pixels.x + pixels.w, pixels.y}, bytes);
    batch_vertex(canvas, (Point){pixels.x + pixels.w, pixels.y + pixels.h}, bytes);
    batch_vertex(canvas, (Point){pixels.x, pixels.y + pixels.h}, bytes);
    batch_quad(canvas, first, first + 1, first + 2, first + 3);
}

void draw_rect(Canvas *canvas, Rect rect, float radius, Color color) {
    if (rect.w <= 0 || rect.h <= 0 || invisible(canvas, color)) {
        return;
    }
    if (radius <= 0) {
        fill_sharp_rect(canvas, pen_rect(&canvas->pen, rect), color);
        return;
    }
    Contour contour;
    contour_rect(&contour, pen_rect(&canvas->pen, rect), radius * canvas->pen.scale, 0);
    fill_convex(canvas, &contour, color);
}

void draw_gradient(Canvas *canvas, Rect rect, float radius, Color top, Color bottom) {
    if (rect.w <= 0 || rect.h <= 0) {
        return;
    }
    Rect pixels = pen_rect(&canvas->pen, rect);
    Contour contour;
    contour_rect(&contour, pixels, radius * canvas->pen.scale, 0);
    SDL_Vertex *inner = &canvas->vertices[fill_convex(canvas, &contour, top)];
    SDL_Vertex *outer = inner + contour.count;
    for (int i = 0; i < contour.count; i++) {
        float share = (contour.points[i].y - pixels.y) / pixels.h;
        inner[i].color = outer[i].color = pen_color(&canvas->pen, color_mix(top, bottom, share));
        outer[i].color.a = 0;
    }
}

void draw_outline(Canvas *canvas, Rect rect, float radius, float width, Color color) {
    if (rect.w > 0 && rect.h > 0 && width > 0 && !invisible(canvas, color)) {
        float pixels = fmaxf(roundf(width * canvas->pen.scale), 1);
        Contour contour;
        contour_rect(&contour, rect_inset(pen_rect(&canvas->pen, rect), pixels / 2),
                     radius * canvas->pen.scale - pixels / 2, 0);
        stroke(canvas, &contour, pixels, color);
    }
}

void draw_disc(Canvas *canvas, Point center, float radius, Color color) {
    if (radius > 0 && !invisible(canvas, color)) {
        Contour contour;
        contour_circle(&contour, pen_point(&canvas->pen, center), radius * canvas->pen.scale, 0);
        fill_convex(canvas, &contour, color);
    }
}

void draw_ring(Canvas *canvas, Point center, float radius, float width, Color color) {
    Contour contour;
    contour_circle(&contour, pen_point(&canvas->pen, center), radius * canvas->pen.scale, 0);
    stroke(canvas, &contour, width * canvas->pen.scale, color);
}

void draw_arc(Canvas *canvas, Point center, float radius, float from, float to, float width,
              Color color) {
    float pixels = radius * canvas->pen.scale;
    Contour contour;
    contour_start(&contour, false);
    contour_arc(&contour, pen_point(&canvas->pen, center), pixels, (Point){cosf(from), sinf(from)},
                to - from, arc_steps(pixels, to - from));
    stroke(canvas, &contour, width * canvas->pen.scale, color);
}

void draw_line(Canvas *canvas, Point from, Point to, float width, Color color) {
    Point normal = left_of(from, to);
    if (normal.x == 0 && normal.y == 0) {
        normal.x = 1;
    }
    float pixels = width * canvas->pen.scale;
    float radius = fmaxf(pixels, 1) / 2;
    int steps = arc_steps(radius, TAU / 2);
    Contour contour;
    contour_start(&contour, true);
    contour_arc(&contour, pen_point(&canvas->pen, to), radius, normal, TAU / 2, steps);
    contour_arc(&contour, pen_point(&canvas->pen, from), radius, (Point){-normal.x, -normal.y},
                TAU / 2, steps);
    fill_convex(canvas, &contour, color_fade(color, fminf(pixels, 1)));
}

void draw_dashes(Canvas *canvas, Point from, Point to, float width, float dash, Color color) {
    enum {
        MOST_DASHES = 512
    };
    float dashes = clampf(roundf(point_distance(from, to) / (2 * dash)), 1, MOST_DASHES);
    for (int i = 0; i < (int)dashes; i++) {
        Point ends[] = {point_mix(from, to, ((float)i + 0.25f) / dashes),
                        point_mix(from, to, ((float)i + 0.75f) / dashes)};
        draw_path(canvas, ends, 2, width, color);
    }
}

void draw_arrow(Canvas *canvas, Point from, Point to, float width, Color color) {
    float length = point_distance(from, to);
    if (length <= 0) {
        return;
    }
    float head = fminf(width * 3 + 4, length);
    Point neck = point_mix(to, from, head / length);
    Point side = left_of(from, to);
    Point tip[] = {to, point_add(neck, -side.x * head / 2, -side.y * head / 2),
                   point_add(neck, side.x * head / 2, side.y * head / 2)};
    draw_line(canvas, from, neck, width, color);
    draw_polygon(canvas, tip, 3, color);
}

void draw_path(Canvas *canvas, const Point *points, int count, float width, Color color) {
    for (int start = 0; start < count - 1; start += MAX_SHAPE_POINTS - 1) {
        Contour contour;
        contour_path(&contour, &canvas->pen, points + start,
                     SDL_min(count - start, MAX_SHAPE_POINTS), false);
        stroke(canvas, &contour, width * canvas->pen.scale, color);
    }
}

void draw_trail(Canvas *canvas, const Point *points, int count, float width, Color color) {
    count = SDL_min(count, MAX_SHAPE_POINTS);
    if (count < 2) {
        return;
    }
    Contour contour;
    contour_path(&contour, &canvas->pen, points, count, false);
    for (int i = 0; i < count; i++) {
        float taper = 1 - 0.8f * (float)i / (float)(count - 1);
        contour.normals[i] = (Point){contour.normals[i].x * taper, contour.normals[i].y * taper};
    }
    int first = stroke(canvas, &contour, width * canvas->pen.scale, color);
    for (int i = first; i < canvas->vertex_count; i++) {
        Uint8 *alpha = &canvas->vertices[i].color.a;
        *alpha = (Uint8)(*alpha * (count - 1 - (i - first) % count) / (count - 1));
    }
}

void draw_polygon(Canvas *canvas, const Point *points, int count, Color color) {
    if (count < 3 || count > MAX_SHAPE_POINTS || invisible(canvas, color)) {
        return;
    }
    Point middle = {0, 0};
    float area = 0;
    Point clockwise[MAX_SHAPE_POINTS];
    for (int i = 0; i < count; i++) {
        Point next = points[(i + 1) % count];
        middle = point_add(middle, points[i].x / (float)count, points[i].y / (float)count);
        area += (points[i].x - next.x) * (points[i].y + next.y);
    }
    for (int i = 0; i < count; i++) {
        clockwise[i] = points[area >= 0 ? i : count - 1 - i];
    }
    Contour contour;
    contour_path(&contour, &canvas->pen, clockwise, count, true);
    int first = add_edge(canvas, &contour, color);
    int hub = canvas->vertex_count;
    batch_vertex(canvas, pen_point(&canvas->pen, middle), pen_color(&canvas->pen, color));
    for (int i = 0; i < count; i++) {
        batch_triangle(canvas, hub, first + i, first + (i + 1) % count);
    }
}

static void paint_glow(Canvas *canvas, int variant) {
    (void)variant;
    enum {
        RAILS = 16
    };
    Rail rails[RAILS];
    for (int i = 0; i < RAILS; i++) {
        float share = (float)i / (RAILS - 1);
        rails[i] = (Rail){share * (GLOW_PIXELS / 2 - 1), powf(1 - share, 2) * (1 + share / 2)};
    }
    Contour contour;
    contour_circle(&contour, (Point){GLOW_PIXELS / 2, GLOW_PIXELS / 2}, 0, GLOW_PIXELS);
    add_bands(canvas, &contour, rails, RAILS, (Color){1, 1, 1, 1});
}

void draw_glow(Canvas *canvas, Point center, float radius, Color color) {
    canvas_light(canvas, (Sprite){paint_glow, 0, GLOW_PIXELS, GLOW_PIXELS},
                 rect_around(center, 2 * radius, 2 * radius), color);
}

// Soft light hides coarse corners, so they get the steps of only a quarter of the spread.
void draw_halo(Canvas *canvas, Rect rect, float radius, float spread, Color color) {
    if (rect.w > 0 && rect.h > 0 && spread > 0 && !invisible(canvas, color)) {
        float scale = canvas->pen.scale;
        Contour contour;
        contour_rect(&contour, pen_rect(&canvas->pen, rect), radius * scale, spread * scale / 4);
        Rail rails[FALLOFF_RAILS];
        for (int i = 0; i < FALLOFF_RAILS; i++) {
            rails[i] = (Rail){FALLOFF[i].offset * spread * scale, FALLOFF[i].opacity};
        }
        add_bands(canvas, &contour, rails, FALLOFF_RAILS, color);
    }
}
