// The monotonic clock that programs hand to the cores.
#pragma once

#include "protocol/net.h"

#include <uv.h>

static inline Micros clock_now(void) {
    return (Micros)(uv_hrtime() / 1000);
}
