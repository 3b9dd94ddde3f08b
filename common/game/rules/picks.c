#include "common/game/rules/picks.h"

#include <string.h>

#include "common/game/rules/effects.h"

// The upgrade not in `excluded` that `random` ranks first. Ranking them all, instead of drawing
// from those that are left, gives players with different upgrades much the same offers.
static Upgrade draw(uint32_t random, uint32_t excluded) {
    Upgrade best = UPGRADE_NONE;
    for (Upgrade upgrade = UPGRADE_NONE + 1; upgrade < UPGRADE_COUNT; upgrade++) {
        if ((excluded >> upgrade & 1) == 0 &&
            (best == UPGRADE_NONE || random_hash(random, upgrade) > random_hash(random, best))) {
            best = upgrade;
        }
    }
    return best;
}

void picks_offer(Step *step) {
    uint32_t random = random_hash(step->state->seed, (uint32_t)step->scene->status.level);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Player *player = &step->scene->players[seat];
        uint32_t excluded = (uint32_t)player->upgrades;
        for (int offer = 0; player->present && offer < UPGRADE_OFFERS; offer++) {
            player->offers[offer] = draw(random, excluded);
            excluded |= 1U << player->offers[offer];
        }
    }
}

bool picks_update(Step *step, bool time_is_up) {
    bool waiting = false;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Player *player = &step->scene->players[seat];
        if (player_is_picking(step->scene, player) &&
            (time_is_up || (step->pressed[seat] & BUTTON_SERVE))) {
            player->pick = player->offers[player_pointed_offer(player)];
            player->upgrades |= 1 << player->pick;
        }
        waiting |= player->offers[0] != UPGRADE_NONE && player->pick == UPGRADE_NONE;
    }
    return waiting;
}

void picks_start_level(Step *step) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Player *player = &step->scene->players[seat];
        memset(player->offers, 0, sizeof player->offers);
        player->pick = UPGRADE_NONE;
        for (Upgrade upgrade = UPGRADE_NONE + 1; upgrade < UPGRADE_COUNT; upgrade++) {
            ExtraCode extra = upgrade_kind(upgrade)->level_extra;
            if (player_has(player, upgrade) && extra != EXTRA_NONE) {
                effects_announce(step, extra, seat_bit(seat), seat);
            }
        }
    }
}
