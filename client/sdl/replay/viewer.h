// The state of REPLAY_SCREEN.
#pragma once

#include "client/sdl/board/board.h"
#include "client/sdl/replay/projector.h"

typedef struct ReplayViewer {
    Projector *projector;
    Board *board;
    bool paused;
    int speed; // a row of the viewer's table of speeds
} ReplayViewer;
