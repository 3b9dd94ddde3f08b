// The wins of those who have left a room, for when they come back to it.
#pragma once

#include "protocol/messages/types.h"

typedef struct TallyRow {
    Identity identity;
    int32_t wins;
} TallyRow;

// All zeros is empty. When it is full, whoever left first is forgotten.
typedef struct Tally {
    int32_t count;
    TallyRow rows[ROOM_PEOPLE];
} Tally;

void tally_keep(Tally *tally, const Identity *identity, int32_t wins);
// Takes out the wins of the player with that key and name, or gives 0.
int32_t tally_take(Tally *tally, const Identity *identity);
