#include "client/sdl/lab/bounce.h"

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
    return (Flight){ball->body.position, travel, fixed_min(ball->radius, SWEEP_MAX_RADIUS), 0};
}

static Vec turned_around(Vec vec, int sign) {
    return (Vec){sign * vec.x, sign * vec.y};
}

static bool find_return(const Scene *before, const Scene *after, int row, LabBounce *bounce) {
    const Ball *ball = &before->balls[row];
    int seat = after->balls[row].owner;
    if (after->balls[row].returns == ball->returns || seat < 0 || seat >= SCENE_PLAYERS) {
        return false;
    }
    const Player *player = &after->players[seat];
    Paddle paddle = {before->players[seat].x, player->x, player->line, player->half_width,
                     player->side == SIDE_BOTTOM ? FACING_UP : FACING_DOWN};
    // A return leaves the ball on a straight path, which leads back to the point of contact.
    Flight rewound = flight_over(&after->balls[row], before->tick - after->tick);
    Fraction ago;
    if (!paddle_find_arrival(&paddle, &rewound, FRACTION_ONE, &ago)) {
        ago = 0;
    }
    Flight arrival = {.position = flight_position_at(&rewound, ago), .now = FRACTION_ONE - ago};

    int sign = -paddle.facing;
    *bounce = (LabBounce){.off_paddle = true,
                          .flight = flight_over(ball, sign),
                          .offset = sign * paddle_offset(&paddle, &arrival),
                          .half_width = paddle.half_width,
                          .exit = turned_around(after->balls[row].body.velocity, sign)};
    return true;
}

// A change of speed alone, or a nudge by the rules, is no bounce.
static bool find_rebound(const Scene *before, const Scene *after, int row, LabBounce *bounce) {
    const Ball *ball = &before->balls[row];
    Vec now = after->balls[row].body.velocity;
    if (now.x == ball->body.velocity.x && now.y == ball->body.velocity.y) {
        return false;
    }
    bool solid[256];
    memset(solid, true, sizeof solid);
    solid[0] = false;
    const Field *field = &before->field;
    Grid grid = {before->cells,     solid, field->cols, field->rows, field->cell_width,
                 field->cell_height};
    Flight flight = flight_over(ball, 1);
    for (Tick tick = before->tick; tick < after->tick; tick++) {
        Hit hit;
        if (sweep_find_hit(&grid, &flight, &hit)) {
            *bounce = (LabBounce){.flight = flight, .field = *field};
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
    for (int row = 0; row < SCENE_BALLS; row++) {
        const Ball *was = &before->balls[row];
        const Ball *is = &after->balls[row];
        if (was->body.id == is->body.id && is_flying(was) && is_flying(is) &&
            (find_return(before, after, row, bounce) || find_rebound(before, after, row, bounce))) {
            return true;
        }
    }
    return false;
}
