#include "protocol/snapshot/urgency.h"

#include <assert.h>

bool ball_is_near(const Scene *scene, int seat, Tick tick) {
    assert(seat >= 0 && seat < SCENE_PLAYERS);
    const Player *player = &scene->players[seat];
    int64_t ahead = tick > scene->tick ? tick - scene->tick : 0;
    int outward = side_direction(player->side);
    for (int row = 0; player->present && row < SCENE_BALLS; row++) {
        const Body *ball = &scene->balls[row].body;
        int64_t speed = (int64_t)ball->velocity.y * outward;
        int64_t distance = ((int64_t)player->line - ball->position.y) * outward - speed * ahead;
        if (speed <= 0 || distance < -PADDLE_THICKNESS ||
            distance - BALL_RADIUS > speed * URGENT_TICKS) {
            continue;
        }
        // It may come off a side wall on the way, so it could land on either side of where it is.
        int64_t drift = (int64_t)fixed_abs(ball->velocity.x) * (ahead + URGENT_TICKS);
        if (ball->position.x + drift >= player->lane_left &&
            ball->position.x - drift <= player->lane_right) {
            return true;
        }
    }
    return false;
}
