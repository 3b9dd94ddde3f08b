// One match, from its first tick to its results. It owns the simulation, the levels, the bots and
// the ranking. It knows nothing of rooms, connections or the clock: its owner says who sits where,
// steps it, and sends out its snapshots.
#pragma once

#include "common/game/party.h"
#include "common/game/progress.h"
#include "protocol/transport/entropy.h"
#include "server/match/ranking.h"
#include "server/match/simulation.h"

typedef struct Match Match;

typedef struct MatchConfig {
    WorldConfig world; // the match fills in `level`, and `seed` but for a short run or a party
    LevelSet *set;     // the match takes a reference of its own
    int level;         // the place in the set to start from
    int bot_strength;  // Strength
    bool replaces_idle_players;
    Ranking ranking; // so far; an `id` of zeros is replaced by a new one
} MatchConfig;

// A human who has a seat.
typedef struct MatchPlayer {
    const Identity *identity;
    const PlayerStream *stream; // their input; NULL while they are away, and a bot stands in
    int seat;
    bool predicts; // given the rules
} MatchPlayer;

// Who sits where. It may change from one turn to the next.
typedef struct Seating {
    uint32_t bot_seats;
    int player_count;
    MatchPlayer players[MAX_SEATS];
    Party *referee; // NULL unless this match is one board of a party
    int board;
} Seating;

// What one turn brought.
typedef struct TurnReport {
    bool advanced;       // offer every stream a snapshot before the next turn
    bool status_changed; // the lives, goals, phase or level
    bool level_began;
    bool decided;        // the results are final from this turn on
    bool finished;       // every screen has had time to show the end
    uint32_t idle_seats; // a bit for each player whom a bot replaces until they move
} TurnReport;

// NULL if memory is short.
Match *match_create(const MatchConfig *config, Entropy *entropy);
void match_destroy(Match *match);

// Runs SNAPSHOT_INTERVAL ticks: fewer while it waits for a player's input, and more after that.
TurnReport match_take_turn(Match *match, const Seating *seating);

// As the simulation's functions of these names.
StreamInfo match_open_stream(Match *match, PlayerStream *stream, int seat, uint32_t other_seats,
                             int rules_version);
bool match_offer_snapshot(Match *match, PlayerStream *stream, Writer *out);
void match_write_snapshot(Match *match, PlayerStream *stream, Writer *out);

// Whether the player in a seat has touched the controls at all.
bool match_has_moved(const Match *match, int seat);
// How long the player in a seat has not moved for, to carry over a restart.
Tick match_still_ticks(const Match *match, int seat);
// Returns whether a bot replaces them.
bool match_restore_stillness(Match *match, int seat, int32_t player_id, Tick still_ticks);

const Scene *match_scene(const Match *match);
const Ranking *match_ranking(const Match *match);
// Fetches the level being played, and returns its place in the set.
int match_level(const Match *match, Level *level);
// How the run stands for the player in `seat`, which may be NO_SEAT.
Checkpoint match_checkpoint(const Match *match, int seat);

// Whether balls are in play, as opposed to a countdown or a break.
bool match_is_live(const Match *match);
bool match_is_decided(const Match *match);
// Only until the match is decided.
Progress match_progress(const Match *match);
// Only once it is. The rows have no names or ids.
Results match_results(const Match *match);
