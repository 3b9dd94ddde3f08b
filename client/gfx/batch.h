// The inside of a canvas, for the files of this folder. Everything here is in pixels.
#pragma once

#include "client/gfx/cache.h"
#include "client/gfx/canvas.h"
#include "client/gfx/fonts.h"
#include "client/gfx/text.h"

enum {
    BATCH_VERTICES = 8192,
    BATCH_INDICES = 6 * BATCH_VERTICES,
    CANVAS_DEPTH = 16,
};

// What canvas_push saves.
typedef struct Pen {
    Point origin;
    float scale; // pixels per unit
    float opacity;
    SDL_Rect clip;
} Pen;

struct Canvas {
    SDL_Renderer *renderer;
    bool software;
    int width, height;
    float scale; // pixels per unit, before any zoom
    CanvasShape shape;
    TextObserver observer;
    Pen pen;
    Pen saved[CANVAS_DEPTH];
    int depth;
    Fonts *fonts;
    Cache cache;
    int vertex_count, index_count;
    SDL_Vertex vertices[BATCH_VERTICES];
    int indices[BATCH_INDICES];
};

static inline Point pen_point(const Pen *pen, Point point) {
    return point_add(pen->origin, point.x * pen->scale, point.y * pen->scale);
}

// With its edges on whole pixels, which keeps them sharp.
Rect pen_rect(const Pen *pen, Rect rect);
SDL_Color pen_color(const Pen *pen, Color color);

// Makes room for a shape of up to two triangles a vertex, and returns its first vertex's index.
int batch_reserve(Canvas *canvas, int vertices);
void batch_flush(Canvas *canvas);
void batch_texture(Canvas *canvas, SDL_Texture *texture, Rect place, Color tint);

static inline void batch_vertex(Canvas *canvas, Point point, SDL_Color color) {
    canvas->vertices[canvas->vertex_count++] = (SDL_Vertex){{point.x, point.y}, color, {0, 0}};
}

static inline void batch_triangle(Canvas *canvas, int a, int b, int c) {
    int *indices = &canvas->indices[canvas->index_count];
    indices[0] = a;
    indices[1] = b;
    indices[2] = c;
    canvas->index_count += 3;
}

static inline void batch_quad(Canvas *canvas, int a, int b, int c, int d) {
    batch_triangle(canvas, a, b, c);
    batch_triangle(canvas, a, c, d);
}
