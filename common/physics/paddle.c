#include "common/physics/paddle.h"

// The distance from the ball's edge to the line: positive while the ball is in front.
static Fixed gap_to_line(const Paddle *paddle, Fixed y, Fixed radius) {
    return paddle->facing * (y - paddle->line) - radius;
}

static Fixed centre_at(const Paddle *paddle, Fraction time) {
    return paddle->from_x + fixed_scale(paddle->to_x - paddle->from_x, time);
}

// Comparing positions, not times, means that no rounding can carry a ball over the line unseen.
bool paddle_find_arrival(const Paddle *paddle, const Flight *flight, Fraction until,
                         Fraction *time) {
    Fixed gap = gap_to_line(paddle, flight->position.y, flight->radius);
    if (gap <= 0 || gap_to_line(paddle, flight_position_at(flight, until).y, flight->radius) > 0) {
        return false;
    }
    Fraction delay = fraction_of(gap, fixed_abs(flight->velocity.y));
    *time = flight->now + fixed_min(delay, until - flight->now);
    return true;
}

Fixed paddle_offset(const Paddle *paddle, const Flight *flight) {
    return flight->position.x - centre_at(paddle, flight->now);
}

bool paddle_reaches(const Paddle *paddle, const Flight *flight) {
    return fixed_abs(paddle_offset(paddle, flight)) <= paddle->half_width + flight->radius;
}

// `offset` over `reach`, held within -1 to 1.
static Fixed share_of_reach(Fixed offset, Fixed reach) {
    return reach > 0 ? fixed_div(fixed_clamp(offset, -reach, reach), reach) : 0;
}

static Fixed blend(Fixed from, Fixed to, Fixed share) {
    return from + fixed_mul(to - from, share);
}

// The rules below are written for a paddle that faces down, so they return a positive y.

// The middle of the paddle makes the ball steeper and slower; either end, flatter and faster.
static Vec bounce_edge(const PaddleRule *rule, const Paddle *paddle, const Flight *flight) {
    Fixed offset = paddle_offset(paddle, flight);
    Fixed outward = fixed_abs(share_of_reach(offset, paddle->half_width + flight->radius));
    Fixed speed = fixed_clamp(vec_length(flight->velocity), rule->min_speed, rule->max_speed);
    Fixed flatness = fixed_scale(FIXED_ONE, fixed_abs(vec_direction(flight->velocity).x));
    flatness = fixed_clamp(flatness, rule->floor, rule->cap);

    if (outward <= rule->neutral) {
        Fixed kept = fixed_div(outward, rule->neutral);
        flatness = fixed_max(fixed_mul(flatness, kept), rule->lean);
        speed = blend(speed, rule->min_speed, fixed_mul(rule->calm, FIXED_ONE - kept));
    } else {
        Fixed edge = fixed_div(outward - rule->neutral, FIXED_ONE - rule->neutral);
        flatness = blend(flatness, rule->cap, fixed_mul(rule->bite, edge));
        speed = blend(speed, rule->max_speed, fixed_mul(rule->boost, edge));
    }
    bool leftward = offset != 0 ? offset < 0 : flight->velocity.x < 0;
    Fixed sideways = fixed_mul(speed, flatness);
    return (Vec){leftward ? -sideways : sideways, fixed_other_leg(speed, sideways)};
}

// A mirror bounce, turned toward the side that was hit.
static Vec bounce_classic(const PaddleRule *rule, const Paddle *paddle, const Flight *flight) {
    Fixed offset = share_of_reach(paddle_offset(paddle, flight), paddle->half_width) / 2;
    Fixed growth = FIXED_ONE + fixed_mul(rule->gain, fixed_abs(offset));
    Fixed speed = fixed_clamp(fixed_mul(vec_length(flight->velocity), growth), rule->min_speed,
                              rule->max_speed);

    Vec mirrored = {flight->velocity.x, fixed_max(fixed_abs(flight->velocity.y), 1)};
    Vec turned = vec_rotate(vec_with_length(mirrored, speed), -fixed_mul(rule->turn, offset));
    Vec flattest = vec_rotate((Vec){speed, 0}, rule->limit);
    if (turned.y >= flattest.y) {
        return turned;
    }
    return (Vec){turned.x < 0 ? -flattest.x : flattest.x, flattest.y};
}

Vec paddle_bounce(const PaddleRule *rule, const Paddle *paddle, const Flight *flight) {
    static Vec (*const BOUNCES[PADDLE_RULE_COUNT])(const PaddleRule *, const Paddle *,
                                                   const Flight *) = {
        [PADDLE_RULE_EDGE] = bounce_edge,
        [PADDLE_RULE_CLASSIC] = bounce_classic,
    };
    assert(rule->kind >= 0 && rule->kind < PADDLE_RULE_COUNT);
    Vec exit = BOUNCES[rule->kind](rule, paddle, flight);
    return (Vec){exit.x, paddle->facing * exit.y};
}

// The side on which the ball was when the tick began, or when it crossed the line if that was
// later. By the tick's end, a fast paddle's centre may have overtaken it.
static int side_of_ball(const Paddle *paddle, const Flight *flight, Fixed depth) {
    Fixed sinking = fixed_abs(flight->velocity.y);
    Fraction ago = fraction_of(fixed_min(depth, sinking), sinking);
    Fixed x = flight->position.x - fixed_scale(flight->velocity.x, ago);
    return x < centre_at(paddle, FRACTION_ONE - ago) ? -1 : 1;
}

// Moves the ball by `shift`, or as far as the bricks allow. Returns whether it went all the way.
static bool shove(const Grid *grid, Flight *flight, Vec shift) {
    Flight shoved = {flight->position, shift, flight->radius, 0};
    Hit hit;
    sweep_find_hit(grid, &shoved, &hit);
    flight->position = flight_position_at(&shoved, hit.time);
    return hit.time == FRACTION_ONE;
}

bool paddle_push_aside(const Paddle *paddle, const Grid *grid, Flight *flight) {
    // The ball's centre must stay `clearance` away from the spine that joins the two round ends.
    Fixed clearance = flight->radius + PADDLE_THICKNESS / 2;
    Fixed half_spine = fixed_max(paddle->half_width - PADDLE_THICKNESS / 2, 0);
    Fixed depth = -gap_to_line(paddle, flight->position.y, flight->radius);
    if (depth <= 0 || depth >= 2 * clearance || paddle->facing * flight->velocity.y >= 0) {
        return false;
    }
    Fixed past_spine = depth - clearance;
    int side = side_of_ball(paddle, flight, depth);
    Fixed overlap = half_spine + fixed_other_leg(clearance, past_spine) -
                    side * (flight->position.x - paddle->to_x);
    if (overlap <= 0) {
        return false;
    }
    flight->velocity.x = side * fixed_abs(flight->velocity.x);
    if (!shove(grid, flight, (Vec){side * fixed_min(overlap, SWEEP_MAX_SPEED), 0})) {
        Fixed beyond_end = fixed_max(side * (flight->position.x - paddle->to_x) - half_spine, 0);
        Fixed escape = fixed_other_leg(clearance, beyond_end) - past_spine;
        shove(grid, flight, (Vec){0, -paddle->facing * fixed_max(escape, 0)});
    }
    return true;
}
