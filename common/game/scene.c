#include "common/game/scene.h"

// Far beyond any real match, yet small enough that sums of a few such values cannot overflow.
#define FARTHEST FIXED(4096)
#define FASTEST FIXED(256)
#define SMALLEST_CELL FIXED(4)
#define LARGEST_RADIUS FIXED(64)

enum {
    LARGEST_COUNT = 1 << 30, // of ticks, points or anything else
    LARGEST_CODE = 255,
    LARGEST_TALLY = 9999, // of lives or goals
};

static bool within(int64_t value, int64_t least, int64_t most) {
    return value >= least && value <= most;
}

static bool is_count(int32_t value) {
    return within(value, 0, LARGEST_COUNT);
}

static bool is_seat(int32_t value) {
    return within(value, 0, SCENE_PLAYERS - 1);
}

static bool field_is_valid(const Field *field) {
    return field->cols > 0 && field->rows > 0 &&
           (int64_t)field->cols * field->rows <= SCENE_CELLS &&
           field->cell_width >= SMALLEST_CELL && field->cell_height >= SMALLEST_CELL &&
           (int64_t)field->cols * field->cell_width <= FARTHEST &&
           (int64_t)field->rows * field->cell_height <= FARTHEST;
}

static bool status_is_valid(const MatchStatus *status) {
    return within(status->mode, 0, MODE_COUNT - 1) && within(status->phase, 0, PHASE_OVER) &&
           is_count(status->phase_ends) && is_count(status->level) &&
           within(status->lives, 0, LARGEST_TALLY) &&
           within(status->goals[SIDE_BOTTOM], 0, LARGEST_TALLY) &&
           within(status->goals[SIDE_TOP], 0, LARGEST_TALLY) &&
           within(status->outcome, 0, OUTCOME_DRAW) && within(status->help, 0, LARGEST_CODE);
}

static bool player_is_valid(const Player *player, Vec size) {
    return within(player->present, 0, 1) && within(player->side, 0, SIDE_COUNT - 1) &&
           within(player->x, 0, size.x) && within(player->line, 0, size.y) &&
           within(player->half_width, 0, size.x) && within(player->lane_left, 0, size.x) &&
           within(player->lane_right, player->lane_left, size.x) && is_count(player->score) &&
           is_count(player->combo) && is_count(player->best_combo) && is_count(player->returns) &&
           is_count(player->misses) && is_count(player->bricks) && is_count(player->catches);
}

static bool body_is_valid(const Body *body) {
    return within(body->position.x, -FARTHEST, FARTHEST) &&
           within(body->position.y, -FARTHEST, FARTHEST) &&
           within(body->velocity.x, -FASTEST, FASTEST) &&
           within(body->velocity.y, -FASTEST, FASTEST);
}

static bool ball_is_valid(const Ball *ball) {
    return body_is_valid(&ball->body) && within(ball->radius, 0, LARGEST_RADIUS) &&
           is_seat(ball->owner) && is_count(ball->returns) && is_count(ball->misses) &&
           within(ball->aim, -FIXED_ONE, FIXED_ONE) && is_count(ball->serves_at);
}

static bool effect_is_valid(const Effect *effect) {
    return within(effect->extra, 0, LARGEST_CODE) &&
           within(effect->seats, 0, (1 << SCENE_PLAYERS) - 1) &&
           (effect->source == NO_SEAT || is_seat(effect->source)) && is_count(effect->starts) &&
           within(effect->ends, effect->starts, LARGEST_COUNT);
}

bool scene_is_valid(const Scene *scene) {
    if (!is_count(scene->tick) || !field_is_valid(&scene->field) ||
        !status_is_valid(&scene->status)) {
        return false;
    }
    bool valid = true;
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        valid &= player_is_valid(&scene->players[seat], field_size(&scene->field));
    }
    for (int row = 0; row < SCENE_BALLS; row++) {
        valid &= ball_is_valid(&scene->balls[row]);
    }
    for (int row = 0; row < SCENE_DROPS; row++) {
        const Drop *drop = &scene->drops[row];
        valid &= body_is_valid(&drop->body) && within(drop->extra, 0, LARGEST_CODE);
    }
    for (int row = 0; row < SCENE_SHOTS; row++) {
        valid &= body_is_valid(&scene->shots[row].body) && is_seat(scene->shots[row].owner);
    }
    for (int row = 0; row < SCENE_EFFECTS; row++) {
        valid &= effect_is_valid(&scene->effects[row]);
    }
    return valid;
}

int scene_defender(const Scene *scene, Side side, Fixed x) {
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        const Player *player = &scene->players[seat];
        if (player->present && player->side == (int32_t)side && x >= player->lane_left &&
            x < player->lane_right) {
            return seat;
        }
    }
    return NO_SEAT;
}

#define TIMES_3(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define TIMES_5(...) TIMES_3(__VA_ARGS__), __VA_ARGS__, __VA_ARGS__
#define TIMES_15(...) TIMES_3(TIMES_5(__VA_ARGS__))

// Every code but BRICK_NONE: 1 + 15 * 17 entries.
static const bool SOLID[256] = {false, TIMES_15(TIMES_15(true), true, true)};

Grid field_grid(const Field *field, const uint8_t *cells) {
    return (Grid){cells, SOLID, field->cols, field->rows, field->cell_width, field->cell_height};
}

Vec field_size(const Field *field) {
    return (Vec){field->cols * field->cell_width, field->rows * field->cell_height};
}

int field_cell_at(const Field *field, Vec point) {
    Vec size = field_size(field);
    if (point.x < 0 || point.y < 0 || point.x >= size.x || point.y >= size.y) {
        return -1;
    }
    return point.y / field->cell_height * field->cols + point.x / field->cell_width;
}

Vec field_cell_centre(const Field *field, int cell) {
    return (Vec){cell % field->cols * field->cell_width + field->cell_width / 2,
                 cell / field->cols * field->cell_height + field->cell_height / 2};
}
