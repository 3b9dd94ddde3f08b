// A running match on the server: the world, each seat's input, and snapshots for its viewers.
// It knows nothing of rooms or connections.
#pragma once

#include "common/game/world.h"
#include "protocol/codec/pack.h"
#include "protocol/snapshot/stream.h"

enum {
    INPUT_QUEUE_TICKS = 64,
};

// Input that a client has sent for ticks still to come.
typedef struct InputQueue {
    Tick newest; // the last tick that the client has sent input for
    Input pending[INPUT_QUEUE_TICKS];
} InputQueue;

// One client's stream. Its owner keeps it, and sets it up with match_open_stream.
typedef struct Viewer {
    int number;
    int seat;
    bool wants_rules;
    Tick sent;         // the newest snapshot written, or the tick when the stream opened
    Tick acknowledged; // the newest snapshot that the client has, or -1
    InputQueue input;
} Viewer;

typedef struct Match Match;

Match *match_create(const WorldConfig *config);
void match_destroy(Match *match);
const World *match_world(const Match *match);

// Starts the next stream of `viewer`, which is zeroed before its first. Returns what to announce.
StreamInfo match_open_stream(const Match *match, Viewer *viewer, int seat, int rules_version);

// Takes the fields of an input message that follow its type. False if it is malformed. It needs no
// match, so the commonest message touches little memory, and one that outlives its match is
// harmless.
bool viewer_receive_input(Viewer *viewer, Reader *fields);

// Whether the viewer has sent any input on this stream.
bool viewer_has_input(const Viewer *viewer);
// What a seated viewer wants for the coming tick.
Input match_viewer_input(const Match *match, const Viewer *viewer);

// Starts to fetch what the next step will read.
void match_prefetch(const Match *match);

// Advances one tick. Returns whether a snapshot is due: if so, call match_write_snapshot for every
// viewer before the next step.
bool match_step(Match *match, const Inputs *inputs, Events *events);

void match_write_snapshot(Match *match, Viewer *viewer, Writer *out);
