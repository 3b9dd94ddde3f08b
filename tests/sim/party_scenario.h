// Short words for the steps that simulated parties share.
#pragma once

#include "client/core/party.h"
#include "tests/sim/scenario.h"

// Longer than a round of party_room, with its countdown and its end.
#define SHORT_ROUND SECONDS(MIN_PARTY_SECONDS + 7)

// A private room for the shortest rounds.
RoomSettings party_room(int seats, int bots);
// Ann, who owns the room, and Ben, once the first round's countdown is over.
Pair party_begin(Rig *rig, RoomSettings settings);

// It fails the test outside a party's room.
const PartyState *party_of(const RigPlayer *player);
// Whether the player's view is of their own board, with their own paddle.
bool plays_own_board(const RigPlayer *player);
bool watches_a_board(const RigPlayer *player);
// NULL if the standings, as `observer` has them, lack that name.
const Standing *standing_of(const RigPlayer *observer, const char *name);
// Parks the paddle in a corner, and runs until that has put the player out.
void lose_round(RigPlayer *player);
