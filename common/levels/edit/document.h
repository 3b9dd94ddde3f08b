// A level set that is being edited: every level of its file, whatever the game ignores in them,
// and the changes that can be undone.
#pragma once

#include "common/levels/level_file.h"

enum {
    UNDO_LIMIT = 1000, // older changes are forgotten
};

typedef struct Document Document;

typedef struct LevelFaults {
    int count;
    char first[LEVEL_ERROR_SIZE]; // the line and the cause, or empty
} LevelFaults;

// One empty level. NULL if memory ran out.
Document *document_create(void);
// Copies the text of a level file. NULL, with the line and the cause in `error`, on a fault.
Document *document_read(const void *bytes, size_t size, char error[LEVEL_ERROR_SIZE]);
// The same, but it reads on past faults, and leaves out what it cannot read. NULL, with the cause
// in `faults->first`, if no level is left or memory ran out.
Document *document_salvage(const void *bytes, size_t size, LevelFaults *faults);
// Accepts NULL.
void document_destroy(Document *document);

// The file's text, in the strict form that LBreakout reads, with a NUL after `*size` bytes. The
// caller frees it. NULL if memory ran out.
char *document_write(const Document *document, size_t *size);
// The same for a file that holds one of the levels.
char *document_write_level(const Document *document, int index, size_t *size);

// There is always at least one level. The pointer lasts until the next change.
int document_count(const Document *document);
const Level *document_level(const Document *document, int index);

// Each of these is one step to undo, unless it changes nothing. The two that add a level give
// false if there are MAX_SET_LEVELS or memory ran out.
void document_replace(Document *document, int index, const Level *level);
bool document_insert(Document *document, int index, const Level *level);
bool document_duplicate(Document *document, int index); // the copy follows the original
void document_remove(Document *document, int index);    // needs two levels
void document_move(Document *document, int from, int to);

bool document_can_undo(const Document *document);
bool document_can_redo(const Document *document);
// Both return the index of the level that shows the change.
int document_undo(Document *document);
int document_redo(Document *document);

// Names the present contents. It starts at 0, each change gives a new number, and undoing the
// change brings the old number back.
int64_t document_revision(const Document *document);
