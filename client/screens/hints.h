// What a match teaches as it goes: the controls, the smash, the rescue and each extra.
#pragma once

#include "client/app/app.h"
#include "client/profile/experience.h"

// The names of the controls on the device in use.
typedef struct ControlNames {
    char move[96], serve[64], smash[64], rescue[64];
} ControlNames;

ControlNames control_names(const App *app);

typedef struct Hints {
    Experience experience;
    bool unsaved;
    ControlNames names;
    int new_extra;
    float extra_seconds; // for which it is still explained
} Hints;

void hints_start(App *app, Hints *hints);
// Notes what the player has now done. Call it once for each view that the match moves on by.
void hints_follow(App *app, Hints *hints, const View *view);
// `info` then points into `hints`.
void hints_show(const App *app, Hints *hints, const View *view, BoardInfo *info);
void hints_save(App *app, Hints *hints);
