// Where to play, as people type or paste it: `host`, `host:port`, `[v6]:port`, a bare IPv6 address
// or `breakout://host:port/ROOM#SERVERKEY`.
#pragma once

#include "protocol/transport/keys.h"

enum {
    HOST_SIZE = 254,
    ROOM_CODE_LENGTH = 6, // of the codes that this release makes
    ROOM_CODE_SIZE = 13,  // longer ones are read, for later releases
    INVITE_TEXT_SIZE = 352,
};

typedef struct Invite {
    char host[HOST_SIZE];      // lower case, without brackets
    uint16_t port;             // DEFAULT_PORT unless given
    char room[ROOM_CODE_SIZE]; // upper case, or empty
    bool has_key;
    PublicKey key;
} Invite;

// Letter case, stray spaces, and quotes or brackets around the whole do not matter. Returns NULL,
// or a phrase that names the fault, such as "the port must be a number from 1 to 65535".
const char *invite_parse(const char *text, Invite *invite);
// The full breakout:// form.
void invite_format(const Invite *invite, char text[INVITE_TEXT_SIZE]);
// Only "host:port": the same text however the server's address was typed.
void invite_format_server(const Invite *invite, char text[INVITE_TEXT_SIZE]);

void room_code_generate(Entropy *entropy, char code[ROOM_CODE_SIZE]);
// Tidies a typed code. Returns NULL, or a phrase that names the fault.
const char *room_code_parse(const char *text, char code[ROOM_CODE_SIZE]);
