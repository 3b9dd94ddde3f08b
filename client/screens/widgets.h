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
// Likewise, but it shrinks before it is cut short.
void draw_heading(Canvas *canvas, Rect box, TextStyle style, const char *text);
TextStyle style_strong(float size);
TextStyle style_muted(float size);
// Takes a small heading off the top of `area`.
void draw_caption(Canvas *canvas, Rect *area, const char *text);
// Takes wrapped text off the top of `area`.
void take_paragraph(App *app, Rect *area, TextStyle style, const char *text);
// A name over a quieter line of detail.
void draw_entry(Canvas *canvas, Rect row, const char *name, const char *detail);
// A word on a tinted pill, taken off the right of `row`.
void draw_badge(Canvas *canvas, Rect *row, const char *text, Color color);
// A ball that hops along three bricks, to show that something is awaited.
void draw_waiting(App *app, Point center);

// Takes buttons off the foot of `area` if a list has more than one page. Returns whether `*first`
// changed.
bool turn_pages(App *app, Rect *area, int *first, int page_size, int total);
// A tab for each of the first `count` modes. Returns whether `*mode` changed.
bool mode_tabs(App *app, Rect row, int *mode, int count);
// Takes a place for a list's buttons off `page`: a column at its right, or if upright a row at its
// foot. next_action then gives each button's place, where `left` counts that one and those after.
Rect cut_actions(App *app, Rect *page, float width);
Rect next_action(App *app, Rect *actions, int left);
