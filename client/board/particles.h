// A board's animations: trails, shards, ripples, rising words and recoil. None of them changes
// the game. Positions are in px of the field as it is shown, so down is always down.
#pragma once

#include "client/board/board.h"

#define CLOCK_WRAP 600.0f // seconds; keeps the float precise, and every pulse divides it

enum {
    MAX_SHARDS = 320,
    MAX_RIPPLES = 32,
    MAX_FLASHES = 48,
    MAX_POPUPS = 8,
    TRAIL_POINTS = 16,
};

// A thing is alive while its age is below its span, so all zeros is dead.
typedef struct Lifetime {
    float age, span; // in seconds
} Lifetime;

typedef struct Shard {
    Lifetime life;
    Point position, velocity;
    float size, angle, spin;
    Color color;
} Shard;

typedef struct Ripple {
    Lifetime life;
    Point center;
    float radius;
    Color color;
} Ripple;

typedef struct Flash {
    Lifetime life;
    Point center;
    Color color;
} Flash;

typedef struct Popup {
    Lifetime life;
    Point position;
    Color color;
    bool large;
    char text[24];
} Popup;

typedef struct BallTrail {
    int32_t ball_id;
    int count;
    float wait;                 // until the next point is kept
    Point points[TRAIL_POINTS]; // newest first
} BallTrail;

// Each pool is a ring: a new particle replaces the oldest.
struct Board {
    float clock;
    uint32_t random;
    Shard shards[MAX_SHARDS];
    Ripple ripples[MAX_RIPPLES];
    Flash flashes[MAX_FLASHES];
    Popup popups[MAX_POPUPS];
    unsigned shards_made, ripples_made, flashes_made, popups_made;
    BallTrail trails[SCENE_BALLS];
    Lifetime recoil[SCENE_PLAYERS];
    Lifetime rise[SCENE_PLAYERS], fall[SCENE_PLAYERS]; // of each multiplier
    Lifetime team_rise;
    Lifetime shake;
    Lifetime breach[SIDE_COUNT]; // a ball left by this side
    Lifetime goal, help, phase;  // since each was last cued
    int goal_side;
    Lifetime slide;     // of a party's bricks, down by one row
    Lifetime discharge; // its charge cancelled or sent a row
    Lifetime arrival;   // of a new level's bricks
    int32_t level;
    int bricks_left, most_bricks; // breakable ones, in this level
};

static inline bool is_alive(Lifetime life) {
    return life.age < life.span;
}

// From 0 at birth to 1 once dead.
static inline float life_spent(Lifetime life) {
    return is_alive(life) ? life.age / life.span : 1;
}

// In quickly, and out over the last quarter.
static inline float life_presence(Lifetime life) {
    return fminf(ease_out(life.age / 0.15f), 4 * (1 - life_spent(life)));
}

static inline void life_pass(Lifetime *life, float seconds) {
    life->age = fminf(life->age + seconds, life->span);
}

// From 0 to 1 and back, `hertz` times a second.
static inline float board_pulse(const Board *board, float hertz) {
    return 0.5f + 0.5f * sinf(board->clock * hertz * TAU);
}
