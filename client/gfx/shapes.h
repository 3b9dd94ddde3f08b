// Anti-aliased shapes. A `radius` rounds a rectangle's corners, and may be 0 or too large.
#pragma once

#include "client/gfx/canvas.h"

enum {
    MAX_SHAPE_POINTS = 256
};

void draw_rect(Canvas *canvas, Rect rect, float radius, Color color);
void draw_gradient(Canvas *canvas, Rect rect, float radius, Color top, Color bottom);
// The stroke lies inside `rect`.
void draw_outline(Canvas *canvas, Rect rect, float radius, float width, Color color);

void draw_disc(Canvas *canvas, Point center, float radius, Color color);
// The stroke is centred on `radius`. Angles are as for point_polar.
void draw_ring(Canvas *canvas, Point center, float radius, float width, Color color);
void draw_arc(Canvas *canvas, Point center, float radius, float from, float to, float width,
              Color color);

// With round ends.
void draw_line(Canvas *canvas, Point from, Point to, float width, Color color);
void draw_dashes(Canvas *canvas, Point from, Point to, float width, float dash, Color color);
void draw_arrow(Canvas *canvas, Point from, Point to, float width, Color color);
// An open line through any number of points.
void draw_path(Canvas *canvas, const Point *points, int count, float width, Color color);
// A path that narrows and fades to nothing from its first point to its last.
void draw_trail(Canvas *canvas, const Point *points, int count, float width, Color color);

// Up to MAX_SHAPE_POINTS corners, drawn as a fan from their average: a convex shape or a star.
void draw_polygon(Canvas *canvas, const Point *points, int count, Color color);

// Soft light: `color` in the middle, and nothing at `radius`.
void draw_glow(Canvas *canvas, Point center, float radius, Color color);
// Soft light, or a shadow, that reaches `spread` beyond a rectangle. The inside is left alone.
void draw_halo(Canvas *canvas, Rect rect, float radius, float spread, Color color);
