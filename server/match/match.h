// One match, from its first tick to its results. It owns the simulation, the levels, the bots and
// the ranking. It knows nothing of rooms, connections or the clock: its owner says who sits where,
// steps it, and sends out its snapshots.
#pragma once

#include "common/game/progress.h"
#include "protocol/transport/entropy.h"
#include "server/match/ranking.h"
#include "server/match/simulation.h"

typedef struct Match Match;

typedef struct MatchConfig {
    WorldConfig world; // the match fills in `level` and `seed`
    LevelSet *set;     // the match takes a reference of its own
    int level;         // the place in the set to start from
    int bot_strength;  // Strength
    bool replaces_idle_players;
    Ranking ranking; // so far; an `id` of zeros is replaced by a new one
} MatchConfig;

// A human who has a seat.
typedef struct MatchPlayer {
    int seat;
    const Identity *identity;
    const PlayerStream *stream; // their input; NULL while they are away, and a bot stands in
} MatchPlayer;

// Who sits where. It may change from one tick to the next.
typedef struct Seating {
    uint32_t bot_seats;
    int player_count;
    MatchPlayer players[MAX_SEATS];
} Seating;

// What one tick brought.
typedef struct TickReport {
    bool snapshot_due;   // write one for every stream before the next tick
    bool status_changed; // the lives, goals, phase or level
    bool level_began;
    bool decided;        // the results are final from this tick on
    bool finished;       // every screen has had time to show the end
    uint32_t idle_seats; // a bit for each player whom a bot replaces until they move
} TickReport;

// NULL if memory is short.
Match *match_create(const MatchConfig *config, Entropy *entropy);
void match_destroy(Match *match);

TickReport match_step(Match *match, const Seating *seating);
// Starts to fetch the memory that the next step will read.
void match_prefetch(const Match *match);

// As simulation_open_stream and simulation_write_snapshot.
StreamInfo match_open_stream(Match *match, PlayerStream *stream, int seat, uint32_t other_seats,
                             int rules_version);
void match_write_snapshot(Match *match, PlayerStream *stream, Writer *out);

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
