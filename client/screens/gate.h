// What the player sees while they are not through to a server: the wait, or what stands in the way.
#pragma once

#include "client/app/visit.h"

// Starts zeroed.
typedef struct Gate {
    char password[PASSWORD_SIZE];
} Gate;

typedef struct Obstacle {
    const char *title; // NULL if there is none
    const char *advice;
} Obstacle;

Obstacle gate_obstacle(const Visit *visit);
void gate_frame(App *app, Gate *gate);
// The notice over any screen while the server is not being heard.
void gate_draw_reconnecting(App *app);
