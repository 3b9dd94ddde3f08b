#include "protocol/transport/invite.h"

#include "common/base/address.h"
#include "common/base/macros.h"
#include "common/base/text.h"
#include "protocol/transport/base32.h"
#include "protocol/transport/pasted_words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"

static const struct {
    const char *prefix;
    uint16_t web_port;
} SCHEMES[] = {
    [SCHEME_BREAKOUT] = {"breakout://", 0},
    [SCHEME_HTTP] = {"http://", 80},
    [SCHEME_HTTPS] = {"https://", 443},
};

// Ends `text` at the first `separator` and returns what follows, or NULL if there is none.
static char *split(char *text, char separator) {
    char *found = strchr(text, separator);
    if (found == NULL) {
        return NULL;
    }
    *found = '\0';
    return found + 1;
}

static bool made_of(const char *text, const char *characters) {
    return text[strspn(text, characters)] == '\0';
}

static const char *parse_port(const char *text, uint16_t *port) {
    long value = strlen(text) <= 5 && made_of(text, DIGITS) ? strtol(text, NULL, 10) : 0;
    if (value < 1 || value > UINT16_MAX) {
        return "the port must be a number from 1 to 65535";
    }
    *port = (uint16_t)value;
    return NULL;
}

static const char *parse_ipv6(char *text, char host[HOST_SIZE]) {
    const char *zone = split(text, '%');
    NetAddress address;
    if (!address_from_ip(text, 0, &address)) {
        return "that is not an IPv6 address; with a port, write one as [2001:db8::1]:19760";
    }
    if (zone != NULL) {
        return "IPv6 addresses with a %zone are not supported";
    }
    address_format_ip(&address, host);
    return NULL;
}

static const char *parse_name(char *text, char host[HOST_SIZE]) {
    if (*text == '.' || strstr(text, "..") != NULL) {
        return "the host name has a stray dot";
    }
    char *last_dot = strrchr(text, '.');
    if (last_dot != NULL && last_dot[1] == '\0') {
        *last_dot = '\0';
    }
    if (*text == '\0') {
        return "the address has no host name";
    }
    if (strlen(text) >= HOST_SIZE) {
        return "the host name is longer than 253 characters";
    }
    if (!made_of(text, LETTERS DIGITS ".-_")) {
        return "a host name may hold only the letters a to z, digits, dots and hyphens";
    }
    if (strchr("-_", text[strlen(text) - 1]) != NULL) {
        return "a host name must end in a letter or a digit";
    }
    // A resolver would accept "10.1" or "010.0.0.1", and mean something unexpected by them.
    NetAddress address;
    if (made_of(text, DIGITS ".") && !address_from_ip(text, 0, &address)) {
        return "an IPv4 address is four numbers from 0 to 255, without leading zeros";
    }
    snprintf(host, HOST_SIZE, "%s", text);
    return NULL;
}

static const char *parse_server(char *text, Invite *invite) {
    const char *port = NULL;
    const char *fault;
    if (*text == '[') {
        const char *rest = split(text, ']');
        if (rest == NULL) {
            return "the IPv6 address has no closing ]";
        }
        if (*rest != '\0' && *rest != ':') {
            return "only :port may follow the closing ]";
        }
        port = *rest == ':' ? rest + 1 : NULL;
        fault = parse_ipv6(text + 1, invite->host);
    } else if (strchr(text, ':') != strrchr(text, ':')) {
        fault = parse_ipv6(text, invite->host);
    } else {
        port = split(text, ':');
        fault = parse_name(text, invite->host);
    }
    return fault == NULL && port != NULL ? parse_port(port, &invite->port) : fault;
}

static char *skip_scheme(char *word, InviteScheme *scheme) {
    for (size_t i = 0; i < COUNT_OF(SCHEMES); i++) {
        if (strncmp(word, SCHEMES[i].prefix, strlen(SCHEMES[i].prefix)) == 0) {
            *scheme = (InviteScheme)i;
            return word + strlen(SCHEMES[i].prefix);
        }
    }
    return word;
}

