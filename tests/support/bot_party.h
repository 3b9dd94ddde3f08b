// Bots playing a party on bare worlds, with no server and no network.
#pragma once

#include "common/game/party.h"
#include "tests/support/bot_match.h"

// Too large for a stack.
typedef struct BotParty {
    Party party;
    BotMatch boards[PARTY_BOARDS];
    const Scene *scenes[PARTY_BOARDS];
} BotParty;

// The boards take the strengths in turn, starting with the one that the seed gives. The seed also
// picks the opening. `seconds` is the time limit, or 0 for the usual one.
void bot_party_start(BotParty *round, int count, uint32_t seed, int seconds);

// Returns false once the round is decided and every board has ended.
bool bot_party_step(BotParty *round);
