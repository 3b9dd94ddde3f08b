// Colours, with channels from 0 to 1 and alpha not multiplied in.
#pragma once

#include "client/gfx/geometry.h"

typedef struct Color {
    float r, g, b, a;
} Color;

// COLOR_INIT is for static tables, where a compound literal is not allowed.
#define COLOR_INIT(hex)                                                                            \
    { ((hex) >> 16 & 0xff) / 255.0f, ((hex) >> 8 & 0xff) / 255.0f, ((hex)&0xff) / 255.0f, 1 }
#define COLOR(hex) ((Color)COLOR_INIT(hex))

static inline Color color_fade(Color color, float opacity) {
    color.a *= opacity;
    return color;
}

static inline Color color_mix(Color from, Color to, float share) {
    return (Color){mixf(from.r, to.r, share), mixf(from.g, to.g, share), mixf(from.b, to.b, share),
                   mixf(from.a, to.a, share)};
}

static inline Color color_lighten(Color color, float share) {
    return color_mix(color, (Color){1, 1, 1, color.a}, share);
}

// Shadows lean toward the blue of the ground, which keeps them from looking muddy.
static inline Color color_darken(Color color, float share) {
    return color_mix(color, (Color){0.03f, 0.03f, 0.10f, color.a}, share);
}
