// A client and a server core in the frame's own thread, joined by a loopback.
//
// Both run on a clock that moves only with the frames, and by MAX_SOLO_STEP at most in one. So when
// frames stop, the game stands still: nobody times out, and there is nothing to catch up on.
#pragma once

#include "client/app/services.h"

#define MAX_SOLO_STEP MILLISECONDS(100)

typedef struct Solo Solo;

// Supplies the senders, and the client's address and seed. NULL if memory is short.
Solo *solo_open(Services *services, const char *folder, ServerConfig server, ClientConfig client);
// Accepts NULL.
void solo_close(Solo *solo);

// Runs the server and then the client for a frame that comes `elapsed` after the last.
void solo_update(Solo *solo, Micros elapsed, const Input intents[MAX_LOCAL_PLAYERS]);
Client *solo_client(const Solo *solo);