// Leaves the port 0 if the word has none.
static const char *parse_word(char *word, Invite *invite) {
    *invite = (Invite){0};
    char *server = skip_scheme(word, &invite->scheme);
    if (server == word && strstr(word, "://") != NULL) {
        return "a link must start with http://, https:// or breakout://";
    }
    const char *key = split(server, '#');
    char *room = split(server, '/');
    const char *after_room = room == NULL ? NULL : split(room, '/');
    if (after_room != NULL && *after_room != '\0') {
        return "only #key may follow the room code";
    }

    const char *fault = parse_server(server, invite);
    if (fault == NULL && room != NULL && *room != '\0') {
        fault = room_code_parse(room, invite->room);
    }
    if (fault == NULL && key != NULL) {
        fault = key_parse(key, &invite->key);
        invite->has_key = fault == NULL;
    }
    return fault;
}

// How much a word looks like an address.
typedef enum Likeness {
    LIKE_ANY_WORD,
    LIKE_LOCAL_NAME, // "den:19760", but also "and/or"
    LIKE_ADDRESS,
    LIKE_LINK,
} Likeness;

static Likeness likeness(const char *word) {
    if (strstr(word, "://") != NULL || word_has_key(word)) {
        return LIKE_LINK;
    }
    size_t server = strcspn(word, "/#");
    size_t host = strcspn(word, ":/#");
    int dots = 0;
    int colons = 0;
    const char *ending = word;
    for (size_t i = 0; i < server; i++) {
        colons += word[i] == ':';
        if (word[i] == '.' && i < host) {
            dots++;
            ending = word + i + 1;
        }
    }
    if (dots >= 3 || (dots > 0 && strspn(ending, LETTERS) >= 2) || colons > 2 ||
        strstr(word, "::") != NULL || strncmp(word, "localhost", strlen("localhost")) == 0) {
        return LIKE_ADDRESS;
    }
    return word[host] != '\0' ? LIKE_LOCAL_NAME : LIKE_ANY_WORD;
}

typedef struct Candidate {
    Invite invite;
    const char *fault;
    Likeness likeness;
    size_t length;
} Candidate;

static Candidate read_candidate(char *word) {
    Candidate candidate = {.likeness = likeness(word), .length = strlen(word)};
    candidate.fault = parse_word(word, &candidate.invite);
    return candidate;
}

static bool is_better(const Candidate *a, const Candidate *b) {
    if (a->likeness != b->likeness) {
        return a->likeness > b->likeness;
    }
    return (a->fault == NULL) != (b->fault == NULL) ? a->fault == NULL : a->length > b->length;
}

// A link's label often repeats a part of it.
static bool agree(const Invite *a, const Invite *b) {
    size_t shared = strlen(a->room) < strlen(b->room) ? strlen(a->room) : strlen(b->room);
    return strcmp(a->host, b->host) == 0 && (a->port == b->port || a->port == 0 || b->port == 0) &&
           strncmp(a->room, b->room, shared) == 0 &&
           (!a->has_key || !b->has_key || key_equal(&a->key, &b->key));
}

// Whether the other words leave a doubt that `best` is what was meant.
static const char *check_other_words(PastedWords *words, const Candidate *best) {
    static const char space[] = "there is a space inside the address; write a port as host:port";
    bool lacks_port =
        best->invite.port == 0 && best->invite.room[0] == '\0' && !best->invite.has_key;
    bool follows_best = false;
    int count = 0;
    for (char *word = pasted_words_next(words); word != NULL; word = pasted_words_next(words)) {
        size_t digits = strspn(word, DIGITS);
        if (follows_best && lacks_port && digits > 0 && digits == strcspn(word, "/#")) {
            return space;
        }
        Candidate other = read_candidate(word);
        if (++count > 1 && best->likeness == LIKE_ANY_WORD) {
            return "no word of this is an address, and an address has no space inside";
        }
        bool rivals = other.likeness >= LIKE_ADDRESS || other.likeness == best->likeness;
        follows_best = other.fault == NULL && agree(&other.invite, &best->invite);
        if (rivals && best->likeness != LIKE_ANY_WORD && best->fault == NULL &&
            other.fault == NULL && !follows_best) {
            return "there are two different addresses here; keep only one";
        }
    }
    return NULL;
}

