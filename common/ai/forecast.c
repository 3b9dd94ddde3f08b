#include "common/ai/forecast.h"

#include "common/game/bricks.h"

enum {
    MAX_STRIDES = 120,
    NEVER = 60 * TICK_RATE,

    // What a path is worth. A rival's distance from it counts one for each px.
    WORTH_OF_BRICK = 300,
    WORTH_OF_BRICK_IN_DUEL = 300,
    WORTH_OF_GAP = 120,
    WORTH_OF_REBOUND = -100,
};

#define STRIDE FIXED(10)

// Where `x` ends up, once the side walls have reflected it. Flips `*heading` with each of them.
static Fixed fold(const Field *field, int64_t x, Fixed *heading) {
    Fixed left = field->cell_width + BALL_RADIUS;
    int64_t span = fixed_max(field_size(field).x - 2 * left, FIXED_ONE);
    int64_t along = ((x - left) % (2 * span) + 2 * span) % (2 * span);
    if (along > span) {
        along = 2 * span - along;
        *heading = -*heading;
    }
    return left + (Fixed)along;
}

bool forecast_arrival(const Scene *scene, const Player *player, const Ball *ball,
                      Arrival *arrival) {
    int outward = side_direction(player->side);
    Vec velocity = ball->body.velocity;
    Fixed distance = (player->line - ball->body.position.y) * outward - ball->radius;
    arrival->incoming = velocity.y * outward > 0;
    if (ball->body.id == 0 || velocity.y == 0 || (arrival->incoming && distance < 0)) {
        return false;
    }
    if (!arrival->incoming) {
        // Nobody knows where it will turn, so guess that it goes half the field further.
        distance = fixed_abs(distance) + field_size(&scene->field).y;
    }
    Fixed rise = fixed_abs(velocity.y);
    arrival->ticks = fixed_min(distance / rise, NEVER);
    arrival->velocity = (Vec){velocity.x, outward * rise};
    arrival->x = fold(&scene->field, ball->body.position.x + (int64_t)velocity.x * distance / rise,
                      &arrival->velocity.x);
    return true;
}

static int brick_at(const Scene *scene, Vec point) {
    int cell = field_cell_at(&scene->field, point);
    return cell < 0 ? BRICK_NONE : scene->cells[cell];
}

static int worth_of_crossing(const Scene *scene, const Player *rival, Vec point, Vec stride) {
    int worth = fixed_abs(point.x - rival->x) / FIXED_ONE;
    for (int count = 0; count < MAX_STRIDES && field_cell_at(&scene->field, point) >= 0; count++) {
        if (brick_at(scene, point) != BRICK_NONE) {
            return worth;
        }
        point = vec_add(point, stride);
    }
    return worth + WORTH_OF_GAP;
}

// Moves along one axis, or turns round if a brick is there. Returns that brick.
static int stride_along(const Scene *scene, Vec *point, Fixed *coordinate, Fixed *stride) {
    *coordinate += *stride;
    int brick = brick_at(scene, *point);
    if (brick != BRICK_NONE) {
        *coordinate -= *stride;
        *stride = -*stride;
    }
    return brick;
}

int forecast_worth(const Scene *scene, const Player *player, Fixed x, Vec velocity) {
    int outward = side_direction(player->side);
    Side far_side = player->side == SIDE_BOTTOM ? SIDE_TOP : SIDE_BOTTOM;
    bool duel = scene->status.mode == MODE_DUEL;
    Vec stride = vec_with_length(velocity, STRIDE);
    Vec point = {x, player->line - outward * BALL_RADIUS};
    for (int count = 0; count < MAX_STRIDES; count++) {
        int beside = stride_along(scene, &point, &point.x, &stride.x);
        int ahead = stride_along(scene, &point, &point.y, &stride.y);
        if (brick_is_breakable(beside) || brick_is_breakable(ahead)) {
            return (duel ? WORTH_OF_BRICK_IN_DUEL : WORTH_OF_BRICK) - count / 4;
        }
        if ((point.y - player->line) * outward > 0) {
            return WORTH_OF_REBOUND;
        }
        int rival = duel ? scene_defender(scene, far_side, point.x) : NO_SEAT;
        if (rival != NO_SEAT && (scene->players[rival].line - point.y) * outward > 0) {
            return worth_of_crossing(scene, &scene->players[rival], point, stride);
        }
    }
    return 0;
}

static bool shot_would_damage(const Scene *scene, const Player *player, Fixed x) {
    Vec point = {x, player->line};
    while (field_cell_at(&scene->field, point) >= 0 && brick_at(scene, point) == BRICK_NONE) {
        point.y -= side_direction(player->side) * scene->field.cell_height;
    }
    return brick_is_breakable(brick_at(scene, point));
}

Fixed forecast_gun_spot(const Scene *scene, const Player *player) {
    Fixed width = scene->field.cell_width;
    Fixed middle = player->x / width * width + width / 2;
    for (Fixed away = 0; away < player->lane_right - player->lane_left; away += width) {
        for (int side = -1; side <= 1; side += 2) {
            Fixed x = middle + side * away;
            if (x > player->lane_left + player->half_width &&
                x < player->lane_right - player->half_width &&
                shot_would_damage(scene, player, x)) {
                return x;
            }
        }
    }
    return player->x;
}
