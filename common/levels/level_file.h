// Reads the LBreakout text format, one level at a time. docs/levels.md describes it.
#pragma once

#include <stddef.h>

#include "common/levels/level_set.h"

enum {
    MAX_LEVEL_FILE_SIZE = 4 * 1024 * 1024,
    LEVEL_ERROR_SIZE = 160,
};

// Some bytes of the file, as they are.
typedef struct FileSpan {
    const char *start;
    size_t size;
} FileSpan;

// What a level's lines hold beyond a Level, which an editor must write back.
typedef struct Verbatim {
    FileSpan author, title;                                  // of any length and encoding
    char after_bricks[LEVEL_ROWS], after_extras[LEVEL_ROWS]; // a fifteenth column, or NUL
} Verbatim;

typedef struct LevelFile {
    const char *next, *end;
    int line;                     // the last one read, from 1
    int level_count;              // read so far
    char error[LEVEL_ERROR_SIZE]; // the line and the cause of the first fault, or empty
    // If this is set after opening, it is told of each later fault, and reading goes on past them.
    // A cell or a row that could not be read is then empty.
    void (*report)(void *context, const char *fault);
    void *report_context;
    // If this is set, it is given what follows the colon of each "Version:" line.
    void (*found_version)(void *context, FileSpan version);
    void *version_context;
} LevelFile;

// `bytes` must outlive the result.
LevelFile level_file_open(const void *bytes, size_t size);
// Goes on in other bytes, between two levels. The counts of lines and levels carry over.
void level_file_feed(LevelFile *file, const void *bytes, size_t size);

// False at the end of the file, and at a fault unless `report` is set. A fault sets `error`.
bool level_file_next(LevelFile *file, Level *level);
// The same, but extras stay in cells where no brick can drop them.
bool level_file_next_verbatim(LevelFile *file, Level *level, Verbatim *verbatim);

// Reads the rest of the file as a set, which the caller destroys. On a fault this sets `error`,
// and the set is empty. A name that starts with "N_" makes it a set for duels.
LevelSet level_file_read_set(LevelFile *file, const char *name);

// The name of the set in a file: the file's, without a folder or ".txt".
void level_file_set_name(const char *path, char name[SET_NAME_SIZE]);
// The mode that a set of this name is for.
Mode level_file_mode(const char *set_name);
