#include "common/game/rules/balls.h"

#include "common/base/macros.h"
#include "common/game/bricks.h"
#include "common/game/rules/ball_speed.h"
#include "common/game/rules/cells.h"
#include "common/game/rules/effects.h"
#include "common/game/rules/help.h"
#include "common/game/rules/mode.h"
#include "common/game/rules/paddles.h"
#include "common/game/rules/scoring.h"
#include "common/game/rules/shots.h"
#include "common/game/rules/smash.h"

enum {
    // A lost ball is kept this long after its miss, so that a client sees it go.
    TICKS_IN_SIGHT = 8,
    // A ball that has done nothing for this long is stuck somewhere, and is served again.
    RECALL_AFTER = SECONDS_TO_TICKS(15),
    PX_PER_FULL_LEAN = 160,
    STICKY_WAIT = SECONDS_TO_TICKS(3) / 2,
    // A ball that has done nothing for this long may be in a loop, so its bounces wobble.
    LOOP_SUSPECTED_AFTER = SECONDS_TO_TICKS(4),
    WEAK_PERCENT = 40,
};

// A ball beside the paddle can be returned until its centre is level with the paddle's.
#define LAST_CHANCE_DEPTH (BALL_RADIUS + PADDLE_THICKNESS / 2)
#define CHAOS_DEGREES FIXED(45)
#define WOBBLE_DEGREES FIXED(12)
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

void balls_add(Step *step, int seat, Tick wait, int32_t look) {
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
                .look = BALL_HELD | look,
                .aim = random_within(step_random(step, id), FIRST_AIM),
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
            balls_add(step, seat, SERVE_WAIT, 0);
        }
    }
}

static void remove_ball(Step *step, int row) {
    step->scene->balls[row] = (Ball){0};
    step->state->useful_at[row] = 0;
    step->state->beside[row] = 0;
    step->state->scoring_balls &= ~ball_bit(row);
}

void balls_keep_one_from_help(Step *step) {
    int missing = balls_missing(step);
    Ball *kept = NULL;
    for (Ball *ball = step->scene->balls; ball < step->scene->balls + SCENE_BALLS; ball++) {
        if (ball->look & BALL_FROM_HELP) {
            missing++;
            kept = ball;
        }
    }
    if (kept != NULL && missing > 0) {
        kept->look &= ~BALL_FROM_HELP;
    }
}

void balls_remove_from_help(Step *step) {
    for (int row = 0; row < SCENE_BALLS; row++) {
        if (step->scene->balls[row].look & BALL_FROM_HELP) {
            remove_ball(step, row);
        }
    }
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
    ball->look &= BALL_HELD | BALL_SMASHED | BALL_FROM_HELP | BALL_BANKED;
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
            *velocity = calm_down ? vec_with_length(*velocity, ball_speed_slowest(step, ball))
                                  : ball_speed_limit(step, ball, *velocity);
        }
    }
}

