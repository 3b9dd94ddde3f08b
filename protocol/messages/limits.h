// How large each part of a message may be. Released programs cut or refuse what is larger, so these
// are part of the protocol: docs/messages.md states them.
#pragma once

// Sizes of text are in bytes of UTF-8, with the terminator.
enum {
    NAME_SIZE = 49,
    SHOWN_NAME_SIZE = NAME_SIZE + 5, // with room for " (2)"
    SERVER_NAME_SIZE = 65,
    VERSION_SIZE = 24,
    MAX_PASSWORD_BYTES = 128,
    // Another way to write the same letters, as in decomposed Hangul, takes up to three times that.
    PASSWORD_SIZE = 3 * MAX_PASSWORD_BYTES + 1,
    CHAT_SIZE = 301,
    RULE_TEXT_SIZE = 320,

    WIRE_SEATS = 8,              // a message can name more seats than a world has
    MAX_LOCAL_PLAYERS = 4,       // on one connection
    ROOM_PEOPLE = 20,            // seated or watching
    PARTY_PEOPLE = 80,           // the same in a party, whose bots are not members
    ROOM_MEMBERS = PARTY_PEOPLE, // release 1.0.0 takes ROOM_PEOPLE + WIRE_SEATS
    ROOM_PAGE = 64,
    SET_PAGE = 256,
    IDENTITY_PAGE = 64,
    SCORE_ROWS = 10,

    MAX_PING_MS = 60000,
    MAX_DAY = 1000000,  // counted from 1970
    MAX_WINS = 1000000, // in one room
    MAX_SAVED_LIVES = 99,
    MAX_SAVED_SCORE = 1000000000,
    MAX_PLACE = 1000000, // in a list or a set
};
