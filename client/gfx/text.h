// UTF-8 text in any script, set at the screen's real pixel size.
#pragma once

#include "client/gfx/canvas.h"

// Longer text is cut off.
enum {
    MAX_DRAWN_TEXT = 1024
};

typedef enum Align {
    ALIGN_LEFT,
    ALIGN_CENTER,
    ALIGN_RIGHT,
} Align;

// Only `size` and `color` are needed: (TextStyle){.size = TEXT_BODY, .color = THEME_TEXT}.
typedef struct TextStyle {
    float size;
    Color color;
    bool bold;
    Align align;
    float max_width; // longer text ends in an ellipsis; 0 is no limit
    float stretch;   // scales the finished line about its anchor, for animation; 0 is none
} TextStyle;

// One line. `at.x` is its left end, middle or right end, and `at.y` the middle of its capitals, so
// the centre of a box centres it. Returns its width.
float draw_text(Canvas *canvas, Point at, TextStyle style, const char *text);
float draw_textf(Canvas *canvas, Point at, TextStyle style,
                 SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(4);
float measure_text(Canvas *canvas, TextStyle style, const char *text);

// The style, made up to 30% smaller if that saves the text from an ellipsis.
TextStyle shrink_to_fit(Canvas *canvas, TextStyle style, const char *text);

// For numbers that keep changing, in ASCII and aligned left. Each character is set once and reused,
// and all digits are equally wide, so nothing jitters. Both return the width.
float draw_figures(Canvas *canvas, Point at, TextStyle style, const char *text);
float measure_figures(Canvas *canvas, TextStyle style, const char *text);

// The distance between a paragraph's lines.
float line_height(TextStyle style);

// Text wrapped to the width of `box`, from its top, breaking at spaces and newlines. What does not
// fit a height above 0 ends in an ellipsis. Both return the height used.
float draw_paragraph(Canvas *canvas, Rect box, TextStyle style, const char *text);
float measure_paragraph(Canvas *canvas, float width, TextStyle style, const char *text);

// Is told of each line that is drawn, and where its capitals lie on the canvas, to check a layout.
typedef struct TextObserver {
    void (*drawn)(void *context, const char *text, size_t size, Rect rect, bool shortened);
    void *context;
} TextObserver;

void observe_text(Canvas *canvas, TextObserver observer);

typedef struct Digits {
    char text[16];
} Digits;

// A number from 0 up, with a comma between thousands.
Digits digits_grouped(int32_t number);

// The ending of a noun that follows `count`.
const char *plural(int count);
