#include "tests/support/set_text.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LEVEL_SIZE = 700,
};

OwnSet *make_own_set(const char *name, Mode mode, const char *title, int levels) {
    size_t capacity = (size_t)levels * LEVEL_SIZE;
    char *text = malloc(capacity);
    size_t size = 0;
    for (int level = 1; text && level <= levels; level++) {
        size += snprintf(text + size, capacity - size, "Level:\nAnn\n%s %d\n", title, level);
        for (int row = 0; row < 2 * LEVEL_ROWS; row++) {
            size += snprintf(text + size, capacity - size, "%s%s\n",
                             row == 0            ? "Bricks:\n"
                             : row == LEVEL_ROWS ? "Bonus:\n"
                                                 : "",
                             row == LEVEL_ROWS - 1 ? "**************" : "..............");
        }
    }
    char error[LEVEL_ERROR_SIZE];
    OwnSet *set = own_set_parse(name, mode, text, size, error);
    free(text);
    if (!set) {
        abort();
    }
    return set;
}
