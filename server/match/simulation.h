// One world on the server: the input that clients send for it, and the snapshots that they get.
#pragma once

#include "common/game/world.h"
#include "protocol/codec/pack.h"
#include "protocol/snapshot/stream.h"

enum {
    INPUT_QUEUE_TICKS = 64,
};

// Input that a client has sent for ticks still to come.
typedef struct InputQueue {
    Tick newest;  // the last tick that the client has sent input for
    Fixed motion; // of the target, in that tick
    Input pending[INPUT_QUEUE_TICKS];
} InputQueue;

// One client's stream. Its owner keeps it, and sets it up with simulation_open_stream.
typedef struct PlayerStream {
    int number;
    uint32_t seats; // a bit for each; none for a spectator
    bool wants_rules;
    Tick offered;                 // the newest snapshot offered, or the tick when the stream opened
    Tick acknowledged;            // the newest snapshot that the client has, or NO_SNAPSHOT
    Tick acknowledged_with;       // the tick of the input message that first said so
    Tick paced_until;             // see simulation_offer_snapshot
    bool is_distant;              // its acknowledgements come too late to give a base
    Tick assumed;                 // a whole snapshot that is taken to have arrived, or NO_SNAPSHOT
    InputQueue inputs[MAX_SEATS]; // for each of `seats`, the lowest first
} PlayerStream;

typedef struct Simulation Simulation;

Simulation *simulation_create(const WorldConfig *config);
void simulation_destroy(Simulation *simulation);
const World *simulation_world(const Simulation *simulation);

// Starts the next stream of `stream`, which is zeroed before its first. Returns what to announce.
// `seat` and `other_seats` are as in StreamInfo.
StreamInfo simulation_open_stream(const Simulation *simulation, PlayerStream *stream, int seat,
                                  uint32_t other_seats, int rules_version);

// Takes the fields of an input message that follow its type. False if it is malformed. It needs no
// simulation, so input that arrives after its match has ended is harmless.
bool player_stream_receive_input(PlayerStream *stream, Reader *fields);
// The same for MESSAGE_INPUTS.
bool player_stream_receive_inputs(PlayerStream *stream, Reader *fields);

// Whether the client has sent any input on this stream.
bool player_stream_has_input(const PlayerStream *stream);
// How often to send a snapshot of this size: more than once while the client's input shows that it
// is losing them.
int player_stream_copies(const PlayerStream *stream, size_t size);
const InputQueue *player_stream_queue(const PlayerStream *stream, int seat);
// What the player in one of the stream's seats wants for the coming tick.
Input simulation_input(const Simulation *simulation, const PlayerStream *stream, int seat);

void simulation_step(Simulation *simulation, const Inputs *inputs, Events *events);
// Call it after one or more steps and before their snapshots, with a copy of the world from before
// those steps. That world can then be a base.
void simulation_end_turn(Simulation *simulation, const World *before);

// Writes a snapshot, and returns whether it did. Those that hold a whole level, and those for a
// distant client, are left out if they come too soon after the last.
bool simulation_offer_snapshot(Simulation *simulation, PlayerStream *stream, Writer *out);
void simulation_write_snapshot(Simulation *simulation, PlayerStream *stream, Writer *out);
