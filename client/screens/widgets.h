// Small drawings and controls that several screens share.
#pragma once

#include "client/app/app.h"

#define COLUMN_GAP 24.0f
#define ROW_PADDING 18.0f
#define ENTRY_HEIGHT 60.0f // of a row that draw_entry fills
#define TALL_BUTTON 56.0f

// Text at the left of a box, or aligned in it, and never wider than it.
void draw_label(Canvas *canvas, Rect box, TextStyle style,
                SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(4);
TextStyle style_strong(float size);
TextStyle style_muted(float size);
// Takes a small heading off the top of `area`.
void draw_caption(Canvas *canvas, Rect *area, const char *text);
// A name over a quieter line of detail.
void draw_entry(Canvas *canvas, Rect row, const char *name, const char *detail);
// A word on a tinted pill, taken off the right of `row`.
void draw_badge(Canvas *canvas, Rect *row, const char *text, Color color);
// A ball that hops along three bricks, to show that something is awaited.
void draw_waiting(App *app, Point center);

// Takes buttons off the foot of `area` if a list has more than one page. Returns whether `*first`
// changed.
bool turn_pages(App *app, Rect *area, int *first, int page_size, int total);
// One tab for each mode. Returns whether `*mode` changed.
bool mode_tabs(App *app, Rect row, int *mode);
// Copies the invite to the present room.
void copy_invite(App *app);
