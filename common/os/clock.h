// The monotonic clock that programs hand to the cores.
#pragma once

#include "common/base/net.h"

#include <uv.h>

static inline Micros platform_now(void) {
    return (Micros)(uv_hrtime() / 1000);
}
