// Decodes a stream's snapshots against the ones before them, and keeps those still needed.
#pragma once

#include "protocol/snapshot/input_run.h"
#include "protocol/snapshot/snapshot.h"

typedef struct Inbox {
    StreamInfo stream;
    bool with_rules;
    bool cropped;       // the server has sent rows that do not fit, so checksums cannot match
    Tick newest;        // or NO_SNAPSHOT
    Tick acknowledged;  // `newest`, or NO_SNAPSHOT while we wait for a whole one
    InputHistory trail; // of the newest, if `with_rules`
    History received;
} Inbox;

typedef enum Receipt {
    RECEIPT_NEW,
    RECEIPT_USELESS, // old, from another stream, or built on one that we do not have
    RECEIPT_DESYNC,
    RECEIPT_MALFORMED,
} Receipt;

void inbox_start(Inbox *inbox, const StreamInfo *stream);

// Keeps every snapshot from `keep_from` on.
Receipt inbox_receive(Inbox *inbox, Reader *fields, Tick keep_from, SnapshotHeader *header);

// NULL before the first.
const World *inbox_newest(const Inbox *inbox);
