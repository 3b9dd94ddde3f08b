#include "protocol/transport/invite.h"

#include "common/base/address.h"
#include "common/base/macros.h"
#include "common/base/text.h"
#include "protocol/transport/base32.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SCHEME "breakout://"
#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"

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

// Removes what a sentence or a chat program puts around a link.
static char *unwrap(char *text) {
    static const char *const marks[] = {"\"", "'", "`", "<", ">", "(", ")",
                                        "“",  "”", "‘", "’", ",", ".", "!"};
    size_t before;
    do {
        before = strlen(text);
        for (size_t i = 0; i < COUNT_OF(marks); i++) {
            size_t size = strlen(marks[i]);
            if (strncmp(text, marks[i], size) == 0) {
                text += size;
            }
            size_t length = strlen(text);
            if (length >= size && strcmp(text + length - size, marks[i]) == 0) {
                text[length - size] = '\0';
            }
        }
    } while (strlen(text) < before);
    return text;
}

// Spaces are dropped, which would quietly turn "10.0.0.1 80" into another address. In the room code
// and the key they are harmless.
static bool has_space_inside_server(const char *text) {
    static const char word[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ" LETTERS DIGITS;
    const char *scheme_end = strstr(text, "://");
    const char *server = scheme_end != NULL ? scheme_end + strlen("://") : text;
    for (const char *at = server; *at != '\0' && *at != '/' && *at != '#'; at++) {
        size_t gap = strspn(at + 1, " \t");
        if (gap > 0 && strchr(word, *at) != NULL && strspn(at + 1 + gap, word) > 0) {
            return true;
        }
    }
    return false;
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

const char *invite_parse(const char *text, Invite *invite) {
    *invite = (Invite){.port = DEFAULT_PORT};
    char squeezed[2 * INVITE_TEXT_SIZE];
    if (!text_squeeze(squeezed, sizeof squeezed, text, strlen(text))) {
        return "the address is too long";
    }
    if (has_space_inside_server(text)) {
        return "there is a space inside the address; write a port as host:port";
    }
    char *server = unwrap(squeezed);
    if (*server == '\0') {
        return "the address is empty";
    }
    if (strncmp(server, SCHEME, strlen(SCHEME)) == 0) {
        server += strlen(SCHEME);
    } else if (strstr(server, "://") != NULL) {
        return "an invite must start with " SCHEME;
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

void invite_format_server(const Invite *invite, char text[INVITE_TEXT_SIZE]) {
    snprintf(text, INVITE_TEXT_SIZE, strchr(invite->host, ':') != NULL ? "[%s]:%u" : "%s:%u",
             invite->host, (unsigned)invite->port);
}

void invite_format(const Invite *invite, char text[INVITE_TEXT_SIZE]) {
    char server[INVITE_TEXT_SIZE];
    char key[KEY_TEXT_SIZE] = "";
    invite_format_server(invite, server);
    if (invite->has_key) {
        key_format(&invite->key, key);
    }
    snprintf(text, INVITE_TEXT_SIZE, SCHEME "%s/%s%s%s", server, invite->room,
             invite->has_key ? "#" : "", key);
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
