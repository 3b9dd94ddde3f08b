// The client's side of a running match: snapshots in, input out, and a view for every frame.
// docs/netcode.md explains how the view stays true under lag.
#pragma once

#include "client/netcode/accuracy.h"
#include "common/base/net.h"
#include "common/game/world.h"
#include "protocol/codec/pack.h"
#include "protocol/snapshot/stream.h"

typedef enum Netcode {
    NETCODE_PREDICT,
    NETCODE_INTERPOLATE,
} Netcode;

// Called with each scene that the server confirms, in order of tick.
typedef struct SceneListener {
    void (*confirmed)(void *context, const Scene *scene);
    void *context;
} SceneListener;

typedef struct MatchStream MatchStream;

MatchStream *match_stream_create(Netcode netcode, SceneListener listener);
void match_stream_destroy(MatchStream *stream);

// Starts on a stream, and forgets the one before.
void match_stream_start(MatchStream *stream, const StreamInfo *info);
void match_stream_stop(MatchStream *stream);
void match_stream_set_paused(MatchStream *stream, bool paused);
// While a bot plays an own seat, its paddle is shown where the server has it. Input is still sent.
void match_stream_set_stand_ins(MatchStream *stream, SeatMask seats);
// The share of packets that the connection is losing.
void match_stream_set_loss(MatchStream *stream, float loss);
// While interpolating, builds a view only once in `frames` frames. Every frame still takes input.
void match_stream_set_frames_per_view(MatchStream *stream, int frames);

// Takes the fields of a snapshot message that follow its type. False if it is malformed.
bool match_stream_receive(MatchStream *stream, Micros now, Reader *fields);

// Runs one frame with what the player in each own seat wants now, in field coordinates. It may
// write an input message to `out`, and returns how many copies of it to send, unreliably.
int match_stream_update(MatchStream *stream, Micros now, Micros round_trip,
                        const Input intents[SCENE_PLAYERS], Writer *out);

// Whether snapshots, or our input at the server, are arriving far too late just now.
bool match_stream_is_stalling(const MatchStream *stream);

// The frame built by the last update, or NULL before the stream's first snapshot.
const View *match_stream_view(const MatchStream *stream);
// Totals since match_stream_create.
const StreamStats *match_stream_stats(const MatchStream *stream);
const NetHistory *match_stream_history(const MatchStream *stream);
