// One round of a party: a match of one seat for each board, and the referee between them. Each
// board keeps its own time, so one that waits for its player's input delays no other.
#pragma once

#include "protocol/snapshot/miniatures.h"
#include "server/match/match.h"

typedef struct PartyMatch PartyMatch;

// How far a round has come, to carry over a restart.
typedef struct PartyProgress {
    Party referee;
    Progress boards[PARTY_BOARDS]; // only those that are in
} PartyProgress;

typedef struct PartyConfig {
    MatchConfig board; // for all of them; the bots' strengths go up to its `bot_strength`
    int count;
    int first_bot;                 // the boards from this one on are bots'
    const PartyProgress *progress; // or NULL
} PartyConfig;

typedef struct PartyTurn {
    // A bit for each board whose TurnReport says so. Each is `finished` once.
    uint64_t advanced, finished;
    bool is_finished; // every screen has had time to show the end
} PartyTurn;

// NULL if memory is short.
PartyMatch *party_match_create(const PartyConfig *config, Entropy *entropy);
void party_match_destroy(PartyMatch *party);

// `players` has a row for each board. A human's board whose row has no identity is given up.
PartyTurn party_match_take_turn(PartyMatch *party, const MatchPlayer players[PARTY_BOARDS]);
void party_match_set_targeting(PartyMatch *party, int board, Targeting targeting);
// Ends the round in the next turn, as if its time were up.
void party_match_cut_short(PartyMatch *party);

const Party *party_match_referee(const PartyMatch *party);
// For its streams and its progress. NULL for a board that was out before a restart.
Match *party_match_board(const PartyMatch *party, int board);
Miniature party_match_miniature(const PartyMatch *party, int board);
