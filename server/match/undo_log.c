#include "server/match/undo_log.h"

#include <assert.h>
#include <stddef.h>
#include <string.h>

// So the first block of a turn always holds the tick. It is the last to be undone and the first to
// be replaced, and a world that has the right tick again is complete.
_Static_assert(offsetof(World, scene.tick) == 0, "a world must begin with its tick");

static void add_if_changed(UndoLog *log, const World *before, const World *after, uint32_t offset) {
    const uint8_t *old = (const uint8_t *)before + offset;
    if (memcmp(old, (const uint8_t *)after + offset, UNDO_BLOCK_SIZE) != 0) {
        UndoBlock *block = &log->blocks[log->count++ % UNDO_BLOCKS];
        block->tick = before->scene.tick;
        block->offset = offset;
        memcpy(block->bytes, old, UNDO_BLOCK_SIZE);
    }
}

void undo_log_add(UndoLog *log, const World *before, const World *after) {
    assert(before->scene.tick < after->scene.tick);
    const uint32_t last = sizeof(World) - UNDO_BLOCK_SIZE; // it may overlap the one before
    for (uint32_t offset = 0; offset < last; offset += UNDO_BLOCK_SIZE) {
        add_if_changed(log, before, after, offset);
    }
    add_if_changed(log, before, after, last);
}

bool undo_log_rewind(const UndoLog *log, World *world, Tick tick) {
    for (uint64_t back = 1; back <= log->count && back <= UNDO_BLOCKS; back++) {
        const UndoBlock *block = &log->blocks[(log->count - back) % UNDO_BLOCKS];
        if (block->tick < tick) {
            break;
        }
        memcpy((uint8_t *)world + block->offset, block->bytes, UNDO_BLOCK_SIZE);
    }
    return world->scene.tick == tick;
}
