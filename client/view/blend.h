// Scenes between ticks.
#pragma once

#include "common/game/scene.h"

// A body `elapsed` ticks into the `span` ticks between two states. It follows a bounce on the way.
Body blend_body(const Body *from, const Body *to, int span, double elapsed);

Fixed blend_fixed(Fixed from, Fixed to, double share);

// The scene at `time`, in ticks. Outside the span of `from` and `to`, it is the nearer of them.
void blend_scenes(const Scene *from, const Scene *to, double time, Scene *blended);
