// Fixed point to floating point and back, for drawing and steering. The rules use no floats.
#pragma once

#include <math.h>

#include "common/physics/fixed.h"

static inline float to_float(Fixed value) {
    return (float)value / FIXED_ONE;
}

static inline Fixed to_fixed(float value) {
    return (Fixed)lroundf(value * FIXED_ONE);
}
