// Asks the processor to fetch memory that is about to be used. It changes nothing but speed.
#pragma once

#include <stddef.h>

enum {
    CACHE_LINE_SIZE = 64,
};

// Accepts NULL.
static inline void prefetch(const void *start, size_t size) {
#if defined(__GNUC__)
    for (size_t offset = 0; start && offset < size; offset += CACHE_LINE_SIZE) {
        __builtin_prefetch((const char *)start + offset);
    }
#endif
}
