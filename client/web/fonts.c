// client/gfx/fonts.h in a browser, which sets the text itself. So every script that the device can
// show is shaped and ordered properly, and the site ships no font engine.
#include "client/gfx/fonts.h"

#include "client/web/page.h"

enum {
    WIDEST_LINE = 4096, // in pixels; phones have no wider textures
};

struct Fonts {
    char unused;
};

Fonts *fonts_create(void) {
    return SDL_calloc(1, sizeof(Fonts));
}

void fonts_destroy(Fonts *fonts) {
    SDL_free(fonts);
}

int fonts_measure(Fonts *fonts, TextLine line) {
    (void)fonts;
    return page_text_width(line.text, line.size, line.pixels, line.bold);
}

SDL_Surface *fonts_render(Fonts *fonts, TextLine line) {
    int width = fonts_measure(fonts, line);
    if (width == 0) {
        return NULL;
    }
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(
        0, SDL_min(width, WIDEST_LINE), line_rows(line), 32, SDL_PIXELFORMAT_RGBA32);
    if (!surface) {
        return NULL;
    }
    page_text_draw(line.text, line.size, line.pixels, line.bold, line_ascent(line), surface->w,
                   surface->h, surface->pixels);
    // The browser's transparent pixels are black, which would darken the edges of stretched text.
    Uint32 *pixels = surface->pixels;
    for (int i = 0; i < surface->w * surface->h; i++) {
        pixels[i] = pixels[i] ? pixels[i] : 0x00ffffff;
    }
    return surface;
}
