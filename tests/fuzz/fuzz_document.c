// Any bytes as a set in the editor, bare or in a draft. What opens must save as a file that the
// game reads as the same levels, and that saves unchanged in its turn.
#include <stdlib.h>
#include <string.h>

#include "common/levels/edit/document.h"
#include "common/levels/edit/draft.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static void require_same_levels(FileSpan first, FileSpan second) {
    LevelFile files[] = {level_file_open(first.start, first.size),
                         level_file_open(second.start, second.size)};
    Level levels[2];
    while (level_file_next(&files[0], &levels[0])) {
        require(level_file_next(&files[1], &levels[1]));
        require(memcmp(&levels[0], &levels[1], sizeof(Level)) == 0);
    }
    require(!level_file_next(&files[1], &levels[1]) && !files[0].error[0] && !files[1].error[0]);
}

// NULL if the text is refused.
static char *rewrite(FileSpan text, size_t *size) {
    char error[LEVEL_ERROR_SIZE];
    Document *document = document_read(text.start, text.size, error);
    require(document || strncmp(error, "line ", 5) == 0);
    char *written = document ? document_write(document, size) : NULL;
    document_destroy(document);
    return written;
}

static void require_salvage_is_sound(FileSpan text) {
    Document *document = document_salvage(text.start, text.size, &(LevelFaults){0});
    size_t size;
    char *saved = document ? document_write(document, &size) : NULL;
    char *again = saved ? rewrite((FileSpan){saved, size}, &size) : NULL;
    require(!document || again);
    free(again);
    free(saved);
    document_destroy(document);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Draft draft;
    FileSpan text =
        draft_decode(bytes, size, &draft) ? draft.text : (FileSpan){(const char *)bytes, size};
    size_t first_size;
    char *first = rewrite(text, &first_size);
    if (first) {
        require_same_levels(text, (FileSpan){first, first_size});
        size_t second_size;
        char *second = rewrite((FileSpan){first, first_size}, &second_size);
        require(second && second_size == first_size && memcmp(first, second, first_size) == 0);
        free(second);
    }
    free(first);
    require_salvage_is_sound(text);
    return 0;
}
