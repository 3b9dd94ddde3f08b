// The surface that everything is drawn on. It gathers triangles into batches for an SDL renderer.
//
// Drawing is in units, not pixels. On a desktop the canvas is at least 960 x 720 units, and exactly
// that in one direction: a 4:3 window is 960 x 720 and a 16:9 window 1280 x 720, at any resolution.
// In a window too small for that, such as a phone's, it is at least 360 units wide, and a unit is
// about one point of the window, so that text stays readable and controls stay large.
// shapes.h and text.h do the drawing, and theme.h has the colours.
#pragma once

#include <SDL.h>

#include "client/gfx/color.h"
#include "client/gfx/geometry.h"
#include "common/base/macros.h"

enum {
    CANVAS_MIN_WIDTH = 960,
    CANVAS_MIN_HEIGHT = 720,
};

typedef struct Canvas Canvas;

typedef enum CanvasShape {
    CANVAS_ROOMY,
    CANVAS_UPRIGHT,  // compact, with room for one column
    CANVAS_SIDEWAYS, // compact, at least 600 units wide, and perhaps only 300 high
} CanvasShape;

// NULL if there is no usable font, with the cause in SDL_GetError. Destroy it before the renderer.
Canvas *canvas_create(SDL_Renderer *renderer);
void canvas_destroy(Canvas *canvas);

// Starts a frame: reads the renderer's size, and paints the ground.
void canvas_begin(Canvas *canvas);
// Hands the frame to the renderer. The caller then presents it, or reads it back.
void canvas_end(Canvas *canvas);
// Call on SDL_RENDER_TARGETS_RESET and SDL_RENDER_DEVICE_RESET, which wipe textures.
void canvas_forget_textures(Canvas *canvas);

// The whole canvas, as of the last canvas_begin or canvas_create.
Rect canvas_bounds(const Canvas *canvas);
CanvasShape canvas_shape(const Canvas *canvas);
bool canvas_is_compact(const Canvas *canvas);
bool canvas_is_upright(const Canvas *canvas);
// How many units one pixel covers under the present zoom.
float canvas_pixel(const Canvas *canvas);

// Mouse events come in window points, which on a HiDPI screen are not pixels.
Point canvas_from_window(const Canvas *canvas, Point window_point);
Point canvas_to_window(const Canvas *canvas, Point point);

// canvas_pop undoes every move, zoom, fade and clip since the matching push. Pairs nest 16 deep.
void canvas_push(Canvas *canvas);
void canvas_pop(Canvas *canvas);
void canvas_move(Canvas *canvas, float dx, float dy);
// About the present origin. Text is set anew for each size, so animate TextStyle.stretch instead.
void canvas_zoom(Canvas *canvas, float factor);
void canvas_fade(Canvas *canvas, float opacity);
void canvas_clip(Canvas *canvas, Rect rect);

// A sprite is a drawing that is painted once for each size and then reused, for detailed things
// that appear many times. `paint` draws into (0, 0, width, height), and must depend on `variant`
// alone.
typedef struct Sprite {
    void (*paint)(Canvas *canvas, int variant);
    int variant;
    float width, height;
} Sprite;

// Fills `rect` with the sprite, on whole pixels. Its colours are multiplied by `tint`.
void canvas_sprite(Canvas *canvas, Sprite sprite, Rect rect, Color tint);
// For soft light: a sprite that is white all over, and only varies in opacity. It is painted once,
// a pixel to a unit, and stretched to any place. The software renderer leaves out large ones.
void canvas_light(Canvas *canvas, Sprite sprite, Rect rect, Color color);

// A copy of the finished frame, before it is presented, as ARGB8888. The caller frees it.
SDL_Surface *canvas_capture(Canvas *canvas);
// Likewise a sprite, on a transparent ground. Call it between frames.
SDL_Surface *canvas_capture_sprite(Canvas *canvas, Sprite sprite, int width, int height);
