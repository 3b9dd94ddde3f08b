#include "client/gfx/fonts.h"

#include "client/gfx/bidi.h"
#include "client/gfx/text.h"
#include "common/platform/platform.h"

#include <SDL_ttf.h>
#include <utf8proc.h>

enum {
    OPEN_FONTS = 48,
    WIDEST_LINE = 8192, // in pixels; wider textures are not available everywhere
};

typedef struct OpenFont {
    const FontFile *file;
    int pixels;
    uint64_t used;
    TTF_Font *font;
} OpenFont;

struct Fonts {
    OpenFont open[OPEN_FONTS];
    uint64_t clock;
};

// Cuts a line into runs, from left to right. A run is in one font and one script.
typedef struct TextRuns {
    uint32_t characters[MAX_DRAWN_TEXT];
    int count, next;
    // The present run:
    TTF_Font *font; // NULL if its file cannot be read
    char text[4 * MAX_DRAWN_TEXT + 1];
} TextRuns;

static TTF_Font *open_font(Fonts *fonts, const FontFile *file, int pixels) {
    OpenFont *oldest = fonts->open;
    for (OpenFont *open = fonts->open; open < fonts->open + OPEN_FONTS; open++) {
        if (open->file == file && open->pixels == pixels) {
            open->used = ++fonts->clock;
            return open->font;
        }
        if (open->used < oldest->used) {
            oldest = open;
        }
    }
    TTF_CloseFont(oldest->font);
    TTF_Font *font = file ? TTF_OpenFontIndex(file->path, pixels, file->index) : NULL;
    if (font) {
        TTF_SetFontHinting(font, TTF_HINTING_LIGHT_SUBPIXEL);
    }
    *oldest = (OpenFont){file, pixels, ++fonts->clock, font};
    return font;
}

Fonts *fonts_create(void) {
    Fonts *fonts = SDL_calloc(1, sizeof *fonts);
    if (!fonts || TTF_Init() != 0) {
        SDL_free(fonts);
        return NULL;
    }
    if (!open_font(fonts, platform_find_font('a', false), 16) ||
        !open_font(fonts, platform_find_font('a', true), 16)) {
        fonts_destroy(fonts);
        SDL_SetError("no font was found; install one, such as Inter or DejaVu Sans");
        return NULL;
    }
    return fonts;
}

void fonts_destroy(Fonts *fonts) {
    for (int i = 0; i < OPEN_FONTS; i++) {
        TTF_CloseFont(fonts->open[i].font);
    }
    TTF_Quit();
    SDL_free(fonts);
}

static void start_runs(TextRuns *runs, TextLine line) {
    runs->count = bidi_visual_order(line.text, line.size, runs->characters);
    runs->next = 0;
}

// An accent or a joiner stays in the run of the letter before it, if that font has it.
static bool attaches(TTF_Font *font, int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return (category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_CF) && font &&
           TTF_GlyphIsProvided32(font, character);
}

// Moves on to the next run, with its font made ready for it. False at the end of the line.
static bool next_run(Fonts *fonts, TextLine line, TextRuns *runs) {
    if (runs->next == runs->count) {
        return false;
    }
    int32_t first = (int32_t)runs->characters[runs->next];
    const FontFile *file = platform_find_font(first, line.bold);
    uint32_t script = platform_script_of(first);
    runs->font = open_font(fonts, file, line.pixels);
    char *end = runs->text;
    for (; runs->next < runs->count; runs->next++) {
        int32_t character = (int32_t)runs->characters[runs->next];
        bool alike = platform_find_font(character, line.bold) == file &&
                     platform_script_of(character) == script;
        if (!alike && !attaches(runs->font, character)) {
            break;
        }
        end += utf8proc_encode_char(character, (uint8_t *)end);
    }
    *end = '\0';
    if (runs->font) {
        // This fails, harmlessly, where SDL_ttf has no HarfBuzz.
        char name[] = {(char)(script >> 24), (char)(script >> 16), (char)(script >> 8),
                       (char)script, 0};
        TTF_SetFontScriptName(runs->font, name);
    }
    return true;
}

static int run_width(const TextRuns *runs) {
    int width = 0;
    return runs->font && TTF_SizeUTF8(runs->font, runs->text, &width, NULL) == 0 ? width : 0;
}

int fonts_measure(Fonts *fonts, TextLine line) {
    TextRuns runs;
    start_runs(&runs, line);
    int width = 0;
    while (next_run(fonts, line, &runs)) {
        width += run_width(&runs);
    }
    return width;
}

SDL_Surface *fonts_render(Fonts *fonts, TextLine line) {
    int width = fonts_measure(fonts, line);
    if (width == 0) {
        return NULL;
    }
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(
        0, SDL_min(width, WIDEST_LINE), line_rows(line), 32, SDL_PIXELFORMAT_ARGB8888);
    if (!surface) {
        return NULL;
    }
    SDL_FillRect(surface, NULL, 0x00ffffff);
    TextRuns runs;
    start_runs(&runs, line);
    for (int x = 0; x < surface->w && next_run(fonts, line, &runs); x += run_width(&runs)) {
        SDL_Color white = {255, 255, 255, 255};
        SDL_Surface *piece = runs.font ? TTF_RenderUTF8_Blended(runs.font, runs.text, white) : NULL;
        if (piece) {
            SDL_Rect place = {x, line_ascent(line) - TTF_FontAscent(runs.font), 0, 0};
            SDL_SetSurfaceBlendMode(piece, SDL_BLENDMODE_NONE);
            SDL_BlitSurface(piece, NULL, surface, &place);
            SDL_FreeSurface(piece);
        }
    }
    return surface;
}
