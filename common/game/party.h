// The referee of a party: up to 64 boards, each a world of its own, and one survivor. It says who
// is in, who attacks whom and who has won, and carries rows from board to board. It only reads the
// boards' scenes. On each tick:
//
//     for each board: party_deliver(&party, board, &inputs), then world_step
//     party_step(&party, scenes)
#pragma once

#include "common/game/world.h"

enum {
    PARTY_BOARDS = 64,
    NO_BOARD = -1,
    // Attack strength is in quarters: with this much, a row sent is a row received.
    PLAIN_STRENGTH = 4,
    TOP_STRENGTH = 2 * PLAIN_STRENGTH,
};

// How a player's target is chosen.
typedef enum Targeting {
    TARGET_RANDOM,
    TARGET_LEADER,    // the most knock-outs, and then the highest score
    TARGET_ATTACKERS, // one of those who aim at this player
    TARGET_WEAKEST,   // the nearest to being out
    TARGETING_COUNT,
} Targeting;

typedef struct PartyPlayer {
    int32_t place;     // from 1; 0 while still in. Players who tie share the better place
    int32_t targeting; // Targeting
    int32_t target;    // a board that is in, or NO_BOARD
    int32_t knockouts;
    Tick out_at;      // 0 while still in, and for those who last to the end
    int32_t out_by;   // the board that has the credit for it, or NO_BOARD
    int32_t attacker; // the last board whose rows came here, or NO_BOARD
    Tick attacked_at;
    int32_t rows_sent; // RowStatus.sent, as far as it has been passed on
    int32_t spare;     // quarters of a row, left over from attack strength
    int32_t rows_due;  // on their way here, until party_deliver
    Tick retargets_at;
} PartyPlayer;

// Plain 32-bit words with no pointers and no padding, like a world.
typedef struct Party {
    uint32_t seed;
    Tick tick;
    int32_t count; // of boards, which are numbered from 0
    int32_t left;  // how many are still in; 0 once the round is over
    PartyPlayer players[PARTY_BOARDS];
} Party;

typedef struct Knockout {
    int32_t board, by; // `by` is NO_BOARD if nobody has the credit
    int32_t place;
    Tick at;
} Knockout;

// `count` is from 1 to PARTY_BOARDS. A lone player plays until they are out.
void party_init(Party *party, int count, uint32_t seed);

// Sets Inputs.rows and Inputs.verdict for the next step of `board`. Returns whether either is set,
// so that the player's input alone will not explain that step.
bool party_deliver(Party *party, int board, Inputs *inputs);

// Advances one tick, given the newest scene of each board. A board may be a few ticks behind. NULL
// means that its player has given up. It does nothing once the round is over.
void party_step(Party *party, const Scene *const scenes[]);

// Ends the round now, with those who are still in placed as they are when time runs out.
void party_end(Party *party, const Scene *const scenes[]);

// The target follows in the next step.
void party_set_targeting(Party *party, int board, Targeting targeting);

static inline bool party_is_over(const Party *party) {
    return party->left == 0;
}

static inline bool party_is_in(const Party *party, int board) {
    return party->players[board].place == 0;
}

// The first board in first place, or NO_BOARD while the round goes on.
int party_winner(const Party *party);

// A bit for each board that aims at `board`.
uint64_t party_attackers(const Party *party, int board);

// From PLAIN_STRENGTH to TOP_STRENGTH.
int party_strength(int knockouts);

// Fills `feed` with up to `capacity` knock-outs, the newest first. Returns how many.
int party_feed(const Party *party, Knockout *feed, int capacity);

// What a round among `count` players adds to the evening's standings.
int party_points(int count, int place, int knockouts);

// "Random", "Leader" and so on.
const char *targeting_label(Targeting targeting);

// Whether a party that came from outside is safe to step and to draw.
bool party_is_valid(const Party *party);
