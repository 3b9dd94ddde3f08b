// Where to play, as people type or paste it: `host`, `host:port`, `[v6]:port`, a bare IPv6 address,
// or a link such as `breakout://host:port/ROOM#SERVERKEY`, which may also start with http or https.
#pragma once

#include "protocol/transport/keys.h"

enum {
    HOST_SIZE = 254,
    ROOM_CODE_LENGTH = 6, // of the codes that this release makes
    ROOM_CODE_SIZE = 13,  // longer ones are read, for later releases
    INVITE_TEXT_SIZE = 352,
};

typedef enum InviteScheme {
    SCHEME_BREAKOUT, // also when none was given
    SCHEME_HTTP,
    SCHEME_HTTPS, // the WebSocket needs TLS
} InviteScheme;

typedef struct Invite {
    InviteScheme scheme;
    char host[HOST_SIZE];      // lower case, without brackets
    uint16_t port;             // for UDP; DEFAULT_PORT unless given
    uint16_t web_port;         // 80 or 443 for a web link with no port, or else 0
    char room[ROOM_CODE_SIZE]; // upper case, or empty
    bool has_key;
    PublicKey key;
    bool tls; // its WebSocket is behind HTTPS
} Invite;

// Finds the address in the text: the word that looks most like one. Letter case, character width
// and the words and punctuation around it do not matter, but a second address does. Returns NULL,
// or a phrase that names the fault, such as "the port must be a number from 1 to 65535".
const char *invite_parse(const char *text, Invite *invite);
// The TCP port of the server's site and WebSocket.
uint16_t invite_web_port(const Invite *invite);
// The full form, in the invite's own scheme.
void invite_format(const Invite *invite, char text[INVITE_TEXT_SIZE]);
// The full form for a browser, which the desktop programs take too.
void invite_format_link(const Invite *invite, char text[INVITE_TEXT_SIZE]);
// Only the server, as the same text however its address was typed: "host:port", or where that would
// lose the way to its WebSocket, "https://host".
void invite_format_server(const Invite *invite, char text[INVITE_TEXT_SIZE]);

void room_code_generate(Entropy *entropy, char code[ROOM_CODE_SIZE]);
// Tidies a typed code. Returns NULL, or a phrase that names the fault.
const char *room_code_parse(const char *text, char code[ROOM_CODE_SIZE]);
