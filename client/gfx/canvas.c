#include "client/gfx/canvas.h"

#include "client/gfx/batch.h"
#include "client/gfx/theme.h"

// In pixels.
enum {
    LARGEST_SPRITE = 2048, // a larger one is stretched
    LARGEST_SOFTWARE_LIGHT = 160,
};

#define PHONE_SHORT_SIDE 360.0f
#define PHONE_LONG_SIDE 640.0f
#define LARGEST_COMPACT_UNIT 1.5f // in points
#define NARROWEST_SIDEWAYS 600.0f

static float pixels_per_point(const Canvas *canvas) {
    int points = canvas->width;
    SDL_Window *window = SDL_RenderGetWindow(canvas->renderer);
    if (window) {
        SDL_GetWindowSize(window, &points, NULL);
    }
    return (float)canvas->width / (float)SDL_max(points, 1);
}

static void choose_scale(Canvas *canvas) {
    float ratio = pixels_per_point(canvas);
    float width = (float)canvas->width / ratio;
    float height = (float)canvas->height / ratio;
    if (width >= (width < height ? CANVAS_MIN_WIDTH : 800) && height >= 560) {
        canvas->shape = CANVAS_ROOMY;
        canvas->scale = fminf((float)canvas->width / CANVAS_MIN_WIDTH,
                              (float)canvas->height / CANVAS_MIN_HEIGHT);
        return;
    }
    float unit =
        fminf(fminf(width, height) / PHONE_SHORT_SIDE, fmaxf(width, height) / PHONE_LONG_SIDE);
    unit = fminf(clampf(unit, 1, LARGEST_COMPACT_UNIT), width / PHONE_SHORT_SIDE);
    bool sideways = width > height && width / unit >= NARROWEST_SIDEWAYS;
    canvas->shape = sideways ? CANVAS_SIDEWAYS : CANVAS_UPRIGHT;
    canvas->scale = unit * ratio;
}

static void read_size(Canvas *canvas) {
    SDL_GetRendererOutputSize(canvas->renderer, &canvas->width, &canvas->height);
    canvas->width = SDL_max(canvas->width, 1);
    canvas->height = SDL_max(canvas->height, 1);
    choose_scale(canvas);
    canvas->pen = (Pen){{0, 0}, canvas->scale, 1, {0, 0, canvas->width, canvas->height}};
    canvas->depth = 0;
}

Canvas *canvas_create(SDL_Renderer *renderer) {
    Canvas *canvas = SDL_calloc(1, sizeof *canvas);
    if (!canvas) {
        SDL_OutOfMemory();
        return NULL;
    }
    canvas->fonts = fonts_create();
    if (!canvas->fonts) {
        SDL_free(canvas);
        return NULL;
    }
    SDL_RendererInfo info = {0};
    SDL_GetRendererInfo(renderer, &info);
    canvas->renderer = renderer;
    canvas->software = info.flags & SDL_RENDERER_SOFTWARE;
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, canvas->software ? "nearest" : "linear");
    read_size(canvas);
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (canvas) {
        cache_clear(&canvas->cache);
        fonts_destroy(canvas->fonts);
        SDL_free(canvas);
    }
}

static void clear(Canvas *canvas, Color color) {
    SDL_Color bytes = pen_color(&canvas->pen, color);
    SDL_SetRenderDrawColor(canvas->renderer, bytes.r, bytes.g, bytes.b, bytes.a);
    SDL_RenderClear(canvas->renderer);
}

void canvas_begin(Canvas *canvas) {
    read_size(canvas);
    cache_next_frame(&canvas->cache);
    SDL_RenderSetClipRect(canvas->renderer, NULL);
    clear(canvas, THEME_GROUND);
}

void canvas_end(Canvas *canvas) {
    batch_flush(canvas);
}

void canvas_forget_textures(Canvas *canvas) {
    cache_clear(&canvas->cache);
}

Rect canvas_bounds(const Canvas *canvas) {
    return (Rect){0, 0, (float)canvas->width / canvas->scale,
                  (float)canvas->height / canvas->scale};
}

CanvasShape canvas_shape(const Canvas *canvas) {
    return canvas->shape;
}

bool canvas_is_compact(const Canvas *canvas) {
    return canvas->shape != CANVAS_ROOMY;
}

bool canvas_is_upright(const Canvas *canvas) {
    return canvas->shape == CANVAS_UPRIGHT;
}

float canvas_pixel(const Canvas *canvas) {
    return 1 / canvas->pen.scale;
}

static float units_per_window_point(const Canvas *canvas) {
    return pixels_per_point(canvas) / canvas->scale;
}

Point canvas_from_window(const Canvas *canvas, Point window_point) {
    float units = units_per_window_point(canvas);
    return (Point){window_point.x * units, window_point.y * units};
}

Point canvas_to_window(const Canvas *canvas, Point point) {
    float units = units_per_window_point(canvas);
    return (Point){point.x / units, point.y / units};
}

static void set_clip(Canvas *canvas, SDL_Rect clip) {
    if (SDL_memcmp(&clip, &canvas->pen.clip, sizeof clip) != 0) {
        batch_flush(canvas);
        canvas->pen.clip = clip;
        SDL_RenderSetClipRect(canvas->renderer, SDL_RectEmpty(&clip) ? NULL : &clip);
    }
}

