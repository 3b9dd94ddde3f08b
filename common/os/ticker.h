// A timer aimed at absolute deadlines. A repeating timer counts whole milliseconds, which cannot
// make 60 Hz; deadlines on the clock do not drift however each wake-up is rounded.
#pragma once

#include "common/base/net.h"

#include <uv.h>

// Returns the next deadline, or NEVER to sleep with no timer running.
typedef Micros (*TimerCallback)(void *context, Micros now);

typedef struct Ticker {
    uv_timer_t timer;
    TimerCallback tick;
    void *context;
    Micros deadline;
} Ticker;

// The ticker starts asleep.
void ticker_init(Ticker *ticker, uv_loop_t *loop, TimerCallback tick, void *context);

// Brings the next call forward to `deadline`, unless one is due sooner.
void ticker_wake_by(Ticker *ticker, Micros deadline);

// May be called from the tick. The memory must last until the loop has run once more.
void ticker_close(Ticker *ticker);
