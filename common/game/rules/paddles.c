#include "common/game/rules/paddles.h"

#include "common/base/macros.h"
#include "common/game/rules/mode.h"

#define LINE_LEFT CELL_WIDTH

enum {
    STEPS_PER_WIDTH = 5,
    // A paddle starts at a third of its lane or less, so that parking it is no defence.
    LANE_PER_HALF_WIDTH = 6,
    GHOST_FADES_AFTER = SECONDS_TO_TICKS(1) / 2,
};

static const struct {
    Power power;
    PaddleLook look;
} LOOKS[] = {
    {POWER_STICKY, PADDLE_STICKY},   {POWER_GUN, PADDLE_ARMED},
    {POWER_FROZEN, PADDLE_FROZEN},   {POWER_DARKNESS, PADDLE_IN_DARKNESS},
    {POWER_FLOOR, PADDLE_HAS_FLOOR},
};

static Fixed down_to_grid(Fixed x) {
    return x / PADDLE_GRID * PADDLE_GRID;
}

// A ball's radius is left at each end, so the paddle's reach ends exactly where its lane does.
static Fixed keep_in_lane(const Player *player, Fixed x) {
    Fixed reach = player->half_width + BALL_RADIUS;
    Fixed middle = (player->lane_left + player->lane_right) / 2;
    return down_to_grid(fixed_clamp(x, fixed_min(player->lane_left + reach, middle),
                                    fixed_max(player->lane_right - reach, middle)));
}

Fixed paddle_step(const Player *player, Fixed target) {
    if (player->look & PADDLE_FROZEN) {
        return player->x;
    }
    return keep_in_lane(
        player, fixed_clamp(target, player->x - PADDLE_TOP_SPEED, player->x + PADDLE_TOP_SPEED));
}

static int count_on_side(const Step *step, uint32_t seats, int side) {
    int count = 0;
    for (int seat = side; seat < MAX_SEATS; seat += step->mode->sides) {
        count += (seats & seat_bit(seat)) != 0;
    }
    return count;
}

bool paddles_can_seat(const Step *step, uint32_t seats) {
    for (int side = 0; side < step->mode->sides; side++) {
        if (count_on_side(step, seats, side) == 0) {
            return false;
        }
    }
    return true;
}

static Fixed line_length(const Step *step) {
    return (step->scene->field.cols - 2) * CELL_WIDTH;
}

static Fixed lane_edge(const Step *step, int index, int lanes) {
    return LINE_LEFT + down_to_grid(line_length(step) * index / lanes);
}

static void vacate(Step *step, int seat) {
    Scene *scene = step->scene;
    if (step->mode->sides == 1) {
        int32_t *departed = &scene->status.departed_score;
        *departed += fixed_min(scene->players[seat].score, MAX_SCORE - *departed);
    }
    scene->players[seat] = (Player){0};
    step->state->sizes[seat] = 0;
    step->state->rallies[seat] = 0;
}

void paddles_seat(Step *step, uint32_t seats) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Player *player = &step->scene->players[seat];
        if ((seats & seat_bit(seat)) == 0) {
            vacate(step, seat);
            continue;
        }
        player->side = seat % step->mode->sides;
        player->line = step->mode->lines[player->side];
        int lanes = 1 + count_on_side(step, seats & ~seat_bit(seat), player->side);
        int lane = count_on_side(step, seats & (seat_bit(seat) - 1), player->side);
        player->lane_left = lane_edge(step, lane, lanes);
        player->lane_right = lane_edge(step, lane + 1, lanes);
        if (!player->present) {
            player->present = true;
            player->multiplier = 1;
            player->x = (player->lane_left + player->lane_right) / 2;
        }
    }
    paddles_fit(step);
}

// In steps, from extras, the handicap and upgrades.
static int size_of(const Step *step, int seat) {
    const Player *player = &step->scene->players[seat];
    int size = step->state->sizes[seat] +
               fixed_max(step->scene->status.handicap * side_direction(player->side), 0);
    for (Upgrade upgrade = UPGRADE_NONE + 1; upgrade < UPGRADE_COUNT; upgrade++) {
        size += player_has(player, upgrade) ? upgrade_kind(upgrade)->size : 0;
    }
    return size;
}

void paddles_fit(Step *step) {
    Fixed widest_usual =
        difficulty_rules(step->state->difficulty)->half_width + step->mode->extra_half_width;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Player *player = &step->scene->players[seat];
        if (player->present) {
            Fixed lane = player->lane_right - player->lane_left;
            Fixed usual = fixed_min(widest_usual, lane / LANE_PER_HALF_WIDTH);
            player->half_width =
                down_to_grid(usual + usual * size_of(step, seat) / STEPS_PER_WIDTH);
            player->x = keep_in_lane(player, player->x);
        }
    }
}

void paddles_refresh(Step *step) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Player *player = &step->scene->players[seat];
        player->look = 0;
        for (size_t row = 0; player->present && row < COUNT_OF(LOOKS); row++) {
            if (step->powers[seat] & LOOKS[row].power) {
                player->look |= (int32_t)LOOKS[row].look;
            }
        }
        if ((step->powers[seat] & POWER_GHOST) == 0) {
            step->state->moved_at[seat] = 0;
        }
    }
}

static void fade_if_still(Step *step, int seat, bool moved) {
    Player *player = &step->scene->players[seat];
    Tick *moved_at = &step->state->moved_at[seat];
    if (moved || *moved_at == 0) {
        *moved_at = step->now;
        player->look &= ~PADDLE_VANISHED;
    } else if (step->now - *moved_at >= GHOST_FADES_AFTER) {
        player->look |= PADDLE_VANISHED;
    }
}

void paddles_move(Step *step, const Inputs *inputs) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Player *player = &step->scene->players[seat];
        Fixed from = player->x;
        if (player->present) {
            player->x = paddle_step(player, inputs->seats[seat].target);
            if (step->powers[seat] & POWER_GHOST) {
                fade_if_still(step, seat, player->x != from);
            }
        }
        step->paddles[seat] =
            (Paddle){from, player->x, player->line, player->half_width, side_facing(player->side)};
    }
}

uint32_t paddles_present(const Step *step) {
    uint32_t seats = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        seats |= step->scene->players[seat].present ? seat_bit(seat) : 0;
    }
    return seats;
}

int paddles_count(const Step *step) {
    return seats_count(paddles_present(step));
}

int paddles_first_seat(const Step *step) {
    int seat = 0;
    while (seat < MAX_SEATS - 1 && !step->scene->players[seat].present) {
        seat++;
    }
    return seat;
}

int paddles_defender(const Step *step, Side side, Fixed x) {
    return scene_defender(step->scene, side,
                          fixed_clamp(x, LINE_LEFT, LINE_LEFT + line_length(step) - 1));
}
