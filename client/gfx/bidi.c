#include "client/gfx/bidi.h"

#include "client/gfx/text.h"
#include "common/base/text.h"

#include <assert.h>
#include <fribidi.h>

// The game's own sentences run left to right, even those that start with a Hebrew name.
static FriBidiParType line_direction(const FriBidiCharType *types, int count) {
    for (int i = 0; i < count; i++) {
        if (types[i] == FRIBIDI_TYPE_LTR) {
            return FRIBIDI_PAR_LTR;
        }
    }
    return FRIBIDI_PAR_ON;
}

// fribidi_log2vis, but for one thing: it puts each vowel mark after its letter, as a terminal
// wants, and fonts draw a right-to-left mark over the letter that follows.
static bool reorder(FriBidiChar *text, int count) {
    FriBidiCharType types[MAX_DRAWN_TEXT];
    FriBidiBracketType brackets[MAX_DRAWN_TEXT];
    FriBidiLevel levels[MAX_DRAWN_TEXT];
    FriBidiArabicProp joins[MAX_DRAWN_TEXT];
    fribidi_get_bidi_types(text, count, types);
    fribidi_get_bracket_types(text, count, types, brackets);
    FriBidiParType direction = line_direction(types, count);
    if (!fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels)) {
        return false;
    }
    fribidi_get_joining_types(text, count, joins);
    fribidi_join_arabic(types, count, levels, joins);
    fribidi_shape(FRIBIDI_FLAG_SHAPE_MIRRORING | FRIBIDI_FLAGS_ARABIC, levels, count, joins, text);
    return fribidi_reorder_line(0, types, count, 0, direction, levels, text, NULL) != 0;
}

int bidi_visual_order(const char *text, size_t size, uint32_t *shown) {
    assert(size <= MAX_DRAWN_TEXT);
    int count = 0;
    for (size_t at = 0; at < size; count++) {
        shown[count] = text_next(text, size, &at);
    }
    if (count == 0 || !reorder(shown, count)) {
        return 0;
    }
    // A ligature leaves a filler in place of one of its letters.
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (shown[i] != FRIBIDI_CHAR_FILL) {
            shown[kept++] = shown[i];
        }
    }
    return kept;
}
