// Many bots on one loop. Their frames are spread over the tick period, as those of separate players
// would be, and they arrive one after another.
#pragma once

#include "client/bot/bot.h"

enum {
    MAX_BOT_NAME_BYTES = NAME_SIZE - sizeof " 20000",
};

typedef struct SwarmConfig {
    Invite server;
    int count;
    const char *name; // several bots add a number to it; NULL gives "Robot 1" and so on
    Strength strength;
    RoomRequest room_request; // the first bot's; if it creates a room, the others join that
    OwnSet *own_set;          // NULL, or the one that it names
    Netcode netcode;
    bool forces_carrier;
    Carrier carrier;
    const char *password;
    Micros duration; // 0 plays until SIGINT or SIGTERM
    void (*room_created)(const Invite *invite);
} SwarmConfig;

typedef struct SwarmTotals {
    int joined, given_up; // bots that have entered a room, and that have stopped trying
    uint64_t connected, on_websocket, disconnects, matches_finished;
    StreamStats stream;
    Traffic traffic;
    uint64_t frames, frames_skipped;           // skipped when this process could not keep up
    char error[FAILURE_TEXT_SIZE + HOST_SIZE]; // of the first bot that had any at the end
} SwarmTotals;

// Plays until the time is up, a signal comes or every bot has given up. False if memory is short.
bool swarm_run(const SwarmConfig *config, SwarmTotals *totals);
