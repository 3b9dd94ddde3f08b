// The platform header's fonts: those beside the program, and then the system's. A file is first
// read when all before it lack a character.
#include "common/os/file.h"
#include "common/platform/platform.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FONTS = 2048,
};

// The characters from `first` to `last`.
typedef struct Range {
    uint32_t first, last;
} Range;

typedef struct Font {
    FontFile file;
    bool was_read;
    Range *ranges; // in rising order
    size_t range_count;
} Font;

typedef struct Family {
    const char *regular, *bold;
    LANGID language;
} Family;

// The fonts of Windows' own interface. Chinese, Japanese and Korean draw the same characters
// differently, so the one for the user's language goes first.
static const Family FAMILIES[] = {
    {"msyh.ttc", "msyhbd.ttc", MAKELANGID(LANG_CHINESE, SUBLANG_CHINESE_SIMPLIFIED)},
    {"msjh.ttc", "msjhbd.ttc", MAKELANGID(LANG_CHINESE, SUBLANG_CHINESE_TRADITIONAL)},
    {"YuGothM.ttc", "YuGothB.ttc", MAKELANGID(LANG_JAPANESE, SUBLANG_DEFAULT)},
    {"malgun.ttf", "malgunbd.ttf", MAKELANGID(LANG_KOREAN, SUBLANG_DEFAULT)},
    {"Nirmala.ttf", "NirmalaB.ttf", 0},
    {"Nirmala.ttc", "Nirmala.ttc", 0},
    {"LeelawUI.ttf", "LeelaUIb.ttf", 0},
    {"seguisym.ttf", "seguisym.ttf", 0},
};

// The fonts of one weight, best first. They are kept until the program ends.
typedef struct FontList {
    Font *fonts[MAX_FONTS];
    int count;
    const char *folder; // whose files are being added
} FontList;

static Font *font_at(const char *path) {
    static Font fonts[MAX_FONTS];
    for (Font *font = fonts; font < fonts + MAX_FONTS; font++) {
        if (!font->file.path && !(font->file.path = strdup(path))) {
            return NULL;
        }
        if (_stricmp(font->file.path, path) == 0) {
            return font;
        }
    }
    return NULL;
}

static void add_file(void *context, const char *name) {
    FontList *list = context;
    char path[MAX_PATH_BYTES];
    if (list->count < MAX_FONTS && file_join(path, list->folder, name) == 0 && file_exists(path)) {
        list->fonts[list->count] = font_at(path);
        list->count += list->fonts[list->count] != NULL;
    }
}

static void add_families(FontList *list, bool bold) {
    add_file(list, bold ? "segoeuib.ttf" : "segoeui.ttf");
    for (int any_language = 0; any_language <= 1; any_language++) {
        for (size_t i = 0; i < COUNT_OF(FAMILIES); i++) {
            if (any_language || FAMILIES[i].language == GetUserDefaultUILanguage()) {
                add_file(list, bold ? FAMILIES[i].bold : FAMILIES[i].regular);
            }
        }
    }
}

static bool join_variable(char path[MAX_PATH_BYTES], const char *variable, const char *name) {
    const char *folder = getenv(variable);
    return folder && file_join(path, folder, name) == 0;
}

static void list_fonts(FontList *list, bool bold) {
    char folder[MAX_PATH_BYTES];
    size_t size = sizeof folder;
    list->folder = folder;
    if (uv_exepath(folder, &size) == 0) {
        *strrchr(folder, '\\') = '\0';
        add_file(list, bold ? "fonts/Inter-Bold.otf" : "fonts/Inter-Regular.otf");
    }
    if (join_variable(folder, "WINDIR", "Fonts")) {
        add_families(list, bold);
        platform_list(folder, add_file, list);
    }
    if (join_variable(folder, "LOCALAPPDATA", "Microsoft/Windows/Fonts")) {
        platform_list(folder, add_file, list);
    }
    list->folder = NULL;
}

static void read_ranges(Font *font, FT_Face face) {
    size_t capacity = 0;
    FT_UInt glyph;
    for (FT_ULong code = FT_Get_First_Char(face, &glyph); glyph;
         code = FT_Get_Next_Char(face, code, &glyph)) {
        if (font->range_count > 0 && font->ranges[font->range_count - 1].last + 1 == code) {
            font->ranges[font->range_count - 1].last++;
            continue;
        }
        if (font->range_count == capacity) {
            capacity = 2 * capacity + 64;
            Range *grown = realloc(font->ranges, capacity * sizeof *grown);
            if (!grown) {
                return;
            }
            font->ranges = grown;
        }
        font->ranges[font->range_count++] = (Range){code, code};
    }
}

// What is no font, or only a bitmap font, has no characters.
static void read_font(Font *font) {
    static FT_Library library;
    FT_Face face;
    font->was_read = true;
    if ((library || FT_Init_FreeType(&library) == 0) &&
        FT_New_Face(library, font->file.path, 0, &face) == 0) {
        if (FT_IS_SCALABLE(face) && FT_Select_Charmap(face, FT_ENCODING_UNICODE) == 0) {
            read_ranges(font, face);
        }
        FT_Done_Face(face);
    }
}

static int compare_with_range(const void *key, const void *element) {
    uint32_t character = *(const uint32_t *)key;
    const Range *range = element;
    return (character > range->last) - (character < range->first);
}

static const FontFile *first_with(const FontList *list, uint32_t character) {
    for (int i = 0; i < list->count; i++) {
        Font *font = list->fonts[i];
        if (!font->was_read) {
            read_font(font);
        }
        if (font->ranges && bsearch(&character, font->ranges, font->range_count, sizeof(Range),
                                    compare_with_range)) {
            return &font->file;
        }
    }
    return NULL;
}

const FontFile *platform_find_font(int32_t character, bool bold) {
    static FontList lists[2];
    FontList *list = &lists[bold];
    if (list->count == 0) {
        list_fonts(list, bold);
    }
    const FontFile *file = first_with(list, (uint32_t)character);
    return file ? file : first_with(list, 'a');
}

uint32_t platform_script_of(int32_t character) {
    (void)character;
    return 0;
}
