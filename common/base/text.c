#include "common/base/text.h"

#include <assert.h>
#include <string.h>
#include <utf8proc.h>

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
    ZERO_WIDTH_SPACE = 0x200B,
    LONGEST_FOLD = 18, // what U+FDFA expands to
};

// Takes one character from the front of a non-empty range.
static int32_t take_character(const uint8_t **next, const uint8_t *end) {
    int32_t character;
    utf8proc_ssize_t size = utf8proc_iterate(*next, end - *next, &character);
    *next += size > 0 ? size : 1;
    return size > 0 ? character : REPLACEMENT_CHARACTER;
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
    const uint8_t *next = size > 0 ? bytes : out;
    const uint8_t *end = next + size;
    size_t length = 0;
    size_t trimmed_length = 0;
    while (next < end) {
        int32_t character = take_character(&next, end);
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
    utf8proc_ssize_t size = (utf8proc_ssize_t)text_clean(clean, ROOM, text, strlen(text));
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
typedef struct Folder {
    const uint8_t *next, *end;
    int32_t folded[LONGEST_FOLD];
    utf8proc_ssize_t count, taken;
} Folder;

static Folder folder_make(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    return (Folder){.next = bytes, .end = bytes + strlen(text)};
}

// Returns 0 at the end.
static int32_t folder_take(Folder *folder) {
    const utf8proc_option_t options =
        UTF8PROC_CASEFOLD | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE;
    while (folder->taken >= folder->count || folder->taken == LONGEST_FOLD) {
        if (folder->next == folder->end) {
            return 0;
        }
        int32_t character = take_character(&folder->next, folder->end);
        folder->count =
            utf8proc_decompose_char(character, folder->folded, LONGEST_FOLD, options, NULL);
        folder->taken = 0;
    }
    return folder->folded[folder->taken++];
}

int text_compare(const char *a, const char *b) {
    Folder left = folder_make(a);
    Folder right = folder_make(b);
    for (;;) {
        int32_t character = folder_take(&left);
        int32_t difference = character - folder_take(&right);
        if (difference != 0 || character == 0) {
            return difference;
        }
    }
}

bool text_equal(const char *a, const char *b) {
    return text_compare(a, b) == 0;
}

static bool starts_with(Folder text, Folder prefix) {
    for (int32_t wanted = folder_take(&prefix); wanted != 0; wanted = folder_take(&prefix)) {
        if (folder_take(&text) != wanted) {
            return false;
        }
    }
    return true;
}

bool text_contains(const char *text, const char *part) {
    Folder rest = folder_make(text);
    do {
        if (starts_with(rest, folder_make(part))) {
            return true;
        }
    } while (folder_take(&rest) != 0);
    return false;
}
