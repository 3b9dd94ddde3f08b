#include "server/dedicated/heap.h"

#include <stdlib.h> // defines __GLIBC__

#if defined(__GLIBC__)
#include <malloc.h>
#endif

void heap_share_between_threads(void) {
#if defined(__GLIBC__)
    mallopt(M_ARENA_MAX, 1);
#endif
}

void heap_return_unused(void) {
#if defined(__GLIBC__)
    malloc_trim(0);
#endif
}
