// The upgrades of a short run: one table that the rules, the bots and the screens all read.
#pragma once

#include "common/game/extras.h"
#include "common/game/scene.h"

// Scenes and saved matches hold these numbers: add to the end only.
typedef enum Upgrade {
    UPGRADE_NONE,
    UPGRADE_BROAD,
    UPGRADE_DAREDEVIL,
    UPGRADE_DRILL,
    UPGRADE_SWEET_SPOT,
    UPGRADE_SHOCKWAVE,
    UPGRADE_SPLITTER,
    UPGRADE_SIDEARM,
    UPGRADE_TWIN_SERVE,
    UPGRADE_HEAVY_BALL,
    UPGRADE_BANK_SHOT,
    UPGRADE_MOMENTUM,
    UPGRADE_COOL_HEAD,
    UPGRADE_OVERDRIVE,
    UPGRADE_MAGNET,
    UPGRADE_PROSPECTOR,
    UPGRADE_COLLECTOR,
    UPGRADE_LONG_LIFE,
    UPGRADE_CHARM,
    UPGRADE_SAFETY_NET,
    UPGRADE_SECOND_WIND,
    UPGRADE_COUNT,
} Upgrade;

// What an upgrade builds on. Those of one family work well together.
typedef enum UpgradeFamily {
    FAMILY_PADDLE,
    FAMILY_SMASH,
    FAMILY_BALL,
    FAMILY_COMBO,
    FAMILY_EXTRAS,
    FAMILY_COUNT,
} UpgradeFamily;

typedef struct UpgradeKind {
    const char *name;
    const char *description; // one line, of 60 characters at most
    UpgradeFamily family;
    int size;              // steps added to the paddle's width
    uint32_t power;        // a Power that is always on
    ExtraCode level_extra; // given as each level starts
} UpgradeKind;

// Never NULL: an unknown number is an upgrade that does nothing.
const UpgradeKind *upgrade_kind(int upgrade);

static inline bool player_has(const Player *player, Upgrade upgrade) {
    return (player->upgrades >> upgrade & 1) != 0;
}

// For how many ticks a swing stays open.
Tick player_smash_window(const Player *player);

// Whether a press of BUTTON_SERVE would now pick an upgrade for this player.
bool player_is_picking(const Scene *scene, const Player *player);

// The paddle points at an offer: each has a third of its travel. Returns an index into
// Player.offers.
int player_pointed_offer(const Player *player);

// The Input.target that points at an offer.
Fixed player_offer_target(const Player *player, int offer);
