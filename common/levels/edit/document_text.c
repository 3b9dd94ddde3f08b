// A Document from and to the text of a level file.
#include "common/levels/edit/document_internal.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"

typedef struct DocumentReader {
    Document *document;
    int version_capacity, faults;
    bool out_of_memory;
} DocumentReader;

static void keep_version(void *context, FileSpan version) {
    DocumentReader *reader = context;
    Document *document = reader->document;
    if (document->version_count == reader->version_capacity) {
        int capacity = 2 * reader->version_capacity + 1;
        FileSpan *grown = realloc(document->versions, sizeof *grown * (size_t)capacity);
        if (!grown) {
            reader->out_of_memory = true;
            return;
        }
        document->versions = grown;
        reader->version_capacity = capacity;
    }
    // LBreakout reads no level of a file that starts with "Version:" and nothing more.
    document->starts_with_version |=
        document->count == 0 && document->version_count == 0 && version.size > 0;
    document->versions[document->version_count++] = version;
}

static void count_fault(void *context, const char *fault) {
    (void)fault;
    ((DocumentReader *)context)->faults++;
}

static bool has_bricks(const Level *level) {
    Level blank;
    level_clear(&blank);
    return memcmp(level->bricks, blank.bricks, sizeof blank.bricks) != 0;
}

static void read_levels(DocumentReader *reader, LevelFile *file) {
    Document *document = reader->document;
    file->found_version = keep_version;
    file->report = count_fault;
    file->version_context = file->report_context = reader;
    for (bool is_whole = true; is_whole && !reader->out_of_memory;) {
        int earlier_faults = reader->faults;
        DocumentLevel next = {0};
        is_whole = level_file_next_verbatim(file, &next.level, &next.verbatim);
        if (reader->faults > earlier_faults) {
            // A fifteenth column may then be half of a character.
            next.verbatim =
                (Verbatim){.author = next.verbatim.author, .title = next.verbatim.title};
        }
        if (is_whole || has_bricks(&next.level)) {
            reader->out_of_memory |= !document_reserve(document);
            if (!reader->out_of_memory) {
                document->levels[document->count++] = next;
            }
        }
    }
}

static bool has_windows_line_ends(const char *text) {
    return strncmp(text + strcspn(text, "\r\n"), "\r\n", 2) == 0;
}

Document *document_salvage(const void *bytes, size_t size, LevelFaults *faults) {
    *faults = (LevelFaults){1, "out of memory"};
    Document *document = calloc(1, sizeof *document);
    if (!document || !(document->source = calloc(size + 1, 1))) {
        document_destroy(document);
        return NULL;
    }
    memcpy(document->source, size > 0 ? bytes : "", size);
    document->line_end = has_windows_line_ends(document->source) ? "\r\n" : "\n";
    LevelFile file = level_file_open(document->source, size);
    DocumentReader reader = {.document = document, .faults = file.error[0] != '\0'};
    read_levels(&reader, &file);
    if (!reader.out_of_memory) {
        faults->count = reader.faults;
        memcpy(faults->first, file.error, LEVEL_ERROR_SIZE);
    }
    if (reader.out_of_memory || document->count == 0) {
        document_destroy(document);
        return NULL;
    }
    return document;
}

Document *document_read(const void *bytes, size_t size, char error[LEVEL_ERROR_SIZE]) {
    LevelFaults faults;
    Document *document = document_salvage(bytes, size, &faults);
    memcpy(error, faults.first, LEVEL_ERROR_SIZE);
    if (faults.count > 0) {
        document_destroy(document);
        return NULL;
    }
    return document;
}

// With no `text` it only counts.
typedef struct DocumentWriter {
    const Document *document;
    char *text;
    size_t size;
} DocumentWriter;

static void put(DocumentWriter *writer, const char *bytes, size_t size) {
    if (writer->text) {
        memcpy(writer->text + writer->size, bytes, size);
    }
    writer->size += size;
}

static void put_line(DocumentWriter *writer, const char *start, FileSpan rest) {
    put(writer, start, strlen(start));
    if (rest.size > 0) {
        put(writer, rest.start, rest.size);
    }
    put(writer, writer->document->line_end, strlen(writer->document->line_end));
}

// The file's own bytes stand for as long as they read as the text does.
static void put_text(DocumentWriter *writer, const char *text, FileSpan original) {
    char read_as[LEVEL_TEXT_SIZE];
    text_clean(read_as, sizeof read_as, original.start, original.size);
    if (strcmp(read_as, text) == 0) {
        put_line(writer, "", original);
    } else {
        text_copy(read_as, sizeof read_as, text);
        put_line(writer, read_as, (FileSpan){0});
    }
}

static void put_row(DocumentWriter *writer, const char *cells, const char *after) {
    put_line(writer, cells, (FileSpan){after, *after != '\0'});
}

static void put_level(DocumentWriter *writer, const DocumentLevel *kept) {
    put_line(writer, "Level:", (FileSpan){0});
    put_text(writer, kept->level.author, kept->verbatim.author);
    put_text(writer, kept->level.title, kept->verbatim.title);
    put_line(writer, "Bricks:", (FileSpan){0});
    for (int row = 0; row < LEVEL_ROWS; row++) {
        put_row(writer, kept->level.bricks[row], &kept->verbatim.after_bricks[row]);
    }
    put_line(writer, "Bonus:", (FileSpan){0});
    for (int row = 0; row < LEVEL_ROWS; row++) {
        put_row(writer, kept->level.extras[row], &kept->verbatim.after_extras[row]);
    }
}

// LBreakout stops at any version line but the first line of the file, so the others go last.
static void put_file(DocumentWriter *writer, int first, int count) {
    const Document *document = writer->document;
    int version = 0;
    if (document->starts_with_version) {
        put_line(writer, "Version:", document->versions[version++]);
    }
    for (int index = first; index < first + count; index++) {
        put_level(writer, &document->levels[index]);
    }
    for (; version < document->version_count; version++) {
        put_line(writer, "Version:", document->versions[version]);
    }
}

static char *write_levels(const Document *document, int first, int count, size_t *size) {
    DocumentWriter counter = {.document = document};
    put_file(&counter, first, count);
    DocumentWriter writer = {.document = document, .text = calloc(counter.size + 1, 1)};
    put_file(&writer, first, count);
    *size = writer.size;
    return writer.text;
}

char *document_write(const Document *document, size_t *size) {
    return write_levels(document, 0, document->count, size);
}

char *document_write_level(const Document *document, int index, size_t *size) {
    assert(index >= 0 && index < document->count);
    return write_levels(document, index, 1, size);
}
