// A bot's mind. It sees only what a player sees, reacts late and aims imperfectly, so it plays the
// same from the server's own scene and from a client's view.
#pragma once

#include "common/game/world.h"

typedef enum Strength {
    STRENGTH_WEAK,
    STRENGTH_MEDIUM,
    STRENGTH_STRONG,
    STRENGTH_COUNT,
} Strength;

enum {
    BRAIN_PLANS = 8,
};

// Plain data that needs no cleanup. Its members are private.
typedef struct Brain {
    Strength strength;
    uint32_t seed;
    uint32_t clock;           // calls so far
    Input plans[BRAIN_PLANS]; // what each recent glance decided, on its way to the hand
    bool has_looked;
    Fixed hand;
    uint32_t aimed_flight; // the flight that `aim` was chosen for
    Fixed aim;             // where on the paddle to take the ball, from -1 to 1
    uint32_t swing_clock;  // when to press for a smash, or 0
} Brain;

void brain_init(Brain *brain, Strength strength, uint32_t seed);

// Call once per tick, with a valid scene. It carries on across matches and changes of seat, and
// does nothing for a seat that is not in play.
Input brain_think(Brain *brain, const Scene *scene, int seat);
