#include "common/game/rules/scoring.h"

#include "common/game/rules/balls.h"
#include "common/game/rules/effects.h"

enum {
    MOMENTUM_STEPS = 1,
    OVERDRIVE_COMBO = 40,
};

static bool is_from_ball(const Step *step, Source source, BallLook look) {
    return source.ball != NO_BALL && (step->scene->balls[source.ball].look & look);
}

// A player who has lost a life scores no bricks until their next return. Otherwise missing every
// ball, and so serving many, would be a good way to score.
static bool is_serving_again(const Step *step, int seat) {
    return (step->state->losers & seat_bit(seat)) && step->state->rallies[seat] == 0;
}

// What help breaks is worth its plain points, so that waiting for it never pays.
void scoring_hit(Step *step, Source source, int points) {
    Player *player = &step->scene->players[source.seat];
    if (!player->present || is_serving_again(step, source.seat)) {
        return;
    }
    int64_t total = points;
    if (!source.by_help) {
        total *= (int64_t)player->multiplier * fixed_max(step->scene->status.team_multiplier, 1);
        total += is_from_ball(step, source, BALL_SMASHED) ? total : 0;
        total += is_from_ball(step, source, BALL_BANKED) ? total / 4 : 0;
        total += player_has(player, UPGRADE_DAREDEVIL) ? total / 5 : 0;
    }
    player_add_score(player, total < MAX_SCORE ? (int)total : MAX_SCORE);
}

void scoring_brick(Step *step, Source source) {
    Player *player = &step->scene->players[source.seat];
    if (!player->present) {
        return;
    }
    player->bricks++;
    if (!source.by_help && !is_serving_again(step, source.seat)) {
        scoring_set_combo(player, player->combo + 1);
        if (player_has(player, UPGRADE_OVERDRIVE) && player->combo % OVERDRIVE_COMBO == 0) {
            effects_catch(step, EXTRA_ENERGY, source.seat);
        }
    }
}

void scoring_set_combo(Player *player, int32_t combo) {
    int top = TOP_MULTIPLIER + (player_has(player, UPGRADE_MOMENTUM) ? MOMENTUM_STEPS : 0);
    player->combo = combo;
    player->best_combo = fixed_max(player->best_combo, combo);
    player->multiplier = fixed_min(1 + combo / COMBO_STEP, top);
}

void scoring_end_flight(Step *step, int row) {
    const Ball *ball = &step->scene->balls[row];
    Player *owner = &step->scene->players[ball->owner];
    bool hit_nothing = (step->state->scoring_balls & ball_bit(row)) == 0;
    if (hit_nothing && owner->present && !(ball->look & BALL_FROM_HELP) && step_is_live(step)) {
        scoring_set_combo(owner, owner->combo / 2);
    }
    step->state->scoring_balls &= ~ball_bit(row);
}

void scoring_miss(Step *step, Player *player, const Ball *ball) {
    bool juggles = player_has(player, UPGRADE_SPLITTER) || player_has(player, UPGRADE_TWIN_SERVE);
    bool is_free = (ball->look & BALL_FROM_HELP) || (juggles && balls_missing(step) < 0);
    if (player->present && step_is_live(step) && !is_free) {
        scoring_set_combo(player, player_has(player, UPGRADE_COOL_HEAD) ? player->combo / 2 : 0);
    }
}
