// One kind of request to storage: whether one is under way, and when to try again after a failure.
#pragma once

#include "common/base/time.h"

#include <stdbool.h>

#define FIRST_RETRY_DELAY MILLISECONDS(250)
#define LONGEST_RETRY_DELAY SECONDS(5)

// All zeros has never been tried.
typedef struct Retry {
    bool busy, failing;
    Micros failing_since;
    Micros next_at; // no attempt may begin before this
    uint64_t failures;
} Retry;

// When the next attempt may begin: NEVER while one is under way.
static inline Micros retry_due(const Retry *retry) {
    return retry->busy ? NEVER : retry->next_at;
}

// After a failure it waits as long again as the trouble has lasted, within the two limits.
static inline void retry_finish(Retry *retry, Micros now, bool succeeded) {
    if (!succeeded) {
        retry->failing_since = retry->failing ? retry->failing_since : now;
        Micros delay = later_of(now - retry->failing_since, FIRST_RETRY_DELAY);
        retry->next_at = now + earlier_of(delay, LONGEST_RETRY_DELAY);
        retry->failures++;
    }
    retry->busy = false;
    retry->failing = !succeeded;
}
