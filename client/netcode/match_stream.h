// The client's side of a running match: snapshots in, input out, and a view for every frame.
// docs/netcode.md explains how the view stays true under lag.
#pragma once

#include "client/netcode/stats.h"
#include "client/view/view.h"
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

typedef struct Playback Playback;

Playback *playback_create(Netcode netcode, SceneListener listener);
void playback_destroy(Playback *playback);

// Starts on a stream, and forgets the one before.
void playback_start(Playback *playback, const StreamInfo *stream);
void playback_stop(Playback *playback);
void playback_set_paused(Playback *playback, bool paused);
// While interpolating, builds a new view only in every so many frames. Each still sends input.
void playback_set_frames_per_view(Playback *playback, int frames);

// Takes the fields of a snapshot message that follow its type. False if it is malformed.
bool playback_receive(Playback *playback, Micros now, Reader *fields);

// Runs one frame with the player's present intent, in field coordinates. Returns whether it wrote
// an input message to `out`, for sending unreliably.
bool playback_update(Playback *playback, Micros now, Micros round_trip, Input intent, Writer *out);

// The frame built by the last update, or NULL before the stream's first snapshot.
const View *playback_view(const Playback *playback);
// Totals since playback_create.
const PlaybackStats *playback_stats(const Playback *playback);
const NetHistory *playback_history(const Playback *playback);
