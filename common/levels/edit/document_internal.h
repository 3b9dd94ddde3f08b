// What the files that read, write and change a Document share.
#pragma once

#include "common/levels/edit/document.h"

typedef struct DocumentLevel {
    Level level;
    Verbatim verbatim; // points into Document.source
} DocumentLevel;

typedef enum ChangeKind {
    CHANGE_REPLACE,
    CHANGE_INSERT,
    CHANGE_REMOVE,
    CHANGE_MOVE,
} ChangeKind;

// Applying a change turns it into its own inverse, so one record serves both undo and redo.
typedef struct Change {
    ChangeKind kind;
    int index, to;
    DocumentLevel level;
    int64_t revision; // that applying it leads to
} Change;

struct Document {
    char *source; // the file as it was read, or NULL
    const char *line_end;
    FileSpan *versions;
    int version_count;
    bool starts_with_version;

    DocumentLevel *levels;
    int count, capacity; // the capacity never falls, so undo and redo need no memory

    int64_t revision, last_revision;
    Change history[UNDO_LIMIT]; // a ring
    int oldest, done, undone;
};

// Makes room for one more level. False if it is one too many, or memory ran out.
bool document_reserve(Document *document);
