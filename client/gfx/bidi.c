#include "client/gfx/bidi.h"

#include "client/gfx/text.h"
#include "common/base/text.h"

#include <assert.h>
#include <fribidi.h>

int bidi_visual_order(const char *text, size_t size, uint32_t *shown) {
    assert(size <= MAX_DRAWN_TEXT);
    FriBidiChar typed[MAX_DRAWN_TEXT];
    FriBidiParType direction = FRIBIDI_PAR_ON;
    int count = 0;
    for (size_t at = 0; at < size; count++) {
        typed[count] = text_next(text, size, &at);
        // The game's own sentences run left to right, even those that start with a Hebrew name.
        if (fribidi_get_bidi_type(typed[count]) == FRIBIDI_TYPE_LTR) {
            direction = FRIBIDI_PAR_LTR;
        }
    }
    if (count == 0 || !fribidi_log2vis(typed, count, &direction, shown, NULL, NULL, NULL)) {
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
