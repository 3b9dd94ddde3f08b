// The solo run that the player left, kept in run.json as the goal that resumes it.
#pragma once

#include "client/core/client.h"
#include "client/sdl/store/store.h"

// A game for one on the built-in server, from the start.
Goal solo_goal(Mode mode);

bool saved_run_load(Store *store, Goal *goal);
void saved_run_save(Store *store, const Goal *goal);
void saved_run_remove(Store *store);
