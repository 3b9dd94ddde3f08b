// A ball meeting a paddle. The paddle's line is one more candidate in the sweep:
//
//     sweep_find_hit(&grid, &flight, &hit);
//     if (paddle_find_arrival(&paddle, &flight, hit.time, &time)) {
//         flight_advance(&flight, time);
//         if (paddle_reaches(&paddle, &flight)) {
//             flight.velocity = paddle_bounce(&rule, &paddle, &flight);
//         }
//         ...sweep again...
//     }
//
// The game asks paddle_reaches again while a ball is beside the paddle's end. A ball that comes
// from behind passes through.
#pragma once

#include "common/physics/paddle_rule.h"
#include "common/physics/sweep.h"

// The body lies behind the line, and has round ends.
#define PADDLE_THICKNESS FIXED(12)

// The sign of the y velocity with which a ball leaves.
typedef enum Facing {
    FACING_UP = -1,
    FACING_DOWN = 1,
} Facing;

// A paddle during one tick.
typedef struct Paddle {
    Fixed from_x, to_x; // its centre when the tick starts, and when it ends
    Fixed line;         // y of its face
    Fixed half_width;
    Facing facing;
} Paddle;

// Whether the ball's edge reaches the line from the front by `until`, wherever the paddle is. An
// arrival is found exactly once: not again after the flight has advanced to `time`.
bool paddle_find_arrival(const Paddle *paddle, const Flight *flight, Fraction until,
                         Fraction *time);

// How far the ball is to the right of the moving paddle's centre, at the flight's present instant.
Fixed paddle_offset(const Paddle *paddle, const Flight *flight);

// Whether that is within half the paddle's width plus the ball's radius.
bool paddle_reaches(const Paddle *paddle, const Flight *flight);

// The velocity with which the ball leaves. `rule` is valid.
Vec paddle_bounce(const PaddleRule *rule, const Paddle *paddle, const Flight *flight);

// Call when the tick is over. Moves a ball that got past out of the paddle's body: sideways, or
// out by the back if a wall leaves no room. Returns whether it did.
bool paddle_push_aside(const Paddle *paddle, const Grid *grid, Flight *flight);
