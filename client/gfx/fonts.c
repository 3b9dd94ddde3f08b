#include "client/gfx/fonts.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <utf8proc.h>

#include "client/gfx/text.h"

#define FAMILIES "Inter,sans-serif"

enum {
    OPEN_FONTS = 48,
    WIDEST_LINE = 8192, // in pixels; wider textures are not available everywhere
};

typedef struct OpenFont {
    const FcPattern *face;
    int pixels;
    uint64_t used;
    TTF_Font *font;
} OpenFont;

struct Fonts {
    FcConfig *config;
    FcFontSet *faces[2]; // regular and bold, each in order of preference
    OpenFont open[OPEN_FONTS];
    uint64_t clock;
};

// Scripts whose letters join or change places come out right only if SDL_ttf is told their name.
typedef struct Script {
    int32_t first, last;
    const char *tag;
    bool right_to_left;
} Script;

static const Script SIMPLE_SCRIPT = {0, 0, "Latn", false};
static const Script SCRIPTS[] = {
    {0x0590, 0x05ff, "Hebr", true},  {0x0600, 0x065f, "Arab", true},
    {0x066a, 0x06ef, "Arab", true},  {0x06fa, 0x06ff, "Arab", true},
    {0x0700, 0x074f, "Syrc", true},  {0x0750, 0x077f, "Arab", true},
    {0x0780, 0x07bf, "Thaa", true},  {0x07c0, 0x07ff, "Nkoo", true},
    {0x0900, 0x097f, "Deva", false}, {0x0980, 0x09ff, "Beng", false},
    {0x0a00, 0x0a7f, "Guru", false}, {0x0a80, 0x0aff, "Gujr", false},
    {0x0b00, 0x0b7f, "Orya", false}, {0x0b80, 0x0bff, "Taml", false},
    {0x0c00, 0x0c7f, "Telu", false}, {0x0c80, 0x0cff, "Knda", false},
    {0x0d00, 0x0d7f, "Mlym", false}, {0x0d80, 0x0dff, "Sinh", false},
    {0x0e00, 0x0e7f, "Thai", false}, {0x0e80, 0x0eff, "Laoo", false},
    {0x0f00, 0x0fff, "Tibt", false}, {0x1000, 0x109f, "Mymr", false},
    {0x1780, 0x17ff, "Khmr", false},
};

// A stretch of a line in one font and one script.
typedef struct Run {
    TTF_Font *font; // NULL if its file cannot be read
    char text[MAX_DRAWN_TEXT + 1];
    size_t size;
} Run;

static FcFontSet *sort_faces(FcConfig *config, const char *name) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    if (!pattern) {
        return NULL;
    }
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcFontSet *faces = FcFontSort(config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return faces;
}

static bool face_has(const FcPattern *face, int32_t character) {
    FcCharSet *characters;
    FcBool outline;
    // A bitmap font comes in its own size, whatever is asked for.
    return FcPatternGetBool(face, FC_OUTLINE, 0, &outline) == FcResultMatch && outline &&
           FcPatternGetCharSet(face, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, character);
}

static const FcPattern *face_for(const FcFontSet *faces, int32_t character) {
    for (int i = 0; i < faces->nfont; i++) {
        if (face_has(faces->fonts[i], character)) {
            return faces->fonts[i];
        }
    }
    return faces->fonts[0];
}

static TTF_Font *open_font(Fonts *fonts, const FcPattern *face, int pixels) {
    OpenFont *oldest = fonts->open;
    for (OpenFont *open = fonts->open; open < fonts->open + OPEN_FONTS; open++) {
        if (open->face == face && open->pixels == pixels) {
            open->used = ++fonts->clock;
            return open->font;
        }
        if (open->used < oldest->used) {
            oldest = open;
        }
    }
    TTF_CloseFont(oldest->font);
    *oldest = (OpenFont){face, pixels, ++fonts->clock, NULL};
    FcChar8 *path;
    int index = 0;
    FcPatternGetInteger(face, FC_INDEX, 0, &index);
    if (FcPatternGetString(face, FC_FILE, 0, &path) == FcResultMatch) {
        oldest->font = TTF_OpenFontIndex((const char *)path, pixels, index);
    }
    if (oldest->font) {
        TTF_SetFontHinting(oldest->font, TTF_HINTING_LIGHT_SUBPIXEL);
    }
    return oldest->font;
}

static bool can_set_text(Fonts *fonts, const FcFontSet *faces) {
    return faces && faces->nfont > 0 && open_font(fonts, face_for(faces, 'a'), 16);
}

