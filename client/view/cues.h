// Finds what became visible between one frame and the next. Cues come from the drawn scenes alone,
// so they match the screen under either netcode and in a replay.
#pragma once

#include "client/view/view.h"

// Zero it to start afresh, as after a seek: the next frame then gives no cues.
typedef struct CueTracker {
    bool started;
    Scene shown;
    Tick broken_at[SCENE_CELLS]; // so that a brick brought back by a correction breaks silently
    Tick rescue_ends;            // that of the last rescue to be cued
    RowStatus most_rows; // the highest of each total so far, and the latest entry of the queue
} CueTracker;

// Fills the view's cues from its scene.
void cues_track(CueTracker *tracker, View *view);
