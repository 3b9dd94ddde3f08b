// One headless player: a real client, and a brain that plays from its view.
#pragma once

#include "client/net/remote.h"
#include "common/ai/brain.h"

typedef struct Bot {
    Remote *remote;
    RoomRequest room_request;
    Brain brain;
    bool has_joined;   // it has been in a room
    const char *error; // why it is not in one now, or NULL
    bool has_given_up;
    Micros next_request; // it asks the server for nothing before this
} Bot;

// `remote` is NULL if opening it failed; the caller closes it. `room_request` must be its client's.
void bot_init(Bot *bot, Remote *remote, const RoomRequest *room_request, Strength strength);

// Runs one frame. With `may_start` false it keeps its room waiting.
void bot_frame(Bot *bot, Micros now, bool may_start);

// NULL until it has a client.
const ClientState *bot_state(const Bot *bot);