const char *invite_parse(const char *text, Invite *invite) {
    *invite = (Invite){.port = DEFAULT_PORT};
    PastedWords words;
    if (!pasted_words_start(&words, text)) {
        return "the address is too long";
    }
    Candidate best = {.fault = "the address is empty"};
    for (char *word = pasted_words_next(&words); word != NULL; word = pasted_words_next(&words)) {
        Candidate candidate = read_candidate(word);
        if (is_better(&candidate, &best)) {
            best = candidate;
        }
    }
    words.at = 0;
    const char *doubt = check_other_words(&words, &best);
    if (doubt != NULL || best.fault != NULL) {
        return doubt != NULL ? doubt : best.fault;
    }
    *invite = best.invite;
    // A browser leaves out 80 and 443, so writing them must change nothing.
    if (invite->port == 0 || invite->port == SCHEMES[invite->scheme].web_port) {
        invite->port = DEFAULT_PORT;
        invite->web_port = SCHEMES[invite->scheme].web_port;
    }
    return NULL;
}

uint16_t invite_web_port(const Invite *invite) {
    return invite->web_port != 0 ? invite->web_port : invite->port;
}

// Returns the length.
static size_t format_origin(const Invite *invite, const char *prefix, char text[INVITE_TEXT_SIZE]) {
    char port[sizeof ":65535"] = "";
    if (invite->web_port == 0) {
        snprintf(port, sizeof port, ":%u", (unsigned)invite->port);
    }
    bool ipv6 = strchr(invite->host, ':') != NULL;
    return (size_t)snprintf(text, INVITE_TEXT_SIZE, ipv6 ? "%s[%s]%s" : "%s%s%s", prefix,
                            invite->host, port);
}

void invite_format_server(const Invite *invite, char text[INVITE_TEXT_SIZE]) {
    bool plain = invite->scheme != SCHEME_HTTPS && invite->web_port == 0;
    format_origin(invite, plain ? "" : SCHEMES[invite->scheme].prefix, text);
}

static void format_as(const Invite *invite, InviteScheme scheme, char text[INVITE_TEXT_SIZE]) {
    char key[KEY_TEXT_SIZE] = "";
    if (invite->has_key) {
        key_format(&invite->key, key);
    }
    size_t length = format_origin(invite, SCHEMES[scheme].prefix, text);
    snprintf(text + length, INVITE_TEXT_SIZE - length, "/%s%s%s", invite->room,
             invite->has_key ? "#" : "", key);
}

void invite_format(const Invite *invite, char text[INVITE_TEXT_SIZE]) {
    format_as(invite, invite->scheme, text);
}

void invite_format_link(const Invite *invite, char text[INVITE_TEXT_SIZE]) {
    format_as(invite, invite->scheme == SCHEME_HTTPS ? SCHEME_HTTPS : SCHEME_HTTP, text);
}

void room_code_generate(Entropy *entropy, char code[ROOM_CODE_SIZE]) {
    // Without I and L, which many fonts draw alike.
    static const char readable[] = "ABCDEFGHJKMNOPQRSTUVWXYZ234567";
    memset(code, 0, ROOM_CODE_SIZE);
    for (int i = 0; i < ROOM_CODE_LENGTH; i++) {
        code[i] = readable[entropy_u32(entropy) % (sizeof readable - 1)];
    }
}

const char *room_code_parse(const char *text, char code[ROOM_CODE_SIZE]) {
    char squeezed[ROOM_CODE_SIZE] = "";
    if (!text_squeeze(squeezed, sizeof squeezed, text, strlen(text))) {
        return "the room code is too long";
    }
    if (squeezed[0] == '\0') {
        return "the room code is empty";
    }
    for (char *character = squeezed; *character != '\0'; character++) {
        int value = base32_value(*character);
        if (value < 0) {
            return "a room code may hold only A to Z and 2 to 7";
        }
        *character = BASE32_ALPHABET[value];
    }
    memcpy(code, squeezed, ROOM_CODE_SIZE);
    return NULL;
}
