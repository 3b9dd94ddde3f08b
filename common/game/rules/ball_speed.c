#include "common/game/rules/ball_speed.h"

#include "common/game/rules/mode.h"

#define SLOW_SHARE FIXED(0.8) // of the usual slowest speed
#define FAST_RAMP FIXED(0.75) // see ModeRules.speed_ramp
#define LEAST_RISE FIXED(0.3) // vertical speed over speed
// Rescaling rounds, so it aims this far inside a limit.
#define SPEED_MARGIN FIXED(1.0 / 1024)

typedef struct Speeds {
    Fixed slowest, fastest;
} Speeds;

static Fixed between(Speeds speeds, Fixed share) {
    return speeds.slowest + fixed_mul(speeds.fastest - speeds.slowest, share);
}

static Speeds allowed_speeds(const Step *step, const Ball *ball) {
    const PaddleRule *rule = &step->state->paddle_rule;
    const DifficultyRules *difficulty = difficulty_rules(step->state->difficulty);
    Speeds ruled = {fixed_min(rule->min_speed, step->mode->top_speed),
                    fixed_min(rule->max_speed, step->mode->top_speed)};
    Speeds usual = {between(ruled, difficulty->slowest), between(ruled, difficulty->fastest)};
    uint32_t powers = step->powers[ball->owner];
    if (powers & POWER_SLOW) {
        Fixed crawl = fixed_mul(between(usual, step->mode->speed_ramp(step)), SLOW_SHARE);
        return (Speeds){crawl, crawl};
    }
    Fixed speed_ramp = fixed_max(step->mode->speed_ramp(step), powers & POWER_FAST ? FAST_RAMP : 0);
    return (Speeds){between(usual, speed_ramp), usual.fastest};
}

Fixed ball_speed_slowest(const Step *step, const Ball *ball) {
    return allowed_speeds(step, ball).slowest - SPEED_MARGIN;
}

Vec ball_speed_limit(const Step *step, const Ball *ball, Vec velocity) {
    Speeds speeds = allowed_speeds(step, ball);
    Fixed speed = vec_length(velocity);
    if (speed >= speeds.slowest - 2 * SPEED_MARGIN && speed < speeds.fastest) {
        return velocity;
    }
    return vec_with_length(velocity,
                           fixed_clamp(speed, speeds.slowest, speeds.fastest) - SPEED_MARGIN);
}

static bool leaves(const Hit *hit, Vec velocity) {
    for (int index = 0; index < hit->count; index++) {
        Direction normal = hit->contacts[index].normal;
        if ((int64_t)velocity.x * normal.x + (int64_t)velocity.y * normal.y <= 0) {
            return false;
        }
    }
    return true;
}

Vec ball_speed_scatter(const Hit *hit, Vec velocity, Fixed degrees, uint32_t random) {
    Vec turned = vec_rotate(velocity, random_within(random, degrees));
    return leaves(hit, turned) ? turned : velocity;
}

Vec ball_speed_steepen(const Hit *hit, Vec velocity) {
    Fixed speed = vec_length(velocity);
    Fixed rise = fixed_mul(speed, LEAST_RISE);
    if (fixed_abs(velocity.y) >= rise) {
        return velocity;
    }
    Vec steeper = {fixed_sign(velocity.x) * fixed_other_leg(speed, rise),
                   velocity.y < 0 ? -rise : rise};
    if (!leaves(hit, steeper)) {
        steeper.y = -steeper.y;
    }
    return leaves(hit, steeper) ? steeper : velocity;
}