void canvas_push(Canvas *canvas) {
    SDL_assert_release(canvas->depth < CANVAS_DEPTH);
    canvas->saved[canvas->depth++] = canvas->pen;
}

void canvas_pop(Canvas *canvas) {
    SDL_assert_release(canvas->depth > 0);
    Pen saved = canvas->saved[--canvas->depth];
    set_clip(canvas, saved.clip);
    canvas->pen = saved;
}

void canvas_move(Canvas *canvas, float dx, float dy) {
    canvas->pen.origin = pen_point(&canvas->pen, (Point){dx, dy});
}

void canvas_zoom(Canvas *canvas, float factor) {
    canvas->pen.scale *= factor;
}

void canvas_fade(Canvas *canvas, float opacity) {
    canvas->pen.opacity *= clampf(opacity, 0, 1);
}

void canvas_clip(Canvas *canvas, Rect rect) {
    Rect pixels = pen_rect(&canvas->pen, rect);
    SDL_Rect wanted = {(int)pixels.x, (int)pixels.y, (int)pixels.w, (int)pixels.h};
    SDL_Rect both = {0};
    bool visible = rect.w > 0 && rect.h > 0 && SDL_IntersectRect(&wanted, &canvas->pen.clip, &both);
    set_clip(canvas, visible ? both : (SDL_Rect){0});
}

// Edges take on the colour of the transparent `ground`.
static SDL_Texture *paint_sprite(Canvas *canvas, Sprite sprite, int width, int height,
                                 Color ground) {
    SDL_Texture *texture = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_TARGET, width, height);
    if (!texture) {
        return NULL;
    }
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    batch_flush(canvas);
    SDL_Texture *target = SDL_GetRenderTarget(canvas->renderer);
    Pen pen = canvas->pen;

    SDL_SetRenderTarget(canvas->renderer, texture);
    float scale = fminf((float)width / sprite.width, (float)height / sprite.height);
    Point origin = {((float)width - sprite.width * scale) / 2,
                    ((float)height - sprite.height * scale) / 2};
    canvas->pen = (Pen){origin, scale, 1, {0, 0, width, height}};
    clear(canvas, ground);
    sprite.paint(canvas, sprite.variant);
    batch_flush(canvas);

    SDL_SetRenderTarget(canvas->renderer, target);
    SDL_RenderSetClipRect(canvas->renderer, SDL_RectEmpty(&pen.clip) ? NULL : &pen.clip);
    canvas->pen = pen;
    return texture;
}

static SDL_Texture *sprite_texture(Canvas *canvas, Sprite sprite, float width, float height,
                                   Color ground) {
    int traits[] = {(int)fminf(width, LARGEST_SPRITE), (int)fminf(height, LARGEST_SPRITE),
                    sprite.variant};
    uint64_t key = cache_hash((uintptr_t)sprite.paint, traits, sizeof traits);
    SDL_Texture *texture = cache_find(&canvas->cache, key)->texture;
    if (!texture) {
        // Painting may use the cache too, so the entry is looked up afresh.
        texture = paint_sprite(canvas, sprite, traits[0], traits[1], ground);
        cache_find(&canvas->cache, key)->texture = texture;
    }
    return texture;
}

void canvas_sprite(Canvas *canvas, Sprite sprite, Rect rect, Color tint) {
    // The size is rounded apart from the position, so a sprite that moves keeps its texture.
    Rect place = pen_rect(&canvas->pen, rect);
    place.w = fmaxf(roundf(rect.w * canvas->pen.scale), 1);
    place.h = fmaxf(roundf(rect.h * canvas->pen.scale), 1);
    batch_texture(canvas, sprite_texture(canvas, sprite, place.w, place.h, (Color){0}), place,
                  tint);
}

void canvas_light(Canvas *canvas, Sprite sprite, Rect rect, Color color) {
    Point corner = pen_point(&canvas->pen, (Point){rect.x, rect.y});
    Rect place = {corner.x, corner.y, rect.w * canvas->pen.scale, rect.h * canvas->pen.scale};
    if (!canvas->software || place.w <= LARGEST_SOFTWARE_LIGHT) {
        Color ground = color_fade(THEME_WHITE, 0);
        batch_texture(canvas, sprite_texture(canvas, sprite, sprite.width, sprite.height, ground),
                      place, color);
    }
}

static SDL_Surface *read_pixels(SDL_Renderer *renderer, int width, int height) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    if (surface && SDL_RenderReadPixels(renderer, &surface->clip_rect, surface->format->format,
                                        surface->pixels, surface->pitch) != 0) {
        SDL_FreeSurface(surface);
        return NULL;
    }
    return surface;
}

SDL_Surface *canvas_capture(Canvas *canvas) {
    batch_flush(canvas);
    return read_pixels(canvas->renderer, canvas->width, canvas->height);
}

SDL_Surface *canvas_capture_sprite(Canvas *canvas, Sprite sprite, int width, int height) {
    SDL_Texture *texture = paint_sprite(canvas, sprite, width, height, (Color){0});
    if (!texture) {
        return NULL;
    }
    SDL_Texture *target = SDL_GetRenderTarget(canvas->renderer);
    SDL_SetRenderTarget(canvas->renderer, texture);
    SDL_Surface *surface = read_pixels(canvas->renderer, width, height);
    SDL_SetRenderTarget(canvas->renderer, target);
    SDL_DestroyTexture(texture);
    return surface;
}
