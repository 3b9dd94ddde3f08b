// A bounce from a match, which LAB_SCREEN can be opened on. One off a paddle opens the paddle
// view, and one off a brick or a wall opens the sweep view.
#pragma once

#include "common/game/scene.h"
#include "common/physics/sweep.h"

typedef struct LabBounce {
    // Scenes do not hold these two, so whoever shows the match adds them.
    const char *paddle_rule; // as text, or NULL
    bool flipped;            // the match is shown with top and bottom swapped

    bool off_paddle;
    Flight flight; // the ball on its way in
    // Off a paddle:
    Fixed offset, half_width;
    Vec exit; // what the match made of it
    // Off a brick:
    Field field;
    uint8_t cells[SCENE_CELLS];
} LabBounce;

// Whether a ball bounced between two valid scenes, a few ticks apart. If not, `bounce` is left
// alone, so calling this for each pair in turn leaves the last bounce in it.
bool lab_find_bounce(const Scene *before, const Scene *after, LabBounce *bounce);
