// Who played a match, and what that earns them in the high scores. It remembers those who have
// left, so a run is ranked by the team that played it and not by whoever stayed to the end.
#pragma once

#include "common/game/world.h"
#include "protocol/messages/types.h"

enum {
    // Past this, whoever played least is forgotten.
    MAX_PARTICIPANTS = 12,
};

// One human on one side. All ticks here are those of live play.
typedef struct Participant {
    Tick seated_ticks;
    Tick played_ticks; // at the controls: neither away nor idle
    Tick seated_until; // the last tick on which they had a seat
    int32_t side;
    bool has_moved;
    bool in_team; // in co-op: named in the high score
    Identity identity;
} Participant;

// Plain data. All zeros but for `id` is a match that has just begun.
typedef struct Ranking {
    RunId id;
    Tick ticks;
    Tick ticks_by_team_size[MAX_SEATS]; // with one paddle in play, two, and so on
    int32_t seat_scores[MAX_SEATS];
    int32_t departed_score; // made in seats that have been given up
    // The team's total and its level, less what stand-ins made once they had been left alone for
    // longer than people had played.
    int32_t score, levels_cleared;
    int32_t uncounted_score, uncounted_levels;
    Tick attended_ticks; // with a human at some controls
    Tick attended_until; // the last of them
    int32_t participant_count;
    Participant participants[MAX_PARTICIPANTS];
} Ranking;

// A match that counts for the high scores. The same id may come again: after a crash, or for a
// co-op run that went on and did better.
typedef struct MatchRecord {
    RunId id;
    int32_t mode; // Mode
    char set[SET_NAME_SIZE];
    int32_t difficulty; // Difficulty
    int32_t rules_version;
    int32_t run_kind, day; // as in RoomSettings
    // In co-op: the paddles in play, bots included, and what the whole team made.
    int32_t team_size, levels_cleared, score;
    // The humans to credit, one at least: the team in co-op, the winners in a duel.
    int32_t player_count;
    Identity players[MAX_SEATS];
} MatchRecord;

// Where a saved record left each of its players, in their order: see ResultRow.
typedef struct Placing {
    int32_t ranks[MAX_SEATS], bests[MAX_SEATS];
} Placing;

// How a duel ended, and on what terms it was played.
typedef struct DuelResult {
    Side winners;
    int seats_per_side;
    bool bots_are_weak; // so that beating them counts for nothing
} DuelResult;

// How a run that goes on from `checkpoint` begins.
Ranking ranking_resume(const Checkpoint *checkpoint);
// The most paddles that were in play for more than a moment.
int ranking_team_size(const Ranking *ranking);

// For each tick of live play: first ranking_count_tick, then ranking_count_player for each human in
// a seat.
void ranking_count_tick(Ranking *ranking, const Scene *scene);
void ranking_count_player(Ranking *ranking, const Identity *identity, Side side, bool has_moved,
                          bool is_playing);
// After every step.
void ranking_follow_score(Ranking *ranking, const Scene *scene);

// These fill in the players and their scores. False if nobody has earned a place.
bool ranking_credit_run(const Ranking *ranking, MatchRecord *record);
bool ranking_credit_duel(const Ranking *ranking, DuelResult result, MatchRecord *record);
