// The game as a platform runs it: create it, push the first screens, and call app_frame until it
// says to quit. It never sleeps or loops by itself.
#pragma once

#include "client/app/app.h"

typedef struct FrameResult {
    bool drew;
    Micros next_frame; // the platform may sleep until then
    bool is_idle;      // nothing moves, so a datagram should bring the next frame forward
    bool quit;
} FrameResult;

// Starts SDL. `services` must outlast the app. `folder` holds the user's data and ends in a
// separator; with NULL nothing is saved. On failure it gives NULL, with the cause in SDL_GetError.
App *app_create(const Launch *launch, Services *services, const char *folder);
// Leaves any server in good order.
void app_destroy(App *app);

// Takes events, runs the session, and draws if anything may have changed. `now` never goes back.
FrameResult app_frame(App *app, Micros now);
