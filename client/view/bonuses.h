// How a level's bonuses are counted up. The board and the sounds keep the same time.
#pragma once

#include "common/game/world.h"

enum {
    COUNTING_BEGINS = BONUS_TICKS / 6, // in ticks from MatchStatus.cleared_at
    COUNTING_TICKS = BONUS_TICKS / 2,
};

// Never so under rules version 1, which has no bonuses.
static inline bool level_has_ended(const Scene *scene) {
    return scene->status.phase == PHASE_LEVEL_CLEAR && scene->status.cleared_at > 0;
}

// After that come the upgrades, if the run has any.
static inline bool bonuses_are_shown(const Scene *scene) {
    return level_has_ended(scene) && scene->tick - scene->status.cleared_at < BONUS_TICKS;
}

// From 0 to 1. It is 1 whenever nothing is being counted.
static inline float bonuses_counted(const Scene *scene) {
    Tick ticks = scene->tick - scene->status.cleared_at - COUNTING_BEGINS;
    return level_has_ended(scene) ? (float)fixed_clamp(ticks, 0, COUNTING_TICKS) / COUNTING_TICKS
                                  : 1;
}

// The part of a bonus that has been counted, in whole hundreds until it is all there.
static inline int32_t bonus_so_far(const Scene *scene, int32_t bonus) {
    float counted = bonuses_counted(scene);
    return counted < 1 ? (int32_t)((float)bonus * counted) / 100 * 100 : bonus;
}

// A score without the bonuses that are still to be counted.
static inline int32_t counted_score(const Scene *scene, const Player *player) {
    int64_t score = player->score;
    score -= player->speed_bonus - bonus_so_far(scene, player->speed_bonus);
    score -= player->clean_bonus - bonus_so_far(scene, player->clean_bonus);
    return score > 0 ? (int32_t)score : 0;
}

static inline int32_t counted_team_score(const Scene *scene) {
    int64_t total = scene_team_score(scene, SIDE_BOTTOM);
    for (const Player *player = scene->players; player < scene->players + SCENE_PLAYERS; player++) {
        total -= player->score - counted_score(scene, player);
    }
    return total > 0 ? (int32_t)total : 0;
}
