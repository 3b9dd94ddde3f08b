#include "client/screens/lab/paddle_model.h"

#include "client/gfx/geometry.h"
#include "client/view/floats.h"

#define LEAST_FALL FIXED(0.25)
#define LEAST_RANGE FIXED(12)

void paddle_lab_init(PaddleLab *lab, PaddleRule rule) {
    *lab = (PaddleLab){.rule = rule,
                       .entry = {FIXED(4.5), FIXED(6)},
                       .offset = FIXED(30),
                       .half_width = FIXED(40),
                       .radius = BALL_RADIUS};
}

void paddle_lab_load_bounce(PaddleLab *lab, const LabBounce *bounce) {
    Vec entry = bounce->flight.velocity;
    lab->entry = (Vec){entry.x, fixed_max(fixed_abs(entry.y), LEAST_FALL)};
    lab->half_width = fixed_max(bounce->half_width, FIXED_ONE);
    lab->radius = bounce->flight.radius;
    lab->offset = fixed_clamp(bounce->offset, -paddle_lab_reach(lab), paddle_lab_reach(lab));
    lab->recorded_exit = (Vec){bounce->exit.x, -fixed_abs(bounce->exit.y)};
}

Fixed paddle_lab_range(const PaddleLab *lab) {
    Fixed shot = fixed_max(vec_length(lab->entry), vec_length(lab->recorded_exit));
    return fixed_max(fixed_max(lab->rule.max_speed, LEAST_RANGE), shot);
}

Fixed paddle_lab_reach(const PaddleLab *lab) {
    return lab->half_width + lab->radius;
}

void paddle_lab_set_entry(PaddleLab *lab, Vec entry) {
    Fixed range = fixed_max(lab->rule.max_speed, LEAST_RANGE);
    entry.y = fixed_max(entry.y, LEAST_FALL);
    lab->entry = vec_length(entry) > range ? vec_with_length(entry, range) : entry;
    lab->recorded_exit = (Vec){0, 0};
}

void paddle_lab_set_offset(PaddleLab *lab, Fixed offset) {
    lab->offset = fixed_clamp(offset, -lab->half_width, lab->half_width);
    lab->recorded_exit = (Vec){0, 0};
}

Vec paddle_lab_exit(const PaddleLab *lab, PaddleRuleKind kind, Fixed offset) {
    PaddleRule rule = lab->rule;
    rule.kind = kind;
    Paddle paddle = {-offset, -offset, lab->radius, lab->half_width, FACING_UP};
    Flight flight = {{-lab->entry.x, -lab->entry.y}, lab->entry, lab->radius, 0};
    Fraction time;
    if (!paddle_find_arrival(&paddle, &flight, FRACTION_ONE, &time)) {
        return flight.velocity;
    }
    flight_advance(&flight, time);
    return paddle_bounce(&rule, &paddle, &flight);
}

float degrees_of(Vec velocity) {
    return atan2f(to_float(velocity.x), fabsf(to_float(velocity.y))) * 360 / TAU;
}

float speed_of(Vec velocity) {
    return to_float(vec_length(velocity));
}
