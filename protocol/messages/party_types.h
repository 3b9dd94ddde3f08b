// What a server tells the people in a party's room, besides snapshots and miniatures: who has which
// board, who is out, and the evening's standings.
#pragma once

#include "common/game/party.h"
#include "protocol/messages/limits.h"

// Whose a board is.
typedef struct Entrant {
    int32_t id; // a member's, or 0 for a bot
    char name[SHOWN_NAME_SIZE];
} Entrant;

// The members after `board` are those of PartyPlayer.
typedef struct BoardPlace {
    int32_t board;
    int32_t place, knockouts;
    Tick out_at;
    int32_t out_by;
} BoardPlace;

typedef struct Places {
    int32_t count;
    BoardPlace rows[PARTY_BOARDS];
} Places;

// The round under way, or else the last one.
typedef struct Round {
    int32_t number; // in this room, from 1; 0 before the first
    int32_t count;
    Entrant entrants[PARTY_BOARDS]; // by board
    Places places;                  // of every board, in order
} Round;

// What someone has won in a room.
typedef struct Winnings {
    int32_t wins;
    int32_t points, knockouts; // in a party
} Winnings;

typedef struct Standing {
    Entrant who;
    Winnings total;
    int32_t gained; // the points of the last round
} Standing;

typedef struct Standings {
    int32_t next_round_ms; // from now; 0 if no round is about to start by itself
    int32_t count;
    Standing rows[PARTY_PEOPLE + PARTY_BOARDS]; // the best first
} Standings;

// The board of the member with that id, or NO_BOARD.
static inline int round_board_of(const Round *round, int32_t id) {
    for (int board = 0; board < round->count && id != 0; board++) {
        if (round->entrants[board].id == id) {
            return board;
        }
    }
    return NO_BOARD;
}
