// Level sets on disk.
#pragma once

#include "common/levels/catalog.h"
#include "common/levels/level_file.h"
#include "common/os/file.h"

// The built-in sets, then those in `folders`, then, if `installed`, the LBreakout sets on this
// machine. The first set of a name is kept. What cannot be loaded is logged and skipped, so the
// result is NULL only if memory ran out. Blocks, and may run on any thread.
Catalog *level_folders_load(const char *const *folders, int count, bool installed);

typedef struct LevelSource {
    char name[SET_NAME_SIZE]; // of the set: the file's, without a folder or ".txt"
    FileContents contents;
    LevelFile file; // its `error` also tells of a file that could not be read
} LevelSource;

void level_source_open(LevelSource *source, const char *path);
void level_source_close(LevelSource *source);
