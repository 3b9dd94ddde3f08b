// The platform header's fonts, from fontconfig and HarfBuzz.
#include "common/base/macros.h"
#include "common/platform/platform.h"

#include <fontconfig/fontconfig.h>
#include <hb.h>
#include <stdlib.h>

#define FAMILIES "Inter,sans-serif"

// The system's fonts of one weight, best first. They are kept until the program ends.
typedef struct FontList {
    FcFontSet *faces;
    FontFile *files; // one for each face
} FontList;

static FontList lists[2]; // regular and bold

// Fontconfig links its data by offsets, so a leak checker takes whatever it still holds for lost.
static void release_fonts(void) {
    for (FontList *list = lists; list < lists + COUNT_OF(lists); list++) {
        if (list->faces) {
            FcFontSetDestroy(list->faces);
        }
        free(list->files);
    }
    FcFini();
}

static FcFontSet *sort_faces(const char *name) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    if (!pattern) {
        return NULL;
    }
    FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcFontSet *faces = FcFontSort(NULL, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return faces;
}

static FontList list_fonts(bool bold) {
    FontList list = {sort_faces(bold ? FAMILIES ":bold" : FAMILIES ":regular"), NULL};
    int count = list.faces ? list.faces->nfont : 0;
    list.files = count > 0 ? calloc(count, sizeof *list.files) : NULL;
    for (int i = 0; list.files && i < count; i++) {
        FcChar8 *path = NULL;
        FcPatternGetString(list.faces->fonts[i], FC_FILE, 0, &path);
        FcPatternGetInteger(list.faces->fonts[i], FC_INDEX, 0, &list.files[i].index);
        list.files[i].path = path ? (const char *)path : "";
    }
    return list;
}

static bool face_has(const FcPattern *face, int32_t character) {
    FcCharSet *characters;
    FcBool outline;
    // A bitmap font comes in its own size, whatever is asked for.
    return FcPatternGetBool(face, FC_OUTLINE, 0, &outline) == FcResultMatch && outline &&
           FcPatternGetCharSet(face, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, character);
}

const FontFile *platform_find_font(int32_t character, bool bold) {
    static bool started;
    if (!started) {
        started = true;
        atexit(release_fonts);
    }
    FontList *list = &lists[bold];
    if (!list->faces) {
        *list = list_fonts(bold);
    }
    for (int i = 0; list->files && i < list->faces->nfont; i++) {
        if (face_has(list->faces->fonts[i], character)) {
            return &list->files[i];
        }
    }
    return list->files;
}

uint32_t platform_script_of(int32_t character) {
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    bool is_shared = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
    bool is_ltr = hb_script_get_horizontal_direction(script) == HB_DIRECTION_LTR;
    return is_ltr && !is_shared ? script : HB_SCRIPT_LATIN;
}
