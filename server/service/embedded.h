// A whole server on a thread of the calling process, for playing alone and for hosting friends. It
// offers the built-in and installed level sets, and keeps its key and high scores in a folder.
#pragma once

#include "common/physics/paddle_rule.h"
#include "protocol/transport/keys.h"

#include <stddef.h>

typedef struct EmbeddedConfig {
    const char *data_folder;       // made if missing; if it cannot be written, play goes on unsaved
    const char *name;              // what a search of the local network shows; may be NULL
    const PublicKey *host_key;     // this player may kick, ban and announce; may be NULL
    const PaddleRule *paddle_rule; // NULL for the default
    // False: 127.0.0.1 alone, on any free port. True: every address, on the first free port that a
    // search of the local network covers, or else on any.
    bool open_to_others;
} EmbeddedConfig;

typedef struct EmbeddedServer EmbeddedServer;

// Returns once the server is listening, or NULL with the cause in `error`. Needs sodium_init().
EmbeddedServer *embedded_start(const EmbeddedConfig *config, char *error, size_t error_size);

// Ends the rooms, tells the players, saves the runs' scores and ends the thread. Accepts NULL.
// After a crash instead, the next server that is open to others restores the rooms.
void embedded_stop(EmbeddedServer *server);

// The host joins at 127.0.0.1 with this port. common/os/interfaces.h has addresses for others.
uint16_t embedded_port(const EmbeddedServer *server);
PublicKey embedded_key(const EmbeddedServer *server);
