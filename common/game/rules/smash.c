#include "common/game/rules/smash.h"

#include "common/game/rules/ball_speed.h"
#include "common/game/rules/effects.h"
#include "common/game/rules/scoring.h"

enum {
    PIERCES = 3,
    DRILL_PIERCES = 6,
    SMASHES_PER_SPLIT = 4,
    // A press this soon after a return was meant for that ball.
    LATE_TICKS = 10,
    // A press this soon after a serve is a double click, or was meant for a ball that left by
    // itself.
    SERVE_GRACE = SECONDS_TO_TICKS(1) / 2,
};

#define SPEED_GAIN FIXED(1.4)

static void set_swing(const Step *step, Player *player, Swing swing) {
    player->swing = swing;
    player->swing_at = step->now;
}

static void mistime(const Step *step, Player *player, Swing swing) {
    set_swing(step, player, swing);
    if (!player_has(player, UPGRADE_SWEET_SPOT) && step_is_live(step)) {
        scoring_set_combo(player, player->combo / 2);
    }
}

static bool holds_a_ball(const Step *step, int seat) {
    for (int row = 0; row < SCENE_BALLS; row++) {
        const Ball *ball = &step->scene->balls[row];
        if ((ball->look & BALL_HELD) && ball->owner == seat) {
            return true;
        }
    }
    return false;
}

static bool can_swing(const Step *step, int seat) {
    const Player *player = &step->scene->players[seat];
    Tick rest = player->swing == SWING_SMASHED ? LATE_TICKS : SWING_RECOVERY;
    return player->present && step_is_live(step) && player->swing != SWING_OPEN &&
           step->now - player->swing_at >= rest &&
           step->now - step->state->served_at[seat] >= SERVE_GRACE && !holds_a_ball(step, seat);
}

void smash_update_swings(Step *step) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Player *player = &step->scene->players[seat];
        if (player->swing == SWING_OPEN &&
            step->now - player->swing_at >= player_smash_window(player)) {
            mistime(step, player, SWING_EARLY);
        }
        if (!(step->pressed[seat] & BUTTON_SERVE) || !can_swing(step, seat)) {
            continue;
        }
        if (step->now - step->state->returned_at[seat] <= LATE_TICKS) {
            mistime(step, player, SWING_LATE);
        } else {
            set_swing(step, player, SWING_OPEN);
        }
    }
}

static Vec scaled(Vec velocity, Fixed factor) {
    return (Vec){fixed_mul(velocity.x, factor), fixed_mul(velocity.y, factor)};
}

bool smash_try(Step *step, Ball *ball, Vec *velocity) {
    Player *player = &step->scene->players[ball->owner];
    if (player->swing != SWING_OPEN) {
        return false;
    }
    set_swing(step, player, SWING_SMASHED);
    player->smashes++;
    ball->look |= BALL_SMASHED;
    ball->pierces = player_has(player, UPGRADE_DRILL) ? DRILL_PIERCES : PIERCES;
    *velocity = ball_speed_limit(step, ball, scaled(*velocity, SPEED_GAIN));
    if (player_has(player, UPGRADE_SPLITTER) && player->smashes % SMASHES_PER_SPLIT == 0) {
        effects_catch(step, EXTRA_BALL, ball->owner);
    }
    return true;
}

Vec smash_end(Ball *ball, Vec velocity) {
    if (!(ball->look & BALL_SMASHED)) {
        return velocity;
    }
    ball->look &= ~BALL_SMASHED;
    ball->pierces = 0;
    return scaled(velocity, fixed_div(FIXED_ONE, SPEED_GAIN));
}
