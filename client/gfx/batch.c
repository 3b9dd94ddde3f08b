#include "client/gfx/batch.h"

#include <assert.h>

Rect pen_rect(const Pen *pen, Rect rect) {
    Point first = pen_point(pen, (Point){rect.x, rect.y});
    Point last = pen_point(pen, (Point){rect.x + rect.w, rect.y + rect.h});
    float x = roundf(first.x);
    float y = roundf(first.y);
    return (Rect){x, y, fmaxf(roundf(last.x) - x, 1), fmaxf(roundf(last.y) - y, 1)};
}

static Uint8 channel(float value) {
    return value >= 1 ? 255 : value > 0 ? (Uint8)(value * 255.99f) : 0;
}

SDL_Color pen_color(const Pen *pen, Color color) {
    return (SDL_Color){channel(color.r), channel(color.g), channel(color.b),
                       channel(color.a * pen->opacity)};
}

int batch_reserve(Canvas *canvas, int vertices) {
    assert(vertices >= 0 && vertices <= BATCH_VERTICES);
    if (canvas->vertex_count + vertices > BATCH_VERTICES) {
        batch_flush(canvas);
    }
    return canvas->vertex_count;
}

static bool clipped_away(const Canvas *canvas) {
    return SDL_RectEmpty(&canvas->pen.clip);
}

void batch_flush(Canvas *canvas) {
    if (canvas->index_count > 0 && !clipped_away(canvas)) {
        SDL_RenderGeometry(canvas->renderer, NULL, canvas->vertices, canvas->vertex_count,
                           canvas->indices, canvas->index_count);
    }
    canvas->vertex_count = 0;
    canvas->index_count = 0;
}

void batch_texture(Canvas *canvas, SDL_Texture *texture, Rect place, Color tint) {
    SDL_Color color = pen_color(&canvas->pen, tint);
    if (!texture || color.a == 0 || clipped_away(canvas)) {
        return;
    }
    batch_flush(canvas);
    SDL_SetTextureColorMod(texture, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(texture, color.a);
    SDL_RenderCopyF(canvas->renderer, texture, NULL,
                    &(SDL_FRect){place.x, place.y, place.w, place.h});
}
