#include "protocol/transport/pasted_words.h"

#include "common/base/macros.h"
#include "common/base/text.h"
#include "protocol/transport/invite.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define FOREIGN "\x80"
#define GAPS " \n"
#define SEPARATORS GAPS "\"'`<>(){},;&*|~"

enum {
    HYPHEN = 0x2010,
    IDEOGRAPHIC_FULL_STOP = 0x3002,
};

static bool is_one_of(char character, const char *set) {
    return character != '\0' && strchr(set, character) != NULL;
}

static char fold_character(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    if (character == '\n' || character == '\r') {
        return '\n';
    }
    if (category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZS) {
        return ' ';
    }
    if (character == HYPHEN || character == IDEOGRAPHIC_FULL_STOP) {
        return character == HYPHEN ? '-' : '.';
    }
    if (character < 0x80) {
        return (char)character;
    }
    bool letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
    return letter || character == REPLACEMENT_CHARACTER ? FOREIGN[0] : ',';
}

// A link inside another link has its punctuation written as %2F and so on.
static int32_t unescape(const char *text, size_t *at) {
    if (strspn(text + *at, DIGITS "abcdefABCDEF") >= 2) {
        long code = strtol((char[]){text[*at], text[*at + 1], '\0'}, NULL, 16);
        if (is_one_of((char)code, ":/#[]")) {
            *at += 2;
            return (int32_t)code;
        }
    }
    return '%';
}

// Adds up to three bytes.
static char *append_folded(char *out, int32_t character) {
    int32_t parts[3];
    int state = 0;
    utf8proc_ssize_t count = utf8proc_decompose_char(
        character, parts, COUNT_OF(parts),
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE, &state);
    if (count < 0 || count > (utf8proc_ssize_t)COUNT_OF(parts)) {
        *out++ = ',';
    } else if (count > 0 && utf8proc_charwidth(character) == 2 &&
               fold_character(parts[0]) == FOREIGN[0]) {
        // Chinese and Japanese put no spaces around a word, so each letter counts as one.
        *out++ = ',';
        *out++ = FOREIGN[0];
        *out++ = ',';
    } else {
        for (utf8proc_ssize_t i = 0; i < count; i++) {
            *out++ = fold_character(parts[i]);
        }
    }
    return out;
}

// A query either tracks the click, and goes, or holds the real link of a redirect, and stays.
static void remove_queries(char *text) {
    for (char *query = strchr(text, '?'); query != NULL; query = strchr(query + 1, '?')) {
        if (query[1 + strspn(query + 1, LETTERS DIGITS "_")] != '=') {
            continue;
        }
        char *end = query + strcspn(query, GAPS "#\"<>)|");
        char *inner = strstr(query, "://");
        if (inner != NULL && inner < end) {
            for (char *at = inner - 1; at >= text && !is_one_of(*at, GAPS); at--) {
                *at = at > query && strspn(at, LETTERS) == (size_t)(inner - at) ? *at : ',';
            }
        } else {
            memmove(query, end, strlen(end) + 1);
        }
        if (*query == '\0') {
            return;
        }
    }
}

bool pasted_words_start(PastedWords *words, const char *text) {
    size_t size = strlen(text);
    if (size >= MAX_PASTED_SIZE) {
        return false;
    }
    char *out = words->text;
    for (size_t at = 0; at < size;) {
        int32_t character = text_next(text, size, &at);
        if (character != '\\') { // Markdown's escape
            out = append_folded(out, character == '%' ? unescape(text, &at) : character);
        }
    }
    *out = '\0';
    remove_queries(words->text);
    words->at = 0;
    return true;
}

bool word_has_key(const char *word) {
    const char *mark = word + strcspn(word, SEPARATORS "#");
    return *mark == '#' && strspn(mark + 1, LETTERS DIGITS) >= SHORTEST_KEY_PART;
}

static bool is_port(const char *text) {
    size_t digits = strspn(text, DIGITS);
    return digits > 0 && !is_one_of(text[digits], LETTERS ":") &&
           !(text[digits] == '.' && is_one_of(text[digits + 1], DIGITS));
}

