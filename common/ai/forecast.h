// A bot's rough idea of where a ball will go. It reads only a scene, and is far cheaper and less
// exact than stepping a world.
#pragma once

#include "common/game/scene.h"

// Where and when a ball will next reach a player's line.
typedef struct Arrival {
    Fixed x;
    int ticks;
    Vec velocity;  // as it arrives
    bool incoming; // it is on its way already, and need not turn round first
} Arrival;

// Allows for the side walls, and ignores bricks. False for a ball that is held, or past the line.
bool forecast_arrival(const Scene *scene, const Player *player, const Ball *ball, Arrival *arrival);

// How promising it is for `player` to send a ball from `x` with `velocity`: bricks are good, and so
// are places that a rival leaves open.
int forecast_worth(const Scene *scene, const Player *player, Fixed x, Vec velocity);

// The middle of the nearest column in the lane where a shot would do damage, or the paddle's own x.
Fixed forecast_gun_spot(const Scene *scene, const Player *player);
