// Measures and renders one line of text, taking each character from the best font that has it.
#pragma once

#include <SDL.h>
#include <stdbool.h>

typedef struct Fonts Fonts;

typedef struct TextLine {
    const char *text; // UTF-8, not terminated, at most MAX_DRAWN_TEXT bytes
    size_t size;
    int pixels; // the height of an em
    bool bold;
} TextLine;

// NULL if no font can be opened, with the cause in SDL_GetError.
Fonts *fonts_create(void);
void fonts_destroy(Fonts *fonts);

int fonts_measure(Fonts *fonts, TextLine line);
// White on transparent, or NULL if there is nothing to see. The caller frees it.
SDL_Surface *fonts_render(Fonts *fonts, TextLine line);

// The height of a rendered line.
static inline int line_rows(TextLine line) {
    return line.pixels * 7 / 4;
}

// The rows of it that lie above its baseline.
static inline int line_ascent(TextLine line) {
    return line.pixels * 5 / 4;
}
