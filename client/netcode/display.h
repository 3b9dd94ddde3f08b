// Turns a timeline into the scene of one frame, with each thing shown at its own time.
#pragma once

#include "client/netcode/accuracy.h"
#include "client/netcode/time_warp.h"

// What the display remembers about one ball or drop. Id 0 marks an unused track.
typedef struct Track {
    int32_t id;
    double time;             // its display time; see time_warp.h
    bool in_flight;          // as last drawn
    Vec position;            // as last drawn, before the error was added
    double error_x, error_y; // px from its true place after corrections; fades to 0
    int64_t jumped_flight;   // the last flight that had a jump, from 1, so each counts once
} Track;

enum {
    // The scenes at the two clocks may each hold a full set of different bodies.
    BALL_TRACKS = 2 * SCENE_BALLS,
    DROP_TRACKS = 2 * SCENE_DROPS,
};

// Zero it to begin.
typedef struct Display {
    Track balls[BALL_TRACKS];
    Track drops[DROP_TRACKS];
    Tick revealed[SCENE_CELLS];           // a cell's changes up to this tick have been shown
    uint8_t confirmed_cells[SCENE_CELLS]; // as of the previous frame
    float largest_correction;             // in px; its reader resets it
} Display;

// `scene` holds the frame before, and is replaced.
void display_build(Display *display, const FrameTime *now, Scene *scene, StreamStats *stats);
