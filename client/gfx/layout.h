// Layout by cutting: each call takes a strip off one side of a rectangle and leaves the rest.
#pragma once

#include "client/gfx/geometry.h"

#define UI_ROW 48.0f    // the height of an ordinary widget
#define UI_TARGET 44.0f // the least that a finger can hit
#define UI_GAP 12.0f

static inline Rect cut_top(Rect *from, float height, float gap) {
    Rect strip = {from->x, from->y, from->w, height};
    from->y += height + gap;
    from->h -= height + gap;
    return strip;
}

static inline Rect cut_bottom(Rect *from, float height, float gap) {
    Rect strip = {from->x, from->y + from->h - height, from->w, height};
    from->h -= height + gap;
    return strip;
}

static inline Rect cut_left(Rect *from, float width, float gap) {
    Rect strip = {from->x, from->y, width, from->h};
    from->x += width + gap;
    from->w -= width + gap;
    return strip;
}

static inline Rect cut_right(Rect *from, float width, float gap) {
    Rect strip = {from->x + from->w - width, from->y, width, from->h};
    from->w -= width + gap;
    return strip;
}

static inline Rect cut_row(Rect *from) {
    return cut_top(from, UI_ROW, UI_GAP);
}

// One of `count` equal columns.
static inline Rect rect_column(Rect rect, int index, int count) {
    float width = (rect.w - UI_GAP * (float)(count - 1)) / (float)count;
    return (Rect){rect.x + (width + UI_GAP) * (float)index, rect.y, width, rect.h};
}

// Where text is anchored, `inset` from an edge and half way down.
static inline Point rect_left(Rect rect, float inset) {
    return (Point){rect.x + inset, rect.y + rect.h / 2};
}

static inline Point rect_right(Rect rect, float inset) {
    return (Point){rect.x + rect.w - inset, rect.y + rect.h / 2};
}
