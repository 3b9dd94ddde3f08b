// Finds where a moving ball first touches a grid of bricks. This is pure geometry: the caller
// drives the tick, and decides what each hit does.
//
//     Flight flight = {position, velocity, radius, 0};
//     for (int hits = 0; hits < SWEEP_MAX_HITS; hits++) {
//         Hit hit;
//         bool found = sweep_find_hit(&grid, &flight, &hit);
//         flight_advance(&flight, hit.time);
//         if (!found) {
//             break;
//         }
//         flight.velocity = hit_reflect(&hit, flight.velocity);
//         ...damage the cells of hit.contacts...
//     }
//
// A brick is a rectangle grown by the ball's radius, with round corners. A hit is touching one
// while approaching it, so a ball that overlaps a brick may leave but goes no deeper. A brick that
// holds the ball's centre is ignored.
#pragma once

#include <stdbool.h>

#include "common/physics/fixed.h"

enum {
    SWEEP_MAX_HITS = 64, // in one tick; a ball that is wedged stops there
    HIT_MAX_CONTACTS = 8,
};

// Nothing overflows within these limits. Cells are at least 1 px each way.
#define SWEEP_MAX_COORDINATE FIXED(8192) // either side of zero, for the ball and the grid
#define SWEEP_MAX_SPEED FIXED(4096)
#define SWEEP_MAX_RADIUS FIXED(256)

// Cell 0,0 starts at the origin. Everything outside the grid is empty.
typedef struct Grid {
    const uint8_t *cells; // a code for each cell, row by row
    const bool *solid;    // for each of the 256 codes, whether it stops the ball
    int cols, rows;
    Fixed cell_width, cell_height;
} Grid;

// A ball on its way through one tick.
typedef struct Flight {
    Vec position;
    Vec velocity;
    Fixed radius;
    Fraction now; // 0 when the tick starts, FRACTION_ONE when it ends
} Flight;

typedef struct Contact {
    int col, row;
    Direction normal; // from the brick toward the ball
} Contact;

// Every brick that is reached at one instant, sorted by column, then row.
typedef struct Hit {
    Fraction time;
    int count;
    Contact contacts[HIT_MAX_CONTACTS];
} Hit;

// Where the ball will be at `time`, if nothing is in its way.
static inline Vec flight_position_at(const Flight *flight, Fraction time) {
    return vec_add(flight->position, vec_scale(flight->velocity, time - flight->now));
}

static inline void flight_advance(Flight *flight, Fraction time) {
    flight->position = flight_position_at(flight, time);
    flight->now = time;
}

// Finds the earliest hit in the rest of the tick. With none, `hit` has no contacts and its time is
// the tick's end. The cost follows the length of the path, never the size of the grid.
bool sweep_find_hit(const Grid *grid, const Flight *flight, Hit *hit);

// The velocity after a bounce: a seam reflects once, and an inner corner reverses both axes.
Vec hit_reflect(const Hit *hit, Vec velocity);

// Whether a resting ball reaches into a solid cell. Touching is not overlapping.
bool grid_overlaps(const Grid *grid, Vec centre, Fixed radius);

typedef enum Axis {
    AXIS_X,
    AXIS_Y,
} Axis;

// Lets a tool watch the search.
typedef struct SweepObserver {
    void *context;
    // The ball's leading edge crosses the grid line at `coordinate` on `axis`.
    void (*line)(void *context, Axis axis, Fixed coordinate, Fraction time);
    // The ball would touch a brick, if it met nothing sooner. One brick may be reported twice.
    void (*candidate)(void *context, Contact contact, Fraction time);
} SweepObserver;

// As sweep_find_hit, but it searches on past the earliest hit, to show the candidates that lose.
bool sweep_observe(const Grid *grid, const Flight *flight, const SweepObserver *observer, Hit *hit);
