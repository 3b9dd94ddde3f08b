// What the command line asks for.
#pragma once

#include "client/core/client.h"
#include "common/os/options.h"

typedef struct Launch {
    char name[NAME_SIZE]; // empty: the one in the settings
    char password[PASSWORD_SIZE];
    char paddle_rule[RULE_TEXT_SIZE]; // empty: the server's
    PaddleRule rule;                  // the same, or the default
    Netcode netcode;
    Mode mode;
    bool has_mode;
    bool has_server;
    Invite server; // its room is the invite's, or that of --room
    bool create_room, spectate, lab;
    const char *replay; // points into argv, or is NULL
} Launch;

// Returns OPTIONS_PROCEED, or the status to exit with, having said why.
int launch_parse(Launch *launch, int argc, char **argv);
