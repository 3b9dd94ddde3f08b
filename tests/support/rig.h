// A real server core and real client cores on the fake network, with bot brains for players.
// Everything follows from the seed. Running out of memory aborts.
#pragma once

#include "client/core/client.h"
#include "common/ai/brain.h"
#include "server/lobby/server.h"
#include "tests/support/dice.h"
#include "tests/support/disk.h"
#include "tests/support/netsim.h"

enum {
    RIG_MAX_PLAYERS = 1024,
};

typedef struct Rig Rig;
typedef struct RigPlayer RigPlayer;

// All zeros is a fine player: 60 frames a second on a perfect line, in no room.
typedef struct RigPlayerConfig {
    ClientConfig client; // the rig fills in the address, seed and sender, and keys that are zeros
    Line line;
    double drift;
    int frame_rate;
    Strength strength;
    bool rematches; // gets ready whenever the room is between matches
    // Called after each frame that has a view.
    void (*frame)(void *context, RigPlayer *player, const View *view);
    void *context;
} RigPlayerConfig;

struct RigPlayer {
    Rig *rig;
    RigPlayerConfig config;
    Client *client;           // NULL while crashed
    const ClientState *state; // of `client`
    NetHost *host;            // change its line or address at will
    bool suspended;           // runs no frames and hears nothing
    bool manual;              // the brain leaves `intent` alone
    Input intent;
    Brain brain;
    // For the further local players, from index 1. `manual` does not stop them.
    Input local_intents[MAX_LOCAL_PLAYERS];
    Brain local_brains[MAX_LOCAL_PLAYERS];
    Micros next_frame, next_thought, next_ready;
};

struct Rig {
    Netsim *network;
    Dice dice;
    ServerConfig server_config;
    Server *server; // NULL while stopped
    Disk *disk;     // or NULL
    NetHost *server_host;
    Micros server_deadline;
    int player_count;
    RigPlayer *players[RIG_MAX_PLAYERS];
};

// With no config, the default one. The rig fills in the keys, seed and sender.
Rig *rig_create(uint64_t seed, const ServerConfig *config);
// Gives the server storage, in place of its hooks' context. Call it before anyone connects.
void rig_add_disk(Rig *rig);
void rig_destroy(Rig *rig);
Micros rig_now(const Rig *rig);
KeyPair rig_make_keys(Rig *rig);

// Starts a client, on an address of its own. The player lives as long as the rig.
RigPlayer *rig_add(Rig *rig, const RigPlayerConfig *config);
// Ends the client without a word to the server.
void rig_crash(RigPlayer *player);
// Starts a fresh client from `player->config`, on a new port.
void rig_launch(RigPlayer *player);

// Ends the server, with or without telling its players; starts one from `server_config`.
void rig_stop_server(Rig *rig, bool politely);
void rig_start_server(Rig *rig);

// Runs whatever is next due, but does not let the clock pass `limit`.
void rig_step(Rig *rig, Micros limit);
void rig_run(Rig *rig, Micros span);
// The clients run on while the server does nothing, and loses what is sent to it.
void rig_stall_server(Rig *rig, Micros span);
