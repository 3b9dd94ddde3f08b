// Decodes a stream's snapshots against the ones before them, and keeps those still needed.
#pragma once

#include "protocol/snapshot/input_run.h"
#include "protocol/snapshot/snapshot.h"

typedef struct SnapshotBuffer {
    StreamInfo stream;
    bool with_rules;   // snapshots carry the hidden state that prediction needs
    bool cropped;      // the server has sent rows that do not fit, so checksums cannot match
    Tick newest;       // or NO_SNAPSHOT
    Tick acknowledged; // `newest`, or NO_SNAPSHOT while we wait for a whole one
    InputHistory inputs_applied; // up to the newest snapshot, if `with_rules`
    History received;
} SnapshotBuffer;

typedef enum ReceiveStatus {
    RECEIVE_NEW,
    RECEIVE_IGNORED, // old, from another stream, or built on one that we do not have
    RECEIVE_DESYNC,  // its checksum differs from that of the world decoded
    RECEIVE_MALFORMED,
} ReceiveStatus;

void snapshot_buffer_start(SnapshotBuffer *buffer, const StreamInfo *stream);

// Decodes one snapshot message. Keeps every snapshot from `keep_from` on.
ReceiveStatus snapshot_buffer_receive(SnapshotBuffer *buffer, Reader *fields, Tick keep_from,
                                      SnapshotHeader *header);

// NULL before the first snapshot.
const World *snapshot_buffer_newest(const SnapshotBuffer *buffer);
