// A scene as its differences from an earlier one. Snapshots and replays share this encoding, which
// is stable across releases. docs/snapshots.md defines it.
#pragma once

#include "common/game/scene.h"
#include "protocol/codec/pack.h"

// What a whole scene is the difference from.
extern const Scene EMPTY_SCENE;

// Writes one array. Leaves out the ticks, which the reader must learn some other way. If
// `with_paddle_moves` is false it leaves out Player.x too.
void scene_delta_write(Writer *out, const Scene *base, const Scene *scene, bool with_paddle_moves);

// Reads that array and turns `scene` from the base into the scene at `tick`. Check the reader, and
// then scene_is_valid. Returns false if it had to skip rows that do not fit in a Scene.
bool scene_delta_read(Reader *from, Scene *scene, Tick tick);

// Covers the cells and the columns of release 1.0, and nothing that is added later.
uint32_t scene_checksum(const Scene *scene);
