#include "common/levels/edit/document_internal.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool document_reserve(Document *document) {
    if (document->count == MAX_SET_LEVELS) {
        return false;
    }
    if (document->count == document->capacity) {
        int capacity = 2 * document->capacity + 8;
        DocumentLevel *grown = realloc(document->levels, sizeof *grown * (size_t)capacity);
        if (!grown) {
            return false;
        }
        document->levels = grown;
        document->capacity = capacity;
    }
    return true;
}

Document *document_create(void) {
    Document *document = calloc(1, sizeof *document);
    if (!document || !document_reserve(document)) {
        document_destroy(document);
        return NULL;
    }
    document->line_end = "\n";
    document->levels[0] = (DocumentLevel){0};
    level_clear(&document->levels[0].level);
    document->count = 1;
    return document;
}

void document_destroy(Document *document) {
    if (document) {
        free(document->source);
        free(document->versions);
        free(document->levels);
        free(document);
    }
}

int document_count(const Document *document) {
    return document->count;
}

const Level *document_level(const Document *document, int index) {
    assert(index >= 0 && index < document->count);
    return &document->levels[index].level;
}

static void put_in(Document *document, int index, const DocumentLevel *level) {
    DocumentLevel *place = &document->levels[index];
    memmove(place + 1, place, sizeof *place * (size_t)(document->count++ - index));
    *place = *level;
}

static void take_out(Document *document, int index, DocumentLevel *level) {
    DocumentLevel *place = &document->levels[index];
    *level = *place;
    memmove(place, place + 1, sizeof *place * (size_t)(--document->count - index));
}

// Returns the index of the level that shows the change.
static int apply(Document *document, Change *change) {
    const Change given = *change;
    switch (given.kind) {
    case CHANGE_REPLACE:
        change->level = document->levels[given.index];
        document->levels[given.index] = given.level;
        break;
    case CHANGE_INSERT:
        put_in(document, given.index, &given.level);
        change->kind = CHANGE_REMOVE;
        break;
    case CHANGE_REMOVE:
        take_out(document, given.index, &change->level);
        change->kind = CHANGE_INSERT;
        break;
    case CHANGE_MOVE:
        take_out(document, given.index, &change->level);
        put_in(document, given.to, &change->level);
        change->index = given.to;
        change->to = given.index;
        break;
    }
    change->revision = document->revision;
    document->revision = given.revision;
    return change->index < document->count ? change->index : document->count - 1;
}

static Change *change_at(Document *document, int place) {
    return &document->history[(document->oldest + place) % UNDO_LIMIT];
}

static void record(Document *document, Change change) {
    if (document->done == UNDO_LIMIT) {
        document->oldest = (document->oldest + 1) % UNDO_LIMIT;
        document->done--;
    }
    change.revision = ++document->last_revision;
    apply(document, &change);
    *change_at(document, document->done++) = change;
    document->undone = 0;
}

static bool is_same_level(const Level *a, const Level *b) {
    return strcmp(a->title, b->title) == 0 && strcmp(a->author, b->author) == 0 &&
           memcmp(a->bricks, b->bricks, sizeof a->bricks) == 0 &&
           memcmp(a->extras, b->extras, sizeof a->extras) == 0;
}

void document_replace(Document *document, int index, const Level *level) {
    if (!is_same_level(document_level(document, index), level)) {
        record(document, (Change){CHANGE_REPLACE, index,
                                  .level = {*level, document->levels[index].verbatim}});
    }
}

static bool insert(Document *document, int index, DocumentLevel level) {
    assert(index >= 0 && index <= document->count);
    if (!document_reserve(document)) {
        return false;
    }
    record(document, (Change){CHANGE_INSERT, index, .level = level});
    return true;
}

bool document_insert(Document *document, int index, const Level *level) {
    return insert(document, index, (DocumentLevel){.level = *level});
}

bool document_duplicate(Document *document, int index) {
    assert(index >= 0 && index < document->count);
    return insert(document, index + 1, document->levels[index]);
}

void document_remove(Document *document, int index) {
    assert(index >= 0 && index < document->count && document->count > 1);
    record(document, (Change){CHANGE_REMOVE, .index = index});
}

void document_move(Document *document, int from, int to) {
    assert(from >= 0 && from < document->count && to >= 0 && to < document->count);
    if (from != to) {
        record(document, (Change){CHANGE_MOVE, from, .to = to});
    }
}

bool document_can_undo(const Document *document) {
    return document->done > 0;
}

bool document_can_redo(const Document *document) {
    return document->undone > 0;
}

int document_undo(Document *document) {
    assert(document_can_undo(document));
    document->undone++;
    return apply(document, change_at(document, --document->done));
}

int document_redo(Document *document) {
    assert(document_can_redo(document));
    document->undone--;
    return apply(document, change_at(document, document->done++));
}

int64_t document_revision(const Document *document) {
    return document->revision;
}
