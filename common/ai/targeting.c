#include "common/ai/targeting.h"

#include <assert.h>

enum {
    // In a crowd, bots that all went for the weakest would give a beginner no game.
    FEW_LEFT = 8,
};

Targeting targeting_choose(Strength strength, const Party *party, int board) {
    assert(strength < STRENGTH_COUNT && board >= 0 && board < party->count);
    if (strength == STRENGTH_WEAK) {
        return TARGET_RANDOM;
    }
    if (strength == STRENGTH_STRONG && party->left <= FEW_LEFT) {
        // A knock-out makes its attacks stronger, and then it can take on the leader.
        return party->players[board].knockouts == 0 ? TARGET_WEAKEST : TARGET_LEADER;
    }
    return party_attackers(party, board) != 0 ? TARGET_ATTACKERS : TARGET_RANDOM;
}
