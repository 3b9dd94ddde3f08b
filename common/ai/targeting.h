// Whom a bot attacks in a party.
#pragma once

#include "common/ai/brain.h"
#include "common/game/party.h"

// It reads only what every player is told: who is in, and each one's target. Ask about once a
// second, and give the answer to party_set_targeting.
Targeting targeting_choose(Strength strength, const Party *party, int board);
