#include "common/game/rules/flight.h"

#include "common/game/bricks.h"
#include "common/game/rules/balls.h"
#include "common/game/rules/board.h"
#include "common/game/rules/mode.h"
#include "common/game/rules/pace.h"
#include "common/game/rules/paddles.h"

enum {
    STICKY_WAIT = SECONDS_TO_TICKS(3) / 2,
    // A ball that has done nothing for this long may be in a loop, so its bounces wobble.
    LOOP_SUSPECTED_AFTER = SECONDS_TO_TICKS(4),
    WEAK_PERCENT = 40,
};

#define CHAOS_DEGREES FIXED(45)
#define WOBBLE_DEGREES FIXED(12)

// One ball on its way through one tick.
typedef struct Trip {
    Step *step;
    Ball *ball;
    int row;
    Flight flight;
} Trip;

static Blame blame_for(const Trip *trip) {
    return (Blame){(int8_t)trip->ball->owner, (int8_t)trip->row};
}

static int cell_of(const Contact *contact) {
    return contact->row * FIELD_COLS + contact->col;
}

static void smash(Trip *trip, int cell) {
    board_break(trip->step, cell, CAUSE_BALL, blame_for(trip));
    if (trip->ball->look & BALL_EXPLOSIVE) {
        board_blast(trip->step, cell, blame_for(trip));
    }
}

// Returns whether anything gave way. If so the ball flies on, and meets whatever is left.
static bool pierce(Trip *trip, const Hit *hit) {
    bool pierced = false;
    for (int index = 0; index < hit->count; index++) {
        int cell = cell_of(&hit->contacts[index]);
        int code = trip->step->scene->cells[cell];
        if (code != BRICK_NONE && !brick_is_permanent(code)) {
            smash(trip, cell);
            pierced = true;
        }
    }
    return pierced;
}

static void strike(Trip *trip, int cell, uint32_t luck) {
    int32_t look = trip->ball->look;
    if (!brick_is_breakable(trip->step->scene->cells[cell]) ||
        ((look & BALL_WEAK) && luck_below(luck_mix(luck, (uint32_t)cell), 100) < WEAK_PERCENT)) {
        return;
    }
    if (look & BALL_EXPLOSIVE) {
        smash(trip, cell);
    } else {
        board_damage(trip->step, cell, CAUSE_BALL, blame_for(trip));
    }
}

static void bounce(Trip *trip, const Hit *hit) {
    Step *step = trip->step;
    uint32_t luck = step_luck(step, trip->ball->body.id);
    bool chaotic = (trip->ball->look & BALL_CHAOTIC) != 0;
    for (int index = 0; index < hit->count; index++) {
        int cell = cell_of(&hit->contacts[index]);
        chaotic |= (brick_kind(step->scene->cells[cell])->traits & BRICK_SCATTERS) != 0;
        strike(trip, cell, luck);
    }

    Vec velocity = hit_reflect(hit, trip->flight.velocity);
    if (chaotic) {
        velocity = pace_scatter(hit, velocity, CHAOS_DEGREES, luck);
    } else if (step->now - step->state->useful_at[trip->row] >= LOOP_SUSPECTED_AFTER) {
        velocity = pace_scatter(hit, velocity, WOBBLE_DEGREES, luck);
    }
    trip->flight.velocity = pace_govern(step, trip->ball, pace_steepen(hit, velocity));
}

static void stick(Trip *trip) {
    Vec velocity = trip->flight.velocity;
    trip->ball->look |= BALL_HELD;
    trip->ball->aim = fixed_div(velocity.x, fixed_max(vec_length(velocity), 1));
    trip->ball->serves_at = trip->step->now + STICKY_WAIT;
    trip->flight.velocity = (Vec){0};
}

