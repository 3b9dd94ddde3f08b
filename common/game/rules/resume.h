// Puts a match back where it was.
#pragma once

#include "common/game/progress.h"
#include "common/game/rules/step.h"

// The mode has just begun on the same level. `progress` holds no negative number.
void resume_progress(Step *step, const Progress *progress);
