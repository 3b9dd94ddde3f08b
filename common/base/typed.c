#include "common/base/typed.h"

#include <stdint.h>
#include <utf8proc.h>

static bool is_blank(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_CF ||
           (character >= '\t' && character <= '\r');
}

bool typed_squeeze(char *out, size_t capacity, const char *text, size_t size) {
    size_t length = 0;
    for (size_t at = 0; at < size;) {
        int32_t character;
        utf8proc_ssize_t width =
            utf8proc_iterate((const uint8_t *)text + at, (utf8proc_ssize_t)(size - at), &character);
        if (width > 0 && is_blank(character)) {
            at += (size_t)width;
            continue;
        }
        if (length + 1 == capacity) {
            return false;
        }
        // A zero byte must not end the text early and hide what follows it.
        int byte = text[at] == '\0' ? '?' : text[at];
        out[length++] = (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
        at++;
    }
    out[length] = '\0';
    return true;
}
