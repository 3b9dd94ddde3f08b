// What the player asked for when starting the game, as on a command line.
#pragma once

#include "client/core/client.h"

typedef struct Launch {
    char name[NAME_SIZE]; // empty: the one in the preferences
    char password[PASSWORD_SIZE];
    char paddle_rule[RULE_TEXT_SIZE]; // empty: the server's
    PaddleRule rule;                  // the same, or the default
    int players;                      // at this screen; 0 is the same as 1
    Netcode netcode;
    Mode mode;
    bool has_mode;
    bool has_server;
    Invite server; // its room is the invite's, or that of --room
    bool create_room, spectate, lab;
    const char *replay;   // a path that outlasts the app, or NULL
    const char *edit;     // likewise, of a level set
    const char *set_file; // likewise, of a level set to play in `mode`
} Launch;
