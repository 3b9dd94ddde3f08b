// A world's recent past, kept as the few blocks of bytes that each turn changed. Whole copies would
// be twenty times the size, and hundreds of matches would spend their time fetching them from
// memory.
#pragma once

#include "common/game/world.h"

enum {
    UNDO_BLOCK_SIZE = 32,
    // A usual turn changes about 10 blocks, and one of the fullest world about 70.
    UNDO_BLOCKS = 1024,
};

typedef struct UndoBlock {
    Tick tick; // of the world that had these bytes
    uint32_t offset;
    uint8_t bytes[UNDO_BLOCK_SIZE];
} UndoBlock;

// Set `count` to 0 to begin. The newest blocks replace the oldest.
typedef struct UndoLog {
    uint64_t count; // ever added
    UndoBlock blocks[UNDO_BLOCKS];
} UndoLog;

// `before` must be the world that was `after` the last time.
void undo_log_add(UndoLog *log, const World *before, const World *after);

// Turns the newest world back into the one of `tick`. If the log has no such world it returns
// false, and `world` is of no use.
bool undo_log_rewind(const UndoLog *log, World *world, Tick tick);
