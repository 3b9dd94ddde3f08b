// The desktop program from outside: main runs it, and tests step it one frame at a time.
#pragma once

#include "client/app/app.h"

// Starts SDL and opens the first screen. `folder` ends in a separator; NULL is the player's
// preference folder. On failure it gives NULL, with the cause in SDL_GetError.
App *app_create(const Launch *launch, const char *folder);
// Leaves any server in good order.
void app_destroy(App *app);

// Takes events, and draws a frame if anything may have changed. Returns whether it drew.
bool app_frame(App *app, Micros now);
// Runs frames until the player quits. Returns the exit status.
int app_run(App *app);

// Draws a frame as app_frame does, and returns a copy of it that the caller frees.
SDL_Surface *app_capture(App *app, Micros now);
