#include "common/game/rules/balls.h"

#include "common/base/macros.h"
#include "common/game/rules/effects.h"
#include "common/game/rules/flight.h"
#include "common/game/rules/mode.h"
#include "common/game/rules/pace.h"
#include "common/game/rules/paddles.h"

enum {
    // A lost ball is kept this long after its miss, so that a client sees it go.
    TICKS_IN_SIGHT = 8,
    // A ball that has done nothing for this long is stuck somewhere, and is served again.
    RECALL_AFTER = SECONDS_TO_TICKS(15),
    PX_PER_FULL_LEAN = 160,
};

#define FIRST_AIM FIXED(0.3)
#define STRAY_DISTANCE FIXED(2048)
#define WIDEST_AIM FIXED(0.8)

static const struct {
    Power power;
    BallLook look;
} LOOKS[] = {
    {POWER_ENERGY, BALL_ENERGY},
    {POWER_EXPLOSIVE, BALL_EXPLOSIVE},
    {POWER_WEAK, BALL_WEAK},
    {POWER_CHAOS, BALL_CHAOTIC},
};

static Fixed resting_y(const Player *player) {
    return player->line - side_direction(player->side) * BALL_RADIUS;
}

// The id ignores the ball's row, since which rows are free depends on other players' misses.
static int32_t new_id(const Step *step, int seat) {
    int32_t first = 1 + (step->now * MAX_SEATS + seat) * SCENE_BALLS;
    int32_t id = first;
    for (int row = 0; row < SCENE_BALLS; row++) {
        int32_t taken = step->scene->balls[row].body.id;
        id += taken >= first && taken < first + SCENE_BALLS;
    }
    return id;
}

void balls_add(Step *step, int seat, Tick wait) {
    const Player *player = &step->scene->players[seat];
    const MatchStatus *status = &step->scene->status;
    for (int row = 0; row < SCENE_BALLS && player->present; row++) {
        Ball *ball = &step->scene->balls[row];
        if (ball->body.id == 0) {
            int32_t id = new_id(step, seat);
            *ball = (Ball){
                .body = {.id = id, .position = {player->x, resting_y(player)}},
                .radius = BALL_RADIUS,
                .owner = seat,
                .look = BALL_HELD,
                .aim = luck_within(step_luck(step, id), FIRST_AIM),
                .serves_at =
                    wait + (status->phase == PHASE_COUNTDOWN ? status->phase_ends : step->now),
            };
            ball_refresh(step, ball);
            return;
        }
    }
}

int balls_missing(const Step *step) {
    int missing = paddles_count(step) - effects_count(step, EXTRA_SERVE);
    for (int row = 0; row < SCENE_BALLS; row++) {
        missing -= step->scene->balls[row].body.id != 0;
    }
    return missing;
}

void balls_deal(Step *step) {
    uint32_t owners = 0;
    for (int row = 0; row < SCENE_BALLS; row++) {
        const Ball *ball = &step->scene->balls[row];
        owners |= ball->body.id != 0 ? seat_bit(ball->owner) : 0;
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if ((owners & seat_bit(seat)) == 0 && balls_missing(step) > 0) {
            balls_add(step, seat, SERVE_WAIT);
        }
    }
}

static void remove_ball(Step *step, int row) {
    step->scene->balls[row] = (Ball){0};
    step->state->useful_at[row] = 0;
}

void balls_adopt(Step *step) {
    for (int row = 0; row < SCENE_BALLS; row++) {
        Ball *ball = &step->scene->balls[row];
        if (ball->body.id == 0 || step->scene->players[ball->owner].present) {
            continue;
        }
        int heir = paddles_defender(step, ball->owner % step->mode->sides, ball->body.position.x);
        if ((ball->look & BALL_HELD) || heir == NO_SEAT) {
            remove_ball(step, row);
        } else {
            ball->owner = heir;
        }
    }
}

