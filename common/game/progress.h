// How far a match has come, in terms that outlast any change to the rules or to World's layout. A
// match that resumes from it serves new balls, and has no drops, shots or effects.
#pragma once

#include "common/game/world.h"

typedef struct PlayerProgress {
    int32_t score, best_combo, returns, misses, bricks, catches;
    int32_t combo, smashes, speed_bonus, clean_bonus;
    int32_t upgrades, offers[UPGRADE_OFFERS], pick;
} PlayerProgress;

typedef struct Progress {
    Tick tick;
    int32_t phase;   // Phase
    Tick ticks_left; // in that phase; 0 if it has no set end
    int32_t verdict; // the Outcome that was about to end the match, if any
    int32_t level, lives;
    int32_t goals[SIDE_COUNT];
    PlayerProgress players[MAX_SEATS];
    uint8_t cells[SCENE_CELLS];
    // The rest are 0 in a match that was saved under rules version 1.
    int32_t seed; // the bits of WorldConfig.seed
    int32_t cols; // of the field
    int32_t run_levels, passes, departed_score;
    Tick par_left;
    int32_t losers; // a bit for each seat that has lost a life in this level
    int32_t charge[SIDE_COUNT], wave;
    RowStatus rows;
} Progress;

// The match must not be over.
Progress world_progress(const World *world);
