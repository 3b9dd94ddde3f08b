#include "tests/support/bot_party.h"

#include "common/ai/targeting.h"
#include "common/game/random_hash.h"

void bot_party_start(BotParty *round, int count, uint32_t seed, int seconds) {
    WorldConfig config = world_config_default(MODE_PARTY);
    config.seed = seed;
    config.levels_played = (int32_t)(seed / STRENGTH_COUNT);
    config.duel_seconds = seconds;
    party_init(&round->party, count, seed);
    for (int board = 0; board < count; board++) {
        BotMatch *match = &round->boards[board];
        Strength strength = (seed + (uint32_t)board) % STRENGTH_COUNT;
        bot_match_start(match, config, strength, strength);
        brain_init(&match->brains[0], strength, random_hash(seed, (uint32_t)board));
        round->scenes[board] = &match->world.scene;
    }
}

bool bot_party_step(BotParty *round) {
    Party *party = &round->party;
    bool any_plays = false;
    for (int board = 0; board < party->count; board++) {
        BotMatch *match = &round->boards[board];
        if (match->world.scene.status.phase == PHASE_OVER) {
            continue;
        }
        if (party->tick % TICK_RATE == 0 && match->scripts[0] == SCRIPT_NONE) {
            party_set_targeting(party, board,
                                targeting_choose(match->brains[0].strength, party, board));
        }
        party_deliver(party, board, &match->inputs);
        any_plays |= bot_match_step(match);
    }
    party_step(party, round->scenes);
    return any_plays;
}