static void serve(Step *step, int row) {
    Ball *ball = &step->scene->balls[row];
    Fixed speed = ball_speed_slowest(step, ball);
    Fixed across = fixed_mul(speed, ball->aim);
    int outward = side_direction(step->scene->players[ball->owner].side);
    ball->body.velocity = (Vec){across, -outward * fixed_other_leg(speed, across)};
    ball->look &= ~BALL_HELD;
    ball->aim = 0;
    ball->serves_at = 0;
    step->state->served_at[ball->owner] = step->now;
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

// One ball on its way through one tick.
typedef struct BallMove {
    Step *step;
    Ball *ball;
    int row;
    Flight flight;
} BallMove;

static Source source_of(const BallMove *move) {
    const Ball *ball = move->ball;
    bool by_help =
        (ball->look & BALL_FROM_HELP) || step_help_gave(move->step, ball->owner, POWER_ENERGY);
    return (Source){(int8_t)ball->owner, (int8_t)move->row, by_help};
}

static bool owner_has(const BallMove *move, Upgrade upgrade) {
    return player_has(&move->step->scene->players[move->ball->owner], upgrade);
}

static int cell_of(const BallMove *move, const Contact *contact) {
    return contact->row * move->step->scene->field.cols + contact->col;
}

static void destroy(BallMove *move, int cell) {
    uint32_t *scoring = &move->step->state->scoring_balls;
    bool shockwave = (move->ball->look & BALL_SMASHED) && !(*scoring & ball_bit(move->row)) &&
                     owner_has(move, UPGRADE_SHOCKWAVE);
    *scoring |= ball_bit(move->row);
    cells_break(move->step, cell, CAUSE_BALL, source_of(move));
    if ((move->ball->look & BALL_EXPLOSIVE) || shockwave) {
        cells_blast(move->step, cell, source_of(move));
    }
}

// An energy ball or a smash flies through bricks. Returns whether any gave way: if so the ball
// flies on, and meets whatever is left.
static bool pierce(BallMove *move, const Hit *hit) {
    Ball *ball = move->ball;
    bool pierced = false;
    for (int index = 0; index < hit->count; index++) {
        int cell = cell_of(move, &hit->contacts[index]);
        int code = move->step->scene->cells[cell];
        bool by_energy =
            (ball->look & BALL_ENERGY) && code != BRICK_NONE && !brick_is_permanent(code);
        if (by_energy || (ball->pierces > 0 && brick_is_breakable(code) && code != BRICK_GUARD)) {
            ball->pierces -= !by_energy;
            destroy(move, cell);
            pierced = true;
        }
    }
    return pierced;
}

static void strike(BallMove *move, int cell, uint32_t random) {
    int32_t look = move->ball->look;
    if (!brick_is_breakable(move->step->scene->cells[cell])) {
        return;
    }
    move->step->state->scoring_balls |= ball_bit(move->row);
    if ((look & BALL_WEAK) &&
        random_below(random_hash(random, (uint32_t)cell), 100) < WEAK_PERCENT) {
        return;
    }
    if ((look & BALL_EXPLOSIVE) || owner_has(move, UPGRADE_HEAVY_BALL)) {
        destroy(move, cell);
    } else {
        cells_damage(move->step, cell, CAUSE_BALL, source_of(move));
    }
}

static bool is_side_wall(const BallMove *move, const Hit *hit) {
    const Contact *contact = &hit->contacts[0];
    return contact->normal.y == 0 &&
           move->step->scene->cells[cell_of(move, contact)] == BRICK_BORDER;
}

static void bounce(BallMove *move, const Hit *hit) {
    Step *step = move->step;
    uint32_t random = step_random(step, move->ball->body.id);
    bool chaotic = (move->ball->look & BALL_CHAOTIC) != 0;
    for (int index = 0; index < hit->count; index++) {
        int cell = cell_of(move, &hit->contacts[index]);
        chaotic |= (brick_kind(step->scene->cells[cell])->traits & BRICK_SCATTERS) != 0;
        strike(move, cell, random);
    }

    Vec velocity = hit_reflect(hit, move->flight.velocity);
    if (!is_side_wall(move, hit)) {
        velocity = smash_end(move->ball, velocity);
    } else if (owner_has(move, UPGRADE_BANK_SHOT)) {
        move->ball->look |= BALL_BANKED;
    }
    if (chaotic) {
        velocity = ball_speed_scatter(hit, velocity, CHAOS_DEGREES, random);
    } else if (step->now - step->state->useful_at[move->row] >= LOOP_SUSPECTED_AFTER) {
        velocity = ball_speed_scatter(hit, velocity, WOBBLE_DEGREES, random);
    }
    move->flight.velocity = ball_speed_limit(step, move->ball, ball_speed_steepen(hit, velocity));
}

static void stick(BallMove *move) {
    Vec velocity = move->flight.velocity;
    move->ball->look |= BALL_HELD;
    move->ball->aim = fixed_div(velocity.x, fixed_max(vec_length(velocity), 1));
    move->ball->serves_at = move->step->now + STICKY_WAIT;
    move->flight.velocity = (Vec){0};
}

static void report(BallMove *move, EventKind kind, int seat) {
    step_report(move->step, kind, 0, (Source){(int8_t)seat, (int8_t)move->row, false}, 0);
}

static void return_ball(BallMove *move, int seat) {
    Step *step = move->step;
    Ball *ball = move->ball;
    Player *player = &step->scene->players[seat];
    if (ball->owner != seat && step->mode->pass_ball != NULL) {
        step->mode->pass_ball(step);
    }
    ball->returns++;
    ball->owner = seat;
    ball->look &= ~BALL_BANKED;
    ball_refresh(step, ball);
    player->returns++;
    step->state->returned_at[seat] = step->now;
    help_count_return(step, seat);
    report(move, EVENT_RETURN, seat);

    Vec *velocity = &move->flight.velocity;
    *velocity = smash_end(ball, *velocity);
    *velocity = ball_speed_limit(
        step, ball, paddle_bounce(&step->state->paddle_rule, &step->paddles[seat], &move->flight));
    if (!smash_try(step, ball, velocity) && (player->look & PADDLE_STICKY)) {
        stick(move);
    }
    if (player_has(player, UPGRADE_SIDEARM) && !(player->look & PADDLE_ARMED)) {
        shots_fire(step, seat);
    }
}

// Returns the ball if it is at a paddle's line or beside its end, and the paddle reaches it now.
static bool try_return(BallMove *move) {
    int32_t *beside = &move->step->state->beside[move->row];
    int seat = *beside - 1;
    if (seat == NO_SEAT) {
        return false;
    }
    const Player *player = &move->step->scene->players[seat];
    if (!player->present || (player->look & PADDLE_VANISHED) ||
        !paddle_reaches(&move->step->paddles[seat], &move->flight)) {
        return false;
    }
    *beside = 0;
    return_ball(move, seat);
    return true;
}

// The ball is at the line. Only the player whose lane it is in now can return it, even if it drifts
// into the next.
static void arrive(BallMove *move, Side side) {
    Step *step = move->step;
    int seat = paddles_defender(step, side, move->flight.position.x);
    if (seat == NO_SEAT) {
        return;
    }
    step->state->useful_at[move->row] = step->now;
    step->state->beside[move->row] = seat + 1;
    scoring_end_flight(step, move->row);
    if (!try_return(move)) {
        report(move, EVENT_BESIDE, seat);
    }
}

static void take_last_chance(BallMove *move) {
    Step *step = move->step;
    int seat = step->state->beside[move->row] - 1;
    if (seat == NO_SEAT || try_return(move)) {
        return;
    }
    Player *player = &step->scene->players[seat];
    step->state->beside[move->row] = 0;
    move->ball->misses++;
    player->misses += player->present;
    scoring_miss(step, player, move->ball);
    report(move, EVENT_MISS, seat);
}

// Flies to the line that lies `depth` behind the paddles ahead, if it comes by `until`.
static bool reach_line(BallMove *move, Fixed depth, Fraction until) {
    Side side = side_ahead(move->flight.velocity);
    Paddle line = {.line = move->step->mode->lines[side] + side_direction(side) * depth,
                   .facing = side_facing(side)};
    Fraction time = 0;
    if ((int)side >= move->step->mode->sides ||
        !paddle_find_arrival(&line, &move->flight, until, &time)) {
        return false;
    }
    flight_advance(&move->flight, time);
    return true;
}

static void meet_floor(BallMove *move, Side side) {
    int seat = paddles_defender(move->step, side, move->flight.position.x);
    if (seat != NO_SEAT && (move->step->scene->players[seat].look & PADDLE_HAS_FLOOR)) {
        Vec velocity = smash_end(move->ball, move->flight.velocity);
        move->flight.velocity =
            ball_speed_limit(move->step, move->ball, (Vec){velocity.x, -velocity.y});
    }
}

// Flies to the next thing that happens. Returns false when that is the end of the tick.
static bool fly_one_leg(BallMove *move, const Grid *grid) {
    Hit hit;
    bool found = sweep_find_hit(grid, &move->flight, &hit);
    if (reach_line(move, 0, hit.time)) {
        arrive(move, side_ahead(move->flight.velocity));
        return (move->ball->look & BALL_HELD) == 0;
    }
    if (reach_line(move, LAST_CHANCE_DEPTH, hit.time)) {
        take_last_chance(move);
        return (move->ball->look & BALL_HELD) == 0;
    }
    if (reach_line(move, FLOOR_DEPTH, hit.time)) {
        meet_floor(move, side_ahead(move->flight.velocity));
        return true;
    }
    flight_advance(&move->flight, hit.time);
    if (found && !pierce(move, &hit)) {
        bounce(move, &hit);
    }
    return found;
}

static void push_aside(BallMove *move, const Grid *grid) {
    Side side = side_ahead(move->flight.velocity);
    Fixed depth = (move->flight.position.y - move->step->mode->lines[side]) * side_direction(side);
    for (int seat = 0; depth > -BALL_RADIUS && seat < MAX_SEATS; seat++) {
        const Player *player = &move->step->scene->players[seat];
        if (player->present && player->side == (int32_t)side && !(player->look & PADDLE_VANISHED)) {
            paddle_push_aside(&move->step->paddles[seat], grid, &move->flight);
        }
    }
}

static void fly(Step *step, int row) {
    Ball *ball = &step->scene->balls[row];
    Grid grid = cells_grid(step->scene);
    BallMove move = {step, ball, row, {ball->body.position, ball->body.velocity, ball->radius, 0}};
    int legs = 0;
    while (legs < SWEEP_MAX_HITS && fly_one_leg(&move, &grid)) {
        legs++;
    }
    if (!try_return(&move) && (ball->look & BALL_HELD) == 0 && step->state->beside[row] == 0) {
        push_aside(&move, &grid);
    }
    ball->body.position = move.flight.position;
    ball->body.velocity = move.flight.velocity;
}

static bool has_left_by(const Step *step, const Ball *ball, Side side) {
    Fixed y = ball->body.position.y;
    Fixed past_edge = side == SIDE_TOP ? -y : y - field_size(&step->scene->field).y;
    Fixed past_line = (y - step->mode->lines[side]) * side_direction(side) - LAST_CHANCE_DEPTH;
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
        if (!(ball.look & BALL_FROM_HELP)) {
            // Its owner had no chance to return it, so help must not wait for that.
            step->state->rallies[ball.owner] = STEADY_RALLY;
            effects_announce(step, EXTRA_SERVE, seat_bit(ball.owner), NO_SEAT);
        }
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
            fly(step, row);
            check_if_gone(step, row);
        }
    }
}
