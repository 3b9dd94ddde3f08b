// Bots playing the built-in levels on a bare world, with no server and no network.
#pragma once

#include "common/ai/brain.h"

// Players that no skill goes into, to measure the bots against.
typedef enum BotScript {
    SCRIPT_NONE,     // the seat's brain plays
    SCRIPT_PARKED,   // never moves or presses
    SCRIPT_FOLLOWER, // stays under the nearest ball with no delay or error, and never aims
    SCRIPT_BEGINNER, // chases the place where the ball was a moment ago, and never presses
} BotScript;

typedef struct BotMatch {
    World world;
    Brain brains[MAX_SEATS];
    BotScript scripts[MAX_SEATS]; // set them after the start
    Inputs inputs;
    Events events; // of the last tick
    Level next_level;
} BotMatch;

// Starts on the level `config.levels_played` of the built-in set or short run, unless `config` has
// a level. Even seats have the first strength, and odd seats the second.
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
