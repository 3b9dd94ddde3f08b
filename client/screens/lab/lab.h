// The state of LAB_SCREEN. The lab holds no physics of its own: every figure that it shows comes
// from common/physics.
#pragma once

#include "client/screens/lab/paddle_model.h"
#include "client/screens/lab/sweep_model.h"

typedef enum LabView {
    LAB_PADDLE,
    LAB_SWEEP,
    LAB_VIEW_COUNT,
} LabView;

typedef struct Lab {
    int view; // LabView
    PaddleLab paddle;
    SweepLab sweep;
} Lab;
