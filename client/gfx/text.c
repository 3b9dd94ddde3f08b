#include "client/gfx/text.h"

#include "client/gfx/batch.h"

#define ELLIPSIS "…"
#define CAPITAL_HEIGHT 0.72f // of an em, in most sans-serif fonts
#define LINE_SPACING 1.4f

enum {
    LARGEST_EM = 1024
}; // in pixels

// Room for a line and an ellipsis.
typedef struct LineBuffer {
    char text[MAX_DRAWN_TEXT];
} LineBuffer;

static size_t character_start(const char *text, size_t at) {
    while (at > 0 && (text[at] & 0xc0) == 0x80) {
        at--;
    }
    return at;
}

static TextLine line_of(const Canvas *canvas, TextStyle style, const char *text) {
    size_t size = SDL_strlen(text);
    size_t most = MAX_DRAWN_TEXT - sizeof ELLIPSIS;
    return (TextLine){text, size > most ? character_start(text, most) : size,
                      (int)clampf(roundf(style.size * canvas->pen.scale), 1, LARGEST_EM),
                      style.bold};
}

static TextLine line_start(TextLine line, size_t size) {
    line.size = size;
    return line;
}

static CacheEntry *line_entry(Canvas *canvas, TextLine line) {
    int traits[] = {line.pixels, line.bold};
    uint64_t key = cache_hash(cache_hash(1, traits, sizeof traits), line.text, line.size);
    CacheEntry *entry = cache_find(&canvas->cache, key);
    if (entry->width < 0) {
        entry->width = fonts_measure(canvas->fonts, line);
    }
    return entry;
}

static float line_width(Canvas *canvas, TextLine line) {
    return (float)line_entry(canvas, line)->width / canvas->pen.scale;
}

// How many bytes of whole characters fit in `width`.
static size_t fitting_size(Canvas *canvas, TextLine line, float width) {
    // Text must fit the width that it was measured at, whatever the rounding.
    width += canvas_pixel(canvas) / 2;
    if (line_width(canvas, line) <= width) {
        return line.size;
    }
    size_t fits = 0;
    for (size_t too_long = line.size; fits + 1 < too_long;) {
        size_t middle = (fits + too_long) / 2;
        if (line_width(canvas, line_start(line, character_start(line.text, middle))) <= width) {
            fits = middle;
        } else {
            too_long = middle;
        }
    }
    return character_start(line.text, fits);
}

static TextLine with_ellipsis(Canvas *canvas, TextLine line, float width, LineBuffer *buffer) {
    TextLine ellipsis = {ELLIPSIS, sizeof ELLIPSIS - 1, line.pixels, line.bold};
    size_t size = fitting_size(canvas, line, width - line_width(canvas, ellipsis));
    while (size > 0 && line.text[size - 1] == ' ') {
        size--;
    }
    SDL_memcpy(buffer->text, line.text, size);
    SDL_memcpy(buffer->text + size, ELLIPSIS, sizeof ELLIPSIS);
    return (TextLine){buffer->text, size + ellipsis.size, line.pixels, line.bold};
}

static TextLine fitted_line(Canvas *canvas, TextStyle style, const char *text, LineBuffer *buffer) {
    TextLine line = line_of(canvas, style, text);
    if (style.max_width > 0 && fitting_size(canvas, line, style.max_width) < line.size) {
        return with_ellipsis(canvas, line, style.max_width, buffer);
    }
    return line;
}

static SDL_Texture *line_texture(Canvas *canvas, TextLine line) {
    CacheEntry *entry = line_entry(canvas, line);
    if (!entry->texture && entry->width > 0) {
        SDL_Surface *surface = fonts_render(canvas->fonts, line);
        entry->texture = surface ? SDL_CreateTextureFromSurface(canvas->renderer, surface) : NULL;
        SDL_FreeSurface(surface);
    }
    return entry->texture;
}

static float aligned_share(Align align) {
    return align == ALIGN_LEFT ? 0 : align == ALIGN_CENTER ? 0.5f : 1;
}

void observe_text(Canvas *canvas, TextObserver observer) {
    canvas->observer = observer;
}

static void tell_observer(const Canvas *canvas, TextLine line, Rect pixels, bool shortened) {
    SDL_Rect whole = {(int)pixels.x, (int)pixels.y, (int)pixels.w, (int)pixels.h};
    SDL_Rect seen;
    if (SDL_IntersectRect(&whole, &canvas->pen.clip, &seen)) {
        float scale = canvas->scale;
        Rect rect = {pixels.x / scale, (float)seen.y / scale, pixels.w / scale,
                     (float)seen.h / scale};
        canvas->observer.drawn(canvas->observer.context, line.text, line.size, rect, shortened);
    }
}

