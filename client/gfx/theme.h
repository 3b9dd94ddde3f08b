// The art direction: a deep blue ground, quiet panels, and bright colour only for what matters.
// Pure white belongs to the ball.
#pragma once

#include "client/gfx/canvas.h"

#define THEME_GROUND COLOR(0x0a0d1c)
#define THEME_WELL COLOR(0x060814)   // sunken: the field, text boxes, plots
#define THEME_PANEL COLOR(0x151a32)  // cards
#define THEME_RAISED COLOR(0x222949) // buttons and rows on a card
#define THEME_LINE COLOR(0x333c66)
#define THEME_TEXT COLOR(0xe9edfb)
#define THEME_MUTED COLOR(0x97a0c6)
#define THEME_FAINT COLOR(0x636d99)
#define THEME_INK COLOR(0x0b1024) // text and symbols on a bright fill
#define THEME_ACCENT COLOR(0x4cc9ff)
#define THEME_GOOD COLOR(0x46e3a5)
#define THEME_WARNING COLOR(0xffc94d)
#define THEME_BAD COLOR(0xff5c7a)
#define THEME_WHITE COLOR(0xffffff)

#define THEME_RADIUS 12.0f

#define TEXT_SMALL 14.0f
#define TEXT_BODY 18.0f
#define TEXT_HEADING 24.0f
#define TEXT_TITLE 38.0f

// Each seat has a colour that colour-blind players can tell apart, and a shape. NO_SEAT is grey.
Color theme_seat_color(int seat);
void draw_seat_shape(Canvas *canvas, int seat, Point center, float radius, Color color);

// A card, to group things on.
void draw_panel(Canvas *canvas, Rect rect);
// A key's name on a key cap, with its left end at `at`. Both return its width.
float draw_keycap(Canvas *canvas, Point at, const char *name);
float measure_keycap(Canvas *canvas, const char *name);
