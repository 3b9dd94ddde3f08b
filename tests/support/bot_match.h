// Bots playing the built-in levels on a bare world, with no server and no network.
#pragma once

#include "common/ai/brain.h"

typedef struct BotMatch {
    World world;
    Brain brains[MAX_SEATS];
    Inputs inputs;
    Events events; // of the last tick
    Level next_level;
} BotMatch;

// Starts on the built-in level `config.levels_played`, unless `config` has a level. Even seats
// have the first strength, and odd seats the second.
void bot_match_start(BotMatch *match, WorldConfig config, Strength even, Strength odd);

// Fills in `inputs` for the coming tick.
void bot_match_think(BotMatch *match);

// Thinks, then steps. Returns false once the match is over.
bool bot_match_step(BotMatch *match);

typedef struct DuelRecord {
    int duels;
    int wins[SIDE_COUNT];
    int goals;
    int sudden_deaths;
    Tick ticks, longest;
} DuelRecord;

// Plays 1v1 duels with seeds 0 to `duels` - 1, taking the built-in arenas in turn.
DuelRecord bot_match_duels(Strength bottom, Strength top, int duels);
