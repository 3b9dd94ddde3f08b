// Puts a match back where it was.
#pragma once

#include "common/game/progress.h"
#include "common/game/rules/step.h"

// The mode has just begun on the same level. `progress` holds no negative count, and only upgrades
// that exist.
void resume_progress(Step *step, const Progress *progress);