void ball_refresh(const Step *step, Ball *ball) {
    ball->look &= BALL_HELD;
    for (size_t row = 0; row < COUNT_OF(LOOKS); row++) {
        if (step->powers[ball->owner] & LOOKS[row].power) {
            ball->look |= (int32_t)LOOKS[row].look;
        }
    }
}

void balls_refresh(Step *step, bool calm_down) {
    for (int row = 0; row < SCENE_BALLS; row++) {
        Ball *ball = &step->scene->balls[row];
        Vec *velocity = &ball->body.velocity;
        if (ball->body.id != 0) {
            ball_refresh(step, ball);
            *velocity = calm_down ? vec_with_length(*velocity, pace_slowest(step, ball))
                                  : pace_govern(step, ball, *velocity);
        }
    }
}

static void serve(Step *step, int row) {
    Ball *ball = &step->scene->balls[row];
    Fixed speed = pace_slowest(step, ball);
    Fixed across = fixed_mul(speed, ball->aim);
    int outward = side_direction(step->scene->players[ball->owner].side);
    ball->body.velocity = (Vec){across, -outward * fixed_other_leg(speed, across)};
    ball->look &= ~BALL_HELD;
    ball->aim = 0;
    ball->serves_at = 0;
    step->state->useful_at[row] = step->now;
}

// The aim leans the way that the paddle moves, so that a position is the only input it needs.
static void carry(Step *step, int row, uint32_t buttons) {
    Ball *ball = &step->scene->balls[row];
    const Player *player = &step->scene->players[ball->owner];
    Fixed moved = player->x - step->paddles[ball->owner].from_x;
    ball->body.position =
        (Vec){fixed_clamp(ball->body.position.x + moved, player->x - player->half_width,
                          player->x + player->half_width),
              resting_y(player)};
    ball->aim = fixed_clamp(ball->aim + moved / PX_PER_FULL_LEAN, -WIDEST_AIM, WIDEST_AIM);
    if (step_is_live(step) && ((buttons & BUTTON_SERVE) || step->now >= ball->serves_at)) {
        serve(step, row);
    }
}

static bool has_left_by(const Step *step, const Ball *ball, Side side) {
    Fixed y = ball->body.position.y;
    Fixed past_edge = side == SIDE_TOP ? -y : y - field_size(&step->scene->field).y;
    Fixed past_line = (y - step->mode->lines[side]) * side_direction(side);
    return past_edge > ball->radius &&
           past_line > TICKS_IN_SIGHT * fixed_abs(ball->body.velocity.y);
}

// Only a forged world, with a gap in its border, lets a ball get this far.
static bool has_strayed(const Ball *ball) {
    return fixed_abs(ball->body.position.x) > STRAY_DISTANCE ||
           fixed_abs(ball->body.position.y) > STRAY_DISTANCE;
}

static void check_if_gone(Step *step, int row) {
    Ball ball = step->scene->balls[row];
    Side side = side_ahead(ball.body.velocity);
    if (has_left_by(step, &ball, side)) {
        int seat = paddles_defender(step, side, ball.body.position.x);
        remove_ball(step, row);
        if (seat != NO_SEAT && step_is_live(step)) {
            step->mode->lose_ball(step, side, seat);
        }
    } else if (step->now - step->state->useful_at[row] >= RECALL_AFTER || has_strayed(&ball)) {
        remove_ball(step, row);
        effects_announce(step, EXTRA_SERVE, seat_bit(ball.owner), NO_SEAT);
    }
}

void balls_move(Step *step, const Inputs *inputs) {
    for (int row = 0; row < SCENE_BALLS; row++) {
        const Ball *ball = &step->scene->balls[row];
        if (ball->body.id == 0) {
            continue;
        }
        if (ball->look & BALL_HELD) {
            carry(step, row, inputs->seats[ball->owner].buttons);
        } else {
            flight_run(step, row);
            check_if_gone(step, row);
        }
    }
}
