// Puts a line that mixes directions into the order in which it is shown.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Decodes at most MAX_DRAWN_TEXT bytes of UTF-8 into characters from left to right, with Arabic
// letters in their joined forms. `shown` has room for `size`. Returns how many there are.
int bidi_visual_order(const char *text, size_t size, uint32_t *shown);
