// Untrusted text: names, chat, pasted addresses and the titles in level files. Nothing here
// allocates or depends on the locale.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_NORMALIZED_SIZE = 512,
    REPLACEMENT_CHARACTER = 0xFFFD,
};

// Decodes the UTF-8 character at `*at`, which is below `size`, and moves `*at` past it. A bad byte
// gives REPLACEMENT_CHARACTER and moves by one.
int32_t text_next(const void *bytes, size_t size, size_t *at);

// Writes `bytes` to `out` as terminated UTF-8 that is safe to show and to log, and returns its
// length. Bad bytes become U+FFFD, control and direction-override characters are removed, the ends
// are trimmed, and what does not fit in `capacity` (at least 1) is cut between characters.
// `out` must not overlap `bytes`.
size_t text_clean(char *out, size_t capacity, const void *bytes, size_t size);
// text_clean for terminated text. NULL counts as empty.
size_t text_copy(char *out, size_t capacity, const char *text);

// For keys and addresses as people paste them. Copies `size` bytes to `out`, terminated, with A to
// Z in lower case, and without white space or invisible characters. False if that does not fit.
bool text_squeeze(char *out, size_t capacity, const char *text, size_t size);

// As text_clean, and then in Unicode's composed form (NFC), so that all ways to type the same
// letters give the same bytes. The rest of `out` is zeros, and so is all of it if the text does not
// fit. `capacity` is at most MAX_NORMALIZED_SIZE.
size_t text_normalize(char *out, size_t capacity, const char *text);

bool text_is_utf8(const char *text);
// Whether text_clean removes this character, which could break a line or reverse other text.
bool text_forbids(int32_t character);

// These ignore letter case in any script, invisible characters, and whether an accent is composed.
int text_compare(const char *a, const char *b);
bool text_equal(const char *a, const char *b);
bool text_contains(const char *text, const char *part);
