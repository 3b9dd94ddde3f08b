#include "client/screens/lab/bounce.h"

#include <string.h>

#include "common/physics/paddle.h"

// Over a longer gap, the path between two scenes is guesswork.
enum {
    MAX_TICKS_APART = 8
};
#define MAX_SPEED FIXED(64)

static bool is_flying(const Ball *ball) {
    return ball->body.id != 0 && !(ball->look & BALL_HELD) && ball->radius > 0 &&
           vec_length(ball->body.velocity) <= MAX_SPEED;
}

static Flight flight_over(const Ball *ball, int ticks) {
    Vec travel = {ball->body.velocity.x * ticks, ball->body.velocity.y * ticks};
    return (Flight){ball->body.position, travel, ball->radius, 0};
}

// Flies to the paddle's line. On the way there may be a wall.
static bool reach_line(const Grid *grid, const Paddle *paddle, Flight *flight) {
    for (int hits = 0; hits < SWEEP_MAX_HITS; hits++) {
        Hit hit;
        Fraction time;
        bool found = sweep_find_hit(grid, flight, &hit);
        if (paddle_find_arrival(paddle, flight, hit.time, &time)) {
            flight_advance(flight, time);
            return true;
        }
        if (!found) {
            break;
        }
        flight_advance(flight, hit.time);
        flight->velocity = hit_reflect(&hit, flight->velocity);
    }
    return false;
}

static Vec per_tick(Vec travel, int ticks) {
    return (Vec){travel.x / ticks, travel.y / ticks};
}

// The entry comes from flying on from the first scene, and the exit from flying back from the next.
static bool find_return(const Grid *grid, const Scene *before, const Scene *after, int row,
                        LabBounce *bounce) {
    const Ball *was = &before->balls[row];
    const Ball *is = &after->balls[row];
    const Player *player = &after->players[is->owner];
    Paddle paddle = {before->players[is->owner].x, player->x, player->line, player->half_width,
                     side_facing(player->side)};
    int ticks = after->tick - before->tick;
    Flight coming = flight_over(was, ticks);
    Flight rewound = flight_over(is, -ticks);
    if (is->returns == was->returns || !reach_line(grid, &paddle, &coming) ||
        !paddle_reaches(&paddle, &coming)) {
        return false;
    }
    reach_line(grid, &paddle, &rewound);
    *bounce =
        (LabBounce){.off_paddle = true,
                    .flight = {coming.position, per_tick(coming.velocity, ticks), was->radius, 0},
                    .offset = paddle_offset(&paddle, &coming),
                    .half_width = paddle.half_width,
                    .exit = per_tick(rewound.velocity, -ticks)};
    return true;
}

// A change of speed alone, or a nudge by the rules, is no bounce. Nor can the sweep alone show a
// return off the paddle's end, or a smash that flies through the first brick.
static bool find_rebound(const Grid *grid, const Scene *before, const Scene *after, int row,
                         LabBounce *bounce) {
    const Ball *ball = &before->balls[row];
    const Ball *later = &after->balls[row];
    if (vec_equal(ball->body.velocity, later->body.velocity) || later->returns != ball->returns ||
        later->pierces != ball->pierces) {
        return false;
    }
    Flight flight = flight_over(ball, 1);
    for (Tick tick = before->tick; tick < after->tick; tick++) {
        Hit hit;
        if (sweep_find_hit(grid, &flight, &hit)) {
            *bounce = (LabBounce){.flight = flight, .field = before->field};
            memcpy(bounce->cells, before->cells, sizeof bounce->cells);
            return true;
        }
        flight.position = flight_position_at(&flight, FRACTION_ONE);
    }
    return false;
}

bool lab_find_bounce(const Scene *before, const Scene *after, LabBounce *bounce) {
    int64_t ticks = (int64_t)after->tick - before->tick;
    if (ticks < 1 || ticks > MAX_TICKS_APART) {
        return false;
    }
    Grid grid = field_grid(&before->field, before->cells);
    for (int row = 0; row < SCENE_BALLS; row++) {
        const Ball *was = &before->balls[row];
        const Ball *is = &after->balls[row];
        if (was->body.id == is->body.id && is_flying(was) && is_flying(is) &&
            (find_return(&grid, before, after, row, bounce) ||
             find_rebound(&grid, before, after, row, bounce))) {
            return true;
        }
    }
    return false;
}
