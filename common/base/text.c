#include "common/base/text.h"

#include <assert.h>
#include <string.h>
#include <utf8proc.h>

enum {
    ZERO_WIDTH_SPACE = 0x200B,
    LONGEST_FOLD = 18, // what U+FDFA expands to
};

int32_t text_next(const void *bytes, size_t size, size_t *at) {
    assert(*at < size);
    int32_t character;
    utf8proc_ssize_t width =
        utf8proc_iterate((const uint8_t *)bytes + *at, (utf8proc_ssize_t)(size - *at), &character);
    *at += width > 0 ? (size_t)width : 1;
    return width > 0 ? character : REPLACEMENT_CHARACTER;
}

static bool steers_direction(int32_t c) {
    return c == 0x061C || c == 0x200E || c == 0x200F || (c >= 0x202A && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069);
}

bool text_forbids(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP || steers_direction(character);
}

static bool is_space(int32_t character) {
    return utf8proc_category(character) == UTF8PROC_CATEGORY_ZS || character == ZERO_WIDTH_SPACE;
}

size_t text_clean(char *out, size_t capacity, const void *bytes, size_t size) {
    assert(capacity > 0);
    size_t length = 0;
    size_t trimmed_length = 0;
    for (size_t at = 0; at < size;) {
        int32_t character = text_next(bytes, size, &at);
        // Skipping what is invisible at the start means that text is either empty or shows.
        bool invisible = is_space(character) || utf8proc_get_property(character)->ignorable;
        if (text_forbids(character) || (length == 0 && invisible)) {
            continue;
        }
        uint8_t encoded[4];
        size_t encoded_size = (size_t)utf8proc_encode_char(character, encoded);
        if (length + encoded_size >= capacity) {
            break;
        }
        memcpy(out + length, encoded, encoded_size);
        length += encoded_size;
        if (!is_space(character)) {
            trimmed_length = length;
        }
    }
    out[trimmed_length] = '\0';
    return trimmed_length;
}

size_t text_copy(char *out, size_t capacity, const char *text) {
    return text_clean(out, capacity, text, text ? strlen(text) : 0);
}

static bool is_blank(int32_t character) {
    return is_space(character) || utf8proc_category(character) == UTF8PROC_CATEGORY_CF ||
           (character >= '\t' && character <= '\r');
}

bool text_squeeze(char *out, size_t capacity, const char *text, size_t size) {
    assert(capacity > 0);
    size_t length = 0;
    for (size_t at = 0; at < size;) {
        size_t start = at;
        if (is_blank(text_next(text, size, &at))) {
            continue;
        }
        if (length + (at - start) >= capacity) {
            return false;
        }
        for (size_t i = start; i < at; i++) {
            // A zero byte must not end the text early and hide what follows it.
            int byte = text[i] == '\0' ? '?' : text[i];
            out[length++] = (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
        }
    }
    out[length] = '\0';
    return true;
}

size_t text_normalize(char *out, size_t capacity, const char *text) {
    assert(capacity <= MAX_NORMALIZED_SIZE);
    enum {
        // Text that composing shrinks to fit is at most three times as long. With more room than
        // that, whatever gets cut is still too long afterwards.
        ROOM = 4 * MAX_NORMALIZED_SIZE
    };
    const utf8proc_option_t options = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    char clean[ROOM];
    int32_t buffer[ROOM]; // characters, and then their UTF-8
    utf8proc_ssize_t size = (utf8proc_ssize_t)text_copy(clean, ROOM, text);
    utf8proc_ssize_t count = utf8proc_decompose((uint8_t *)clean, size, buffer, ROOM, options);
    size = count >= 0 && count < ROOM ? utf8proc_reencode(buffer, count, options) : -1;
    memset(out, 0, capacity);
    if (size < 0 || (size_t)size >= capacity) {
        return 0;
    }
    memcpy(out, buffer, (size_t)size);
    return (size_t)size;
}

bool text_is_utf8(const char *text) {
    return utf8proc_decompose((const uint8_t *)text, 0, NULL, 0, UTF8PROC_NULLTERM) >= 0;
}

// Walks text in the form that is compared. One character may fold to several, as ß does to ss.
typedef struct CaseFolder {
    const char *text;
    size_t size, at;
    int32_t folded[LONGEST_FOLD];
    utf8proc_ssize_t count, taken;
} CaseFolder;

static CaseFolder case_folder_make(const char *text) {
    return (CaseFolder){.text = text, .size = strlen(text)};
}

// Returns 0 at the end.
static int32_t case_folder_take(CaseFolder *folder) {
    const utf8proc_option_t options =
        UTF8PROC_CASEFOLD | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE;
    while (folder->taken >= folder->count || folder->taken == LONGEST_FOLD) {
        if (folder->at == folder->size) {
            return 0;
        }
        int32_t character = text_next(folder->text, folder->size, &folder->at);
        folder->count =
            utf8proc_decompose_char(character, folder->folded, LONGEST_FOLD, options, NULL);
        folder->taken = 0;
    }
    return folder->folded[folder->taken++];
}

int text_compare(const char *a, const char *b) {
    CaseFolder left = case_folder_make(a);
    CaseFolder right = case_folder_make(b);
    for (;;) {
        int32_t character = case_folder_take(&left);
        int32_t difference = character - case_folder_take(&right);
        if (difference != 0 || character == 0) {
            return difference;
        }
    }
}

bool text_equal(const char *a, const char *b) {
    return text_compare(a, b) == 0;
}

static bool starts_with(CaseFolder text, CaseFolder prefix) {
    for (int32_t wanted = case_folder_take(&prefix); wanted != 0;
         wanted = case_folder_take(&prefix)) {
        if (case_folder_take(&text) != wanted) {
            return false;
        }
    }
    return true;
}

bool text_contains(const char *text, const char *part) {
    CaseFolder rest = case_folder_make(text);
    do {
        if (starts_with(rest, case_folder_make(part))) {
            return true;
        }
    } while (case_folder_take(&rest) != 0);
    return false;
}
