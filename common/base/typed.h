// Text as people type and paste it. Unlike <ctype.h>, nothing here depends on the locale.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Copies `size` bytes to `out` in lower case, terminated, without white space and without the
// invisible characters that editors and chat programs add. False if that does not fit.
bool typed_squeeze(char *out, size_t capacity, const char *text, size_t size);
