// Which notes mark what. Everything is in C major, so any pile of cues sounds well together.
#pragma once

#include "client/sound/sound.h"
#include "client/sound/synth.h"

// What one view's sounds need to know of those before. All zeros is the start.
typedef struct Tunes {
    int combo;     // frames that broke a brick since the viewer last touched a ball
    int countdown; // the number that last sounded
} Tunes;

void tunes_play_view(Tunes *tunes, Synth *synth, const View *view);
void tunes_play_ui(Synth *synth, UiSound which);
