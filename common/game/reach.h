// Which bricks a ball could ever get to. Only steel shuts it out, since an energy ball breaks the
// rest.
#pragma once

#include "common/game/scene.h"

typedef struct Reach {
    bool open[SCENE_CELLS]; // for each cell
    int bricks;             // the breakable ones in those cells
} Reach;

// Floods a co-op field from its bottom row.
void reach_find(const Scene *scene, Reach *reach);
