// Frames read back from the dummy driver, and measures of them. Places are in canvas units.
#pragma once

#include "tests/look/studio.h"
#include "tests/support/testing.h"

// At this size a unit is a pixel.
typedef struct Photo {
    uint32_t pixels[CANVAS_MIN_HEIGHT][CANVAS_MIN_WIDTH];
} Photo;

// A group's setup and teardown. Each test's state is then the Studio.
int photo_open_studio(void **state);
int photo_close_studio(void **state);

// Of what has been drawn since canvas_begin.
void photo_take(Photo *photo, Canvas *canvas);

// From 0 to 255, as seen without colour.
int photo_grey(const Photo *photo, Point at);
int photo_mean_grey(const Photo *photo, Rect area);
// How many pixels are clearly lighter or darker in one photo than in the other.
int photo_changes(const Photo *a, const Photo *b, Rect area);
