// Turns a timeline into the scene of one frame, with each thing shown at its own time.
#pragma once

#include "client/netcode/accuracy.h"
#include "client/netcode/time_warp.h"

// A ball or drop that the screen is following. Id 0 marks an unused one.
typedef struct Track {
    int32_t id;
    double time;
    bool in_flight;          // as last drawn
    Vec position;            // as last drawn, less the error
    double error_x, error_y; // what is left to fade of corrections, in px
    int64_t jumped_flight;   // the last flight counted as one with a jump, from 1
} Track;

enum {
    // Things that only one of the two clocks can see need tracks too.
    BALL_TRACKS = 2 * SCENE_BALLS,
    DROP_TRACKS = 2 * SCENE_DROPS,
};

// Zero it to begin.
typedef struct Display {
    Track balls[BALL_TRACKS];
    Track drops[DROP_TRACKS];
    Tick revealed[SCENE_CELLS]; // a cell's changes up to this tick have been shown
    uint8_t confirmed_cells[SCENE_CELLS];
    float largest_correction; // in px; its reader resets it
} Display;

// `scene` holds the frame before, and is replaced.
void display_build(Display *display, const FrameTime *now, Scene *scene, StreamStats *stats);