Fonts *fonts_create(void) {
    Fonts *fonts = SDL_calloc(1, sizeof *fonts);
    if (!fonts || TTF_Init() != 0) {
        SDL_free(fonts);
        return NULL;
    }
    fonts->config = FcInitLoadConfigAndFonts();
    fonts->faces[0] = sort_faces(fonts->config, FAMILIES ":regular");
    fonts->faces[1] = sort_faces(fonts->config, FAMILIES ":bold");
    if (!can_set_text(fonts, fonts->faces[0]) || !can_set_text(fonts, fonts->faces[1])) {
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
    for (size_t i = 0; i < COUNT_OF(fonts->faces); i++) {
        if (fonts->faces[i]) {
            FcFontSetDestroy(fonts->faces[i]);
        }
    }
    FcConfigDestroy(fonts->config);
    TTF_Quit();
    SDL_free(fonts);
}

static const Script *script_of(int32_t character) {
    for (size_t i = 0; i < COUNT_OF(SCRIPTS) && character >= SCRIPTS[i].first; i++) {
        if (character <= SCRIPTS[i].last) {
            return &SCRIPTS[i];
        }
    }
    return &SIMPLE_SCRIPT;
}

// Reads the character at `*at` and moves past it.
static int32_t next_character(TextLine line, size_t *at) {
    int32_t character;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)line.text + *at,
                                             (utf8proc_ssize_t)(line.size - *at), &character);
    *at += size > 0 ? (size_t)size : 1;
    return size > 0 ? character : 0xfffd;
}

// Where the run that starts with `first` ends. Spaces and punctuation stay in a run only between
// its letters, so that right-to-left words keep their order and what follows them keeps its place.
static size_t run_end(const FcFontSet *faces, TextLine line, size_t at, int32_t first) {
    const FcPattern *face = face_for(faces, first);
    size_t end = at;
    while (at < line.size) {
        int32_t character = next_character(line, &at);
        const utf8proc_property_t *property = utf8proc_get_property(character);
        bool joins = property->category == UTF8PROC_CATEGORY_MN ||
                     property->category == UTF8PROC_CATEGORY_CF;
        bool neutral = character < 0x80 && !SDL_isalnum(character);
        if (script_of(character) == script_of(first) && face_for(faces, character) == face) {
            end = at;
        } else if (!face_has(face, character) || !(joins || neutral)) {
            break;
        }
    }
    return end;
}

// Takes the next run off the front of `line`, with its font made ready for it.
static bool take_run(Fonts *fonts, TextLine *line, Run *run) {
    if (line->size == 0) {
        return false;
    }
    const FcFontSet *faces = fonts->faces[line->bold];
    size_t second = 0;
    int32_t first = next_character(*line, &second);
    run->size = run_end(faces, *line, second, first);
    SDL_memcpy(run->text, line->text, run->size);
    run->text[run->size] = '\0';
    line->text += run->size;
    line->size -= run->size;

    run->font = open_font(fonts, face_for(faces, first), line->pixels);
    if (run->font) {
        const Script *script = script_of(first);
        TTF_SetFontScriptName(run->font, script->tag);
        TTF_SetFontDirection(run->font,
                             script->right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    }
    return true;
}

static int run_width(const Run *run) {
    int width = 0;
    return run->font && TTF_SizeUTF8(run->font, run->text, &width, NULL) == 0 ? width : 0;
}

int fonts_measure(Fonts *fonts, TextLine line) {
    int width = 0;
    for (Run run; take_run(fonts, &line, &run);) {
        width += run_width(&run);
    }
    return width;
}

int line_ascent(TextLine line) {
    return line.pixels * 5 / 4;
}

static int line_rows(TextLine line) {
    return line.pixels * 7 / 4;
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
    int x = 0;
    for (Run run; x < surface->w && take_run(fonts, &line, &run); x += run_width(&run)) {
        SDL_Color white = {255, 255, 255, 255};
        SDL_Surface *piece = run.font ? TTF_RenderUTF8_Blended(run.font, run.text, white) : NULL;
        if (piece) {
            SDL_Rect place = {x, line_ascent(line) - TTF_FontAscent(run.font), 0, 0};
            SDL_SetSurfaceBlendMode(piece, SDL_BLENDMODE_NONE);
            SDL_BlitSurface(piece, NULL, surface, &place);
            SDL_FreeSurface(piece);
        }
    }
    return surface;
}
