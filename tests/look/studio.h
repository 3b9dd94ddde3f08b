// A window with a canvas and a board, and a match for them to show, for tests, the frame
// benchmark and the manual's pictures. SDL_VIDEODRIVER chooses the driver as usual.
#pragma once

#include "client/board/board.h"
#include "client/view/cues.h"
#include "tests/support/bot_match.h"

typedef struct Studio {
    SDL_Window *window;
    SDL_Renderer *renderer;
    Canvas *canvas;
    Board *board;
    BoardInfo info;
    View view;
    NetHistory history;
    BotMatch match;
    CueTracker cues;
} Studio;

// Exits with SDL's error if it cannot.
Studio *studio_open(int width, int height);
void studio_close(Studio *studio);

// Starts strong bots on a built-in level, seen from `seat`.
void studio_start(Studio *studio, Mode mode, int players, int level, int seat);
// Plays on, showing the board each tick as a frame.
void studio_play(Studio *studio, int ticks);
// Replaces the view with frame `number` of the fullest world: every row of the scene in use, more
// cues than any pool of particles holds, scores that keep changing, and the network graph.
// Numbers count up from 0. The board is not updated.
void studio_show_fullest(Studio *studio, int number);

// One whole frame of the view, which is left with the renderer.
void studio_draw(Studio *studio);
