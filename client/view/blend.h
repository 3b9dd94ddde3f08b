// Scenes between ticks.
#pragma once

#include "common/game/scene.h"

// A body `elapsed` ticks into the `span` ticks between two states. A bounce on the way keeps its
// corner.
Body blend_body(const Body *from, const Body *to, int span, double elapsed);

Fixed blend_fixed(Fixed from, Fixed to, double share);

// The scene at `time`, in ticks, which lies between the ticks of `from` and `to`.
void blend_scenes(const Scene *from, const Scene *to, double time, Scene *blended);
