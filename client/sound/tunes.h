// The notes for each cue. All are in C major, so cues that overlap do not clash.
#pragma once

#include "client/sound/sound.h"
#include "client/sound/synth.h"

// What is remembered from one view to the next. Starts zeroed.
typedef struct Tunes {
    int combo;     // frames that broke a brick since the viewer last touched a ball
    int countdown; // the number that last sounded
    int counted;   // the step of a level's bonuses that last sounded
    int beat;      // of the heart, whether or not it sounded
} Tunes;

void tunes_play_view(Tunes *tunes, Synth *synth, const View *view);
void tunes_play_ui(Synth *synth, UiSound which);
