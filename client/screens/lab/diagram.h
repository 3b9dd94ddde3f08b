// What the lab's two views share: a camera onto the physics' pixels, labels, and a way to move
// things without a pointer.
#pragma once

#include "client/ui/ui.h"
#include "client/view/floats.h"
#include "common/physics/sweep.h"

#define CARD_PADDING 14.0f
#define CARD_TITLE_HEIGHT 42.0f

typedef struct Camera {
    Point origin; // where 0,0 is on the canvas
    float zoom;   // units for each px
} Camera;

Point camera_point(Camera camera, Vec position);
Vec camera_position(Camera camera, Point point);

// Small text on a dark plate, centred on `at` as nearly as `bounds` allows.
void draw_tag(Canvas *canvas, Point at, Rect bounds, Color color, const char *text);

// A panel with a title, and a ring that follows the focus. Returns the area below the title.
Rect draw_card(Canvas *canvas, Rect card, const char *title, Color color, float glow);
// Quiet text at the right of that title.
void draw_card_note(Canvas *canvas, Rect card, Color color, const char *note);

// Marks the thing that the arrows are moving.
void draw_grip(Canvas *canvas, Rect around);

typedef struct Nudge {
    int x, y;
} Nudge;

// UI_ACCEPT takes hold of each of a diagram's `count` handles in turn, numbered from 1, and UI_BACK
// lets go. While one is held, the arrows move it instead of the focus.
Nudge take_nudge(Ui *ui, WidgetState state, int *handle, int count);