// White space ends a word, unless the word is an unfinished address and `next` is more of it.
static bool continues(const char *word, const char *next, bool new_line) {
    const char *scheme = strstr(word, "://");
    const char *server = scheme != NULL ? scheme + strlen("://") : word;
    const char *room = strchr(server, '/');
    const char *key = strchr(server, '#');
    const char *next_scheme = strstr(next, "://");
    if (next_scheme != NULL && next_scheme < next + strcspn(next, SEPARATORS)) {
        return false;
    }
    if (key != NULL) {
        bool is_address = scheme != NULL || strcspn(server, ".:/") < (size_t)(key - server);
        return is_address && strlen(key + 1) < KEY_TEXT_SIZE - 1 &&
               strspn(key + 1, LETTERS DIGITS) == strlen(key + 1) &&
               is_one_of(*next, LETTERS DIGITS);
    }
    size_t letters = strspn(next, LETTERS DIGITS);
    if (word_has_key(next) &&
        ((scheme != NULL && new_line) || *next == '#' || (room != NULL && next[letters] == '#'))) {
        return true;
    }
    if (room != NULL) {
        return room[1] != '\0' && letters > 0 && !is_one_of(next[letters], ":") &&
               strlen(room + 1) + letters == ROOM_CODE_LENGTH;
    }
    size_t length = strlen(server);
    if (length > 1 && server[length - 1] == '.' && strspn(server, DIGITS ".") == length) {
        int dots = 0;
        for (const char *at = server; *at != '\0'; at++) {
            dots += *at == '.';
        }
        return dots <= 3 && is_one_of(*next, DIGITS); // a phone puts a space after each dot
    }
    if (*next == ':') {
        return is_port(next + 1 + strspn(next + 1, GAPS));
    }
    return length > 0 && strchr(server, ':') == server + length - 1 && is_port(next);
}

static void read_word(PastedWords *words) {
    const char *at = words->text + words->at;
    size_t length = 0;
    for (;;) {
        size_t size = strcspn(at, SEPARATORS);
        memcpy(words->word + length, at, size);
        length += size;
        words->word[length] = '\0';
        at += size;
        size_t gap = strspn(at, GAPS);
        bool new_line = memchr(at, '\n', gap) != NULL;
        if (new_line) {
            gap = strspn(at, GAPS ">"); // mail quotes each line
        }
        if (gap == 0 || !continues(words->word, at + gap, new_line)) {
            break;
        }
        at += gap;
    }
    words->at = (size_t)(at - words->text);
}

// Skips punctuation, and a label such as "ip:".
static char *trim_start(char *word) {
    char *scheme = strstr(word, "://");
    if (scheme != NULL) {
        while (scheme > word && is_one_of(scheme[-1], LETTERS)) {
            scheme--;
        }
        return scheme;
    }
    word += strcspn(word, LETTERS DIGITS FOREIGN "[:/#");
    char *colon = word + strspn(word, LETTERS FOREIGN);
    if (*colon == ':' && colon[1 + strcspn(colon + 1, ".:/#")] == '.') {
        return colon + 1 + strspn(colon + 1, "_");
    }
    return word;
}

// A colon that ends the whole text stays, since a port was meant to follow it.
static void trim_end(char *word, bool ends_text) {
    for (size_t length = strlen(word); length > 0; word[--length] = '\0') {
        char last = word[length - 1];
        bool closes = last == ']' && strchr(word, '[') != NULL && strchr(word, ']')[1] == '\0';
        bool colon = last == ':' && (ends_text || (length > 1 && word[length - 2] == ':'));
        if (closes || colon || is_one_of(last, LETTERS DIGITS FOREIGN "#")) {
            return;
        }
    }
}

// Square brackets belong to an address only around IPv6, which has two colons or more.
static char *trim_brackets(char *word) {
    while (word[0] == '[') {
        size_t inside = strcspn(word + 1, "[]");
        size_t colon = strcspn(word + 1, ":");
        bool ipv6 = colon < inside && memchr(word + colon + 2, ':', inside - colon - 1) != NULL;
        if (ipv6 || (word[1 + inside] == ']' && word[2 + inside] == ':')) {
            break;
        }
        word++;
    }
    return word;
}

char *pasted_words_next(PastedWords *words) {
    for (;;) {
        words->at += strspn(words->text + words->at, SEPARATORS);
        if (words->text[words->at] == '\0') {
            return NULL;
        }
        read_word(words);
        char *word = trim_brackets(trim_start(words->word));
        trim_end(word, words->text[words->at] == '\0');
        if (*word != '\0') {
            return word;
        }
    }
}
