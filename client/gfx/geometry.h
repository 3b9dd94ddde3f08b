// Points and rectangles in canvas units, with y pointing down.
#pragma once

#include <math.h>
#include <stdbool.h>

#define TAU 6.2831853f

typedef struct Point {
    float x, y;
} Point;

typedef struct Rect {
    float x, y, w, h;
} Rect;

static inline float clampf(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

static inline float mixf(float from, float to, float share) {
    return from + (to - from) * share;
}

// Fast at first, then settling. `share` is clamped to 0..1.
static inline float ease_out(float share) {
    float left = 1 - clampf(share, 0, 1);
    return 1 - left * left * left;
}

static inline Point point_add(Point point, float dx, float dy) {
    return (Point){point.x + dx, point.y + dy};
}

static inline Point point_mix(Point from, Point to, float share) {
    return (Point){mixf(from.x, to.x, share), mixf(from.y, to.y, share)};
}

// Angles are in radians: 0 points right, and they grow clockwise.
static inline Point point_polar(Point from, float angle, float distance) {
    return point_add(from, cosf(angle) * distance, sinf(angle) * distance);
}

static inline float point_distance(Point a, Point b) {
    return hypotf(b.x - a.x, b.y - a.y);
}

static inline Point rect_center(Rect rect) {
    return (Point){rect.x + rect.w / 2, rect.y + rect.h / 2};
}

static inline Rect rect_around(Point center, float w, float h) {
    return (Rect){center.x - w / 2, center.y - h / 2, w, h};
}

// A negative margin grows the rectangle.
static inline Rect rect_inset(Rect rect, float margin) {
    return (Rect){rect.x + margin, rect.y + margin, rect.w - 2 * margin, rect.h - 2 * margin};
}

static inline bool rect_contains(Rect rect, Point point) {
    return point.x >= rect.x && point.x < rect.x + rect.w && point.y >= rect.y &&
           point.y < rect.y + rect.h;
}

static inline bool rects_overlap(Rect a, Rect b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}
