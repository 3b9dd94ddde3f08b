// Every board of a party in miniature, as one small unreliable message that is the same for all who
// get it. Nothing is acknowledged: a change is sent twice, and the boards take turns to be sent
// whole, which mends what a longer loss has left wrong. docs/snapshots.md defines it.
#pragma once

#include "common/game/board_summary.h"
#include "common/game/party.h"
#include "protocol/codec/pack.h"
#include "protocol/snapshot/stream.h"

enum {
    MESSAGE_MINIATURES = 56,
    MINIATURE_INTERVAL = 4 * SNAPSHOT_INTERVAL, // in ticks
    // Changes that do not fit wait for the next message. A whole one is larger.
    MAX_MINIATURES_SIZE = 480,
    MINIATURE_WORDS = 43,
    MOTION_SIZE = 3,
};

typedef struct Miniature {
    BoardSummary summary;
    int target;        // or NO_BOARD
    uint8_t rows_sent; // modulo 256
} Miniature;

// A miniature as it travels. Both ends keep one for each board. All zeros is an empty board.
typedef struct PackedMiniature {
    uint8_t motion[MOTION_SIZE]; // the paddle and the first ball, which are sent while they move
    uint16_t words[MINIATURE_WORDS]; // the rest, in ten bits each
} PackedMiniature;

Miniature miniature_unpack(const PackedMiniature *packed);

// Zero it and set `count` to begin.
typedef struct MiniatureSender {
    int count;
    int next_changed, next_whole; // the boards whose turn it is
    PackedMiniature boards[PARTY_BOARDS];
    uint64_t moved,
        moved_before; // a bit for each board: since the last message, and the one before
    // A bit for each word that is still to be sent for the first time, and for the second.
    uint64_t unsent[PARTY_BOARDS], unrepeated[PARTY_BOARDS];
} MiniatureSender;

void miniatures_set(MiniatureSender *sender, int board, const Miniature *miniature);

typedef struct MiniaturesHeader {
    int round; // modulo STREAM_NUMBERS
    Tick tick;
    bool is_whole;
} MiniaturesHeader;

void miniatures_write_changes(MiniatureSender *sender, int round, Tick tick, Writer *out);
// For a client that has nothing yet. Send it reliably.
void miniatures_write_whole(const MiniatureSender *sender, int round, Tick tick, Writer *out);

// These take the fields that follow the type.
MiniaturesHeader miniatures_read_header(Reader *from);
// False if it is malformed, and `boards` may then be changed in part.
bool miniatures_read_body(Reader *from, PackedMiniature *boards, int count);
