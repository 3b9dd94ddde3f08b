#include "common/game/scene.h"

#include "common/game/bricks.h"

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

static bool is_code(int32_t value) {
    return within(value, 0, LARGEST_CODE);
}

static bool coop_status_is_valid(const MatchStatus *status) {
    return is_count(status->passes) && is_code(status->team_multiplier) &&
           is_count(status->departed_score) && is_count(status->par_ends) &&
           is_count(status->cleared_at) && is_code(status->run_levels);
}

static bool duel_status_is_valid(const MatchStatus *status) {
    return within(status->charge[SIDE_BOTTOM], 0, LARGEST_TALLY) &&
           within(status->charge[SIDE_TOP], 0, LARGEST_TALLY) && is_count(status->wave) &&
           is_count(status->wave_at) && is_code(status->goals_to_win) &&
           within(status->handicap, -LARGEST_CODE, LARGEST_CODE);
}

static bool status_is_valid(const MatchStatus *status) {
    return within(status->mode, 0, MODE_COUNT - 1) && within(status->phase, 0, PHASE_OVER) &&
           is_count(status->phase_ends) && is_count(status->level) &&
           within(status->lives, 0, LARGEST_TALLY) &&
           within(status->goals[SIDE_BOTTOM], 0, LARGEST_TALLY) &&
           within(status->goals[SIDE_TOP], 0, LARGEST_TALLY) &&
           within(status->outcome, 0, OUTCOME_DRAW) && is_code(status->help) &&
           coop_status_is_valid(status) && duel_status_is_valid(status);
}

static bool rows_are_valid(const RowStatus *rows) {
    bool valid = within(rows->charge, 0, LARGEST_TALLY) && is_count(rows->creeps_at) &&
                 within(rows->crept, 0, LARGEST_TALLY) && within(rows->landed, 0, LARGEST_TALLY) &&
                 is_count(rows->cancelled) && is_count(rows->sent);
    for (int index = 0; index < ROW_QUEUE_SIZE; index++) {
        valid &= is_count(rows->queue[index]);
    }
    return valid;
}

static bool skills_are_valid(const Player *player) {
    bool valid = is_code(player->swing) && is_count(player->swing_at) &&
                 is_code(player->multiplier) && is_count(player->smashes) &&
                 is_count(player->speed_bonus) && is_count(player->clean_bonus) &&
                 player->upgrades >= 0 && is_code(player->pick);
    for (int offer = 0; offer < UPGRADE_OFFERS; offer++) {
        valid &= is_code(player->offers[offer]);
    }
    return valid;
}

static bool player_is_valid(const Player *player, Vec size) {
    return within(player->present, 0, 1) && within(player->side, 0, SIDE_COUNT - 1) &&
           within(player->x, 0, size.x) && within(player->line, 0, size.y) &&
           within(player->half_width, 0, size.x) && within(player->lane_left, 0, size.x) &&
           within(player->lane_right, player->lane_left, size.x) && is_count(player->score) &&
           is_count(player->combo) && is_count(player->best_combo) && is_count(player->returns) &&
           is_count(player->misses) && is_count(player->bricks) && is_count(player->catches) &&
           skills_are_valid(player);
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
           within(ball->aim, -FIXED_ONE, FIXED_ONE) && is_count(ball->serves_at) &&
           is_code(ball->pierces);
}

static bool effect_is_valid(const Effect *effect) {
    return is_code(effect->extra) && within(effect->seats, 0, (1 << SCENE_PLAYERS) - 1) &&
           (effect->source == NO_SEAT || is_seat(effect->source)) && is_count(effect->starts) &&
           within(effect->ends, effect->starts, LARGEST_COUNT);
}

bool scene_is_valid(const Scene *scene) {
    if (!is_count(scene->tick) || !field_is_valid(&scene->field) ||
        !status_is_valid(&scene->status) || !rows_are_valid(&scene->rows)) {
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
        valid &= body_is_valid(&drop->body) && is_code(drop->extra);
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

int32_t scene_team_score(const Scene *scene, Side side) {
    int64_t total = side == SIDE_BOTTOM ? scene->status.departed_score : 0;
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        total += scene->players[seat].side == (int32_t)side ? scene->players[seat].score : 0;
    }
    return total < MAX_SCORE ? (int32_t)total : MAX_SCORE;
}

int scene_lowest_row(const Scene *scene) {
    for (int cell = scene->field.cols * scene->field.rows - 1; cell >= 0; cell--) {
        if (scene->cells[cell] != BRICK_NONE && scene->cells[cell] != BRICK_BORDER) {
            return cell / scene->field.cols;
        }
    }
    return 0;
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
