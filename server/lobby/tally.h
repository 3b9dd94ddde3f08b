// The winnings of those who have left a room, for when they come back to it.
#pragma once

#include "protocol/messages/party_types.h"
#include "protocol/messages/types.h"

enum {
    TALLY_ROWS = PARTY_PEOPLE,
};

typedef struct TallyRow {
    Identity identity;
    Winnings winnings;
} TallyRow;

// All zeros is empty. When it is full, whoever left first is forgotten.
typedef struct Tally {
    int count;
    TallyRow *rows;
} Tally;

// If memory is short, they are forgotten.
void tally_keep(Tally *tally, const Identity *identity, Winnings winnings);
// Takes out the winnings of the player with that key and name, or gives zeros.
Winnings tally_take(Tally *tally, const Identity *identity);
void tally_clear(Tally *tally);
