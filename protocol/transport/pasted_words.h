// Splits pasted text into the words that could be an address, undoing what chat programs, mail and
// keyboards do to one.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    MAX_PASTED_SIZE = 2048,
    SHORTEST_KEY_PART = 16, // fewer characters after a # are a hashtag
};

typedef struct PastedWords {
    char text[3 * MAX_PASTED_SIZE]; // in lower case; a letter outside ASCII is the byte 0x80
    size_t at;
    char word[3 * MAX_PASTED_SIZE];
} PastedWords;

// False if the text has MAX_PASTED_SIZE bytes or more.
bool pasted_words_start(PastedWords *words, const char *text);
// The next word without the punctuation around it, or NULL. The caller may change it, and it lasts
// until the next call.
char *pasted_words_next(PastedWords *words);
// Whether the word has a # with a good part of a key after it.
bool word_has_key(const char *word);
