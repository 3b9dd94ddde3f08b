// The bricks and extras to paint with, and their names.
#pragma once

#include "client/screens/editor/editor.h"

enum {
    BRUSH_NAME_SIZE = 40,
};

// No two brushes of a layer have the same name.
void brush_name(Brush brush, char name[BRUSH_NAME_SIZE]);
// `cell` is the place of a brick.
void draw_brush(Canvas *canvas, Rect cell, Brush brush);

// Takes the next brush of the layer, or with -1 the one before.
void palette_step(Tools *tools, int step);

// Tabs for the layers, over a button for each brush. Returns whether the player took one. `shown`
// is set to the one that they point at, or else the one in use.
bool palette_frame(App *app, Tools *tools, Rect area, Brush *shown);
float palette_height(float width);
// The brush's name, and what it does.
void palette_describe(Canvas *canvas, Rect area, Brush brush);
// For a small screen: the brush in use, as a button that opens the palette.
void palette_button(App *app, Editor *editor, Rect rect);
