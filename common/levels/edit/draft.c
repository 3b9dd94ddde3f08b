#include "common/levels/edit/draft.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIGNATURE "Breakout draft "

enum {
    HEADER_SIZE = 128,
};

static char *append(char *end, FileSpan span) {
    memcpy(end, span.size > 0 ? span.start : "", span.size);
    return end + span.size;
}

char *draft_encode(const Draft *draft, size_t *size) {
    char header[HEADER_SIZE];
    size_t length = (size_t)snprintf(
        header, sizeof header, SIGNATURE "%d\n%" PRId64 " %d %" PRIu64 " %d %d\n", DRAFT_VERSION,
        draft->time, draft->level, draft->digest, (int)draft->name.size, (int)draft->path.size);
    *size = length + draft->name.size + draft->path.size + draft->text.size;
    char *bytes = malloc(*size);
    if (bytes) {
        char *end = append(bytes, (FileSpan){header, length});
        append(append(append(end, draft->name), draft->path), draft->text);
    }
    return bytes;
}

// Reads a number up to `highest`, and the character that must follow it.
static bool take_number(const char **next, uint64_t highest, char after, uint64_t *number) {
    char *end;
    *number = strtoull(*next, &end, 10);
    bool found = end > *next && *end == after && *number <= highest;
    *next = end + found;
    return found;
}

bool draft_decode(const void *bytes, size_t size, Draft *draft) {
    char header[HEADER_SIZE] = "";
    append(header, (FileSpan){bytes, size < sizeof header ? size : sizeof header - 1});
    const char *next = header + strlen(SIGNATURE);
    uint64_t version;
    uint64_t time;
    uint64_t level;
    uint64_t name_size;
    uint64_t path_size;
    if (strncmp(header, SIGNATURE, strlen(SIGNATURE)) != 0 ||
        !take_number(&next, UINT64_MAX, '\n', &version) || version != DRAFT_VERSION ||
        !take_number(&next, INT64_MAX, ' ', &time) ||
        !take_number(&next, MAX_SET_LEVELS - 1, ' ', &level) ||
        !take_number(&next, UINT64_MAX, ' ', &draft->digest) ||
        !take_number(&next, size, ' ', &name_size) || !take_number(&next, size, '\n', &path_size)) {
        return false;
    }
    size_t header_size = (size_t)(next - header);
    if (header_size + name_size + path_size > size) {
        return false;
    }
    draft->time = (int64_t)time;
    draft->level = (int)level;
    draft->name = (FileSpan){(const char *)bytes + header_size, (size_t)name_size};
    draft->path = (FileSpan){draft->name.start + name_size, (size_t)path_size};
    draft->text = (FileSpan){draft->path.start + path_size,
                             size - header_size - draft->name.size - draft->path.size};
    return true;
}