// The ball is at the line. Only the player whose lane this is can return it.
static void arrive(Trip *trip, Side side) {
    Step *step = trip->step;
    Ball *ball = trip->ball;
    int seat = paddles_defender(step, side, trip->flight.position.x);
    if (seat == NO_SEAT) {
        return;
    }
    Player *player = &step->scene->players[seat];
    const Paddle *paddle = &step->paddles[seat];
    Blame blame = {(int8_t)seat, (int8_t)trip->row};
    step->state->useful_at[trip->row] = step->now;
    player->combo = 0;
    if ((player->look & PADDLE_VANISHED) || !paddle_reaches(paddle, &trip->flight)) {
        ball->misses++;
        player->misses++;
        step_report(step, EVENT_MISS, 0, blame, 0);
        return;
    }

    ball->returns++;
    ball->owner = seat;
    ball_refresh(step, ball);
    player->returns++;
    step_report(step, EVENT_RETURN, 0, blame, 0);
    trip->flight.velocity =
        pace_govern(step, ball, paddle_bounce(&step->state->paddle_rule, paddle, &trip->flight));
    if (player->look & PADDLE_STICKY) {
        stick(trip);
    }
}

// Flies to the line that lies `depth` behind the paddles ahead, if it comes by `until`.
static bool reach_line(Trip *trip, Fixed depth, Fraction until) {
    Side side = side_ahead(trip->flight.velocity);
    Paddle line = {.line = trip->step->mode->lines[side] + side_direction(side) * depth,
                   .facing = side_facing(side)};
    Fraction time = 0;
    if ((int)side >= trip->step->mode->sides ||
        !paddle_find_arrival(&line, &trip->flight, until, &time)) {
        return false;
    }
    flight_advance(&trip->flight, time);
    return true;
}

static void meet_floor(Trip *trip, Side side) {
    int seat = paddles_defender(trip->step, side, trip->flight.position.x);
    if (seat != NO_SEAT && (trip->step->scene->players[seat].look & PADDLE_HAS_FLOOR)) {
        trip->flight.velocity.y = -trip->flight.velocity.y;
    }
}

// Flies to the next thing that happens. Returns false when that is the end of the tick.
static bool fly_one_leg(Trip *trip, const Grid *grid) {
    Hit hit;
    bool found = sweep_find_hit(grid, &trip->flight, &hit);
    if (reach_line(trip, 0, hit.time)) {
        arrive(trip, side_ahead(trip->flight.velocity));
        return (trip->ball->look & BALL_HELD) == 0;
    }
    if (reach_line(trip, FLOOR_DEPTH, hit.time)) {
        meet_floor(trip, side_ahead(trip->flight.velocity));
        return true;
    }
    flight_advance(&trip->flight, hit.time);
    if (found && !((trip->ball->look & BALL_ENERGY) && pierce(trip, &hit))) {
        bounce(trip, &hit);
    }
    return found;
}

static void push_aside(Trip *trip, const Grid *grid) {
    Side side = side_ahead(trip->flight.velocity);
    Fixed depth = (trip->flight.position.y - trip->step->mode->lines[side]) * side_direction(side);
    for (int seat = 0; depth > -BALL_RADIUS && seat < MAX_SEATS; seat++) {
        const Player *player = &trip->step->scene->players[seat];
        if (player->present && player->side == (int32_t)side && !(player->look & PADDLE_VANISHED)) {
            paddle_push_aside(&trip->step->paddles[seat], grid, &trip->flight);
        }
    }
}

void flight_run(Step *step, int row) {
    Ball *ball = &step->scene->balls[row];
    Grid grid = board_grid(step->scene);
    Trip trip = {step, ball, row, {ball->body.position, ball->body.velocity, ball->radius, 0}};
    int legs = 0;
    while (legs < SWEEP_MAX_HITS && fly_one_leg(&trip, &grid)) {
        legs++;
    }
    if ((ball->look & BALL_HELD) == 0) {
        push_aside(&trip, &grid);
    }
    ball->body.position = trip.flight.position;
    ball->body.velocity = trip.flight.velocity;
}
