// The snapshot message: a world as its differences from one that the client already has.
// docs/snapshots.md defines it.
#pragma once

#include "protocol/codec/pack.h"
#include "protocol/snapshot/history.h"
#include "protocol/snapshot/stream.h"

enum {
    // The range of SnapshotHeader.lead is what one byte of msgpack holds.
    MIN_LEAD = -32,
    MAX_LEAD = 127,
    CHECKSUM_INTERVAL = 64,
};

typedef struct SnapshotHeader {
    int stream;
    Tick tick;
    int age;  // ticks since the base, or 0 for a whole snapshot
    int lead; // the newest input received is for this many ticks after `tick`
} SnapshotHeader;

// `base` is NULL for a whole snapshot.
void snapshot_write(Writer *out, int stream, int lead, const World *base, const World *world,
                    const InputHistory *inputs, bool with_rules);

// For a client with the rules, when the seats' input since its base is all that changed the world.
// It gets only that input, and steps the base itself.
void snapshot_write_inputs(Writer *out, int stream, int lead, int age, const World *world,
                           const InputHistory *inputs);

SnapshotHeader snapshot_read_header(Reader *from, Tick nearby);

typedef enum SnapshotResult {
    SNAPSHOT_OK,
    SNAPSHOT_CROPPED, // it has more rows than a Scene holds, so no checksum can match
    SNAPSHOT_WRONG_CHECKSUM,
    SNAPSHOT_MALFORMED, // or unsafe to draw or step
} SnapshotResult;

// Reads the rest into `world` and `inputs`. If `inputs` is NULL, the rules part is skipped.
// `base` is NULL for a whole snapshot.
SnapshotResult snapshot_read_body(Reader *from, const SnapshotHeader *header, const World *base,
                                  World *world, InputHistory *inputs);
