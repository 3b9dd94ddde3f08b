// Checks where the balls are. It shares no code with the sweep, and works in floating point, so a
// fault in one does not hide a fault in the other.
#pragma once

#include "common/game/scene.h"

// Whether every ball is clear of every brick and within the field. A lost ball may leave by an end
// that has a paddle line.
bool audit_balls(const Scene *scene);
