// Keeps an idle server small. Left alone, glibc gives each thread a heap of its own and keeps what
// was freed there. With other C libraries these do nothing.
#pragma once

// Call before starting threads.
void heap_share_between_threads(void);
void heap_return_unused(void);