static void show_line(Canvas *canvas, Point at, TextStyle style, TextLine line, bool shortened) {
    SDL_Texture *texture = line_texture(canvas, line);
    int width, height;
    if (!texture || SDL_QueryTexture(texture, NULL, NULL, &width, &height) != 0) {
        return;
    }
    float stretch = style.stretch > 0 ? style.stretch : 1;
    float above = (float)line_ascent(line) - (float)line.pixels * CAPITAL_HEIGHT / 2;
    Point anchor = pen_point(&canvas->pen, at);
    Rect place = {roundf(anchor.x - (float)width * stretch * aligned_share(style.align)),
                  roundf(anchor.y - above * stretch), (float)width * stretch,
                  (float)height * stretch};
    batch_texture(canvas, texture, place, style.color);
    if (canvas->observer.drawn) {
        place.h = (float)line.pixels * CAPITAL_HEIGHT;
        place.y = anchor.y - place.h / 2;
        tell_observer(canvas, line, place, shortened);
    }
}

float draw_text(Canvas *canvas, Point at, TextStyle style, const char *text) {
    LineBuffer buffer;
    TextLine line = fitted_line(canvas, style, text, &buffer);
    show_line(canvas, at, style, line, line.text == buffer.text);
    return line_width(canvas, line);
}

float draw_textf(Canvas *canvas, Point at, TextStyle style, const char *format, ...) {
    LineBuffer buffer;
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(buffer.text, sizeof buffer.text, format, arguments);
    va_end(arguments);
    return draw_text(canvas, at, style, buffer.text);
}

float measure_text(Canvas *canvas, TextStyle style, const char *text) {
    LineBuffer buffer;
    return line_width(canvas, fitted_line(canvas, style, text, &buffer));
}

TextStyle shrink_to_fit(Canvas *canvas, TextStyle style, const char *text) {
    float smallest = fmaxf(style.size * 0.7f, 12);
    while (style.size - 1 >= smallest && style.max_width > 0 &&
           line_width(canvas, line_of(canvas, style, text)) > style.max_width) {
        style.size--;
    }
    return style;
}

static float figure_width(Canvas *canvas, TextStyle style, const char *figure) {
    return line_width(canvas,
                      line_start(line_of(canvas, style, SDL_isdigit(*figure) ? "0" : figure), 1));
}

float draw_figures(Canvas *canvas, Point at, TextStyle style, const char *text) {
    float used = 0;
    style.align = ALIGN_CENTER;
    for (; *text; text++) {
        float width = figure_width(canvas, style, text);
        show_line(canvas, point_add(at, used + width / 2, 0), style,
                  line_start(line_of(canvas, style, text), 1), false);
        used += width;
    }
    return used;
}

float measure_figures(Canvas *canvas, TextStyle style, const char *text) {
    float used = 0;
    for (; *text; text++) {
        used += figure_width(canvas, style, text);
    }
    return used;
}

float line_height(TextStyle style) {
    return style.size * LINE_SPACING;
}

// Takes one row off the front of `rest`. A word wider than the row is broken between characters.
static TextLine take_row(Canvas *canvas, TextLine *rest, float width) {
    size_t end = 0;
    while (end < rest->size && rest->text[end] != '\n') {
        end++;
    }
    size_t size = fitting_size(canvas, line_start(*rest, end), width);
    if (size < end) {
        size_t space = size;
        while (space > 0 && rest->text[space] != ' ') {
            space--;
        }
        size = space > 0 ? space : size;
        // Even the narrowest row takes one character.
        while (size < end && (size == 0 || (rest->text[size] & 0xc0) == 0x80)) {
            size++;
        }
    }
    TextLine row = line_start(*rest, size);
    size += size < rest->size && (rest->text[size] == ' ' || rest->text[size] == '\n');
    rest->text += size;
    rest->size -= size;
    return row;
}

float draw_paragraph(Canvas *canvas, Rect box, TextStyle style, const char *text) {
    float step = line_height(style);
    float used = 0;
    for (TextLine rest = line_of(canvas, style, text); rest.size > 0;) {
        TextLine row = take_row(canvas, &rest, box.w);
        LineBuffer buffer;
        if (rest.size > 0 && box.h > 0 && used + 2 * step > box.h + 1) {
            row = with_ellipsis(canvas, row, box.w, &buffer);
            rest.size = 0;
        }
        Point at = {box.x + box.w * aligned_share(style.align), box.y + used + step / 2};
        show_line(canvas, at, style, row, row.text == buffer.text);
        used += step;
    }
    return used;
}

float measure_paragraph(Canvas *canvas, float width, TextStyle style, const char *text) {
    int rows = 0;
    for (TextLine rest = line_of(canvas, style, text); rest.size > 0; rows++) {
        take_row(canvas, &rest, width);
    }
    return (float)rows * line_height(style);
}

Digits digits_grouped(int32_t number) {
    Digits plain;
    Digits digits = {0};
    int count = SDL_snprintf(plain.text, sizeof plain.text, "%d", number);
    for (int from = 0, to = 0; from < count; from++) {
        if (from > 0 && (count - from) % 3 == 0) {
            digits.text[to++] = ',';
        }
        digits.text[to++] = plain.text[from];
    }
    return digits;
}

const char *plural(int count) {
    return count == 1 ? "" : "s";
}
