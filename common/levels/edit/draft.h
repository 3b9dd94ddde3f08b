// Unsaved work, as it is kept against a crash. A draft is two lines of text, and then three parts
// with nothing between them:
//
//     Breakout draft 1
//     TIME LEVEL DIGEST NAME_SIZE PATH_SIZE
//     the set's name, its path, and its level file
#pragma once

#include "common/levels/level_file.h"

enum {
    DRAFT_VERSION = 1,
    MAX_DRAFT_SIZE = 2 * MAX_LEVEL_FILE_SIZE,
};

typedef struct Draft {
    int64_t time;    // of the last change, in seconds since 1970
    int level;       // the index of the one that was open
    uint64_t digest; // of the file at `path`, when it was opened or last saved
    FileSpan name;
    FileSpan path; // empty for a set that has no file yet
    FileSpan text;
} Draft;

// The caller frees the result. NULL if memory ran out.
char *draft_encode(const Draft *draft, size_t *size);
// The spans point into `bytes`. False if this is no draft of DRAFT_VERSION. The level file may be
// cut off, so the start of a draft is enough to learn its name.
bool draft_decode(const void *bytes, size_t size, Draft *draft);
