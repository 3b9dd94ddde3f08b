#include "common/game/upgrades.h"

#include "common/game/world.h"

_Static_assert(UPGRADE_COUNT <= 30, "Player.upgrades has no bit for an upgrade");

// What a row cannot say is in the rules, wherever they ask player_has.
static const UpgradeKind KINDS[UPGRADE_COUNT] = {
    [UPGRADE_NONE] = {"Upgrade", "", .family = FAMILY_PADDLE},
    [UPGRADE_BROAD] = {"Broad paddle", "Your paddle is a fifth wider", FAMILY_PADDLE, .size = 1},
    [UPGRADE_DAREDEVIL] = {"Daredevil", "A fifth less paddle, and a fifth more points for bricks",
                           FAMILY_PADDLE, .size = -1},
    [UPGRADE_DRILL] = {"Drill", "A smash goes through three more bricks", .family = FAMILY_SMASH},
    [UPGRADE_SWEET_SPOT] = {"Sweet spot", "Smashes are easier to time, and a bad one is free",
                            .family = FAMILY_SMASH},
    [UPGRADE_SHOCKWAVE] = {"Shockwave", "The first brick that a smash hits explodes",
                           .family = FAMILY_SMASH},
    [UPGRADE_SPLITTER] = {"Splitter", "Every fourth smash adds a ball; spares are free to miss",
                          .family = FAMILY_SMASH},
    [UPGRADE_SIDEARM] = {"Sidearm", "Your paddle fires a shot with each return",
                         .family = FAMILY_PADDLE},
    [UPGRADE_TWIN_SERVE] = {"Twin serve", "A second ball in each level; spares are free to miss",
                            FAMILY_BALL, .level_extra = EXTRA_BALL},
    [UPGRADE_HEAVY_BALL] = {"Heavy ball", "Your balls break tough bricks in one hit",
                            .family = FAMILY_BALL},
    [UPGRADE_BANK_SHOT] = {"Bank shot", "Bricks score a quarter more after a side wall",
                           .family = FAMILY_BALL},
    [UPGRADE_MOMENTUM] = {"Momentum", "Your multiplier can climb one step higher",
                          .family = FAMILY_COMBO},
    [UPGRADE_COOL_HEAD] = {"Cool head", "A miss only halves your combo", .family = FAMILY_COMBO},
    [UPGRADE_OVERDRIVE] = {"Overdrive", "Every 40 combo gives an energy ball",
                           .family = FAMILY_COMBO},
    [UPGRADE_MAGNET] = {"Magnet", "Good extras drift toward your paddle", FAMILY_EXTRAS,
                        .power = POWER_GOOD_MAGNET},
    [UPGRADE_PROSPECTOR] = {"Prospector", "One brick in five drops 1,000 points",
                            .family = FAMILY_EXTRAS},
    [UPGRADE_COLLECTOR] = {"Collector", "Each extra that you catch adds 4 to your combo",
                           .family = FAMILY_COMBO},
    [UPGRADE_LONG_LIFE] = {"Long life", "Good extras that you catch last twice as long",
                           .family = FAMILY_EXTRAS},
    [UPGRADE_CHARM] = {"Charm", "Bad extras that you catch turn into 2,000 points",
                       .family = FAMILY_EXTRAS},
    [UPGRADE_SAFETY_NET] = {"Safety net", "A floor guards your lane for each level's first 20 s",
                            FAMILY_PADDLE, .level_extra = EXTRA_SAFETY_NET},
    [UPGRADE_SECOND_WIND] = {"Second wind", "Start each level with one more life", FAMILY_BALL,
                             .level_extra = EXTRA_LIFE},
};

const UpgradeKind *upgrade_kind(int upgrade) {
    return &KINDS[upgrade > 0 && upgrade < UPGRADE_COUNT ? upgrade : UPGRADE_NONE];
}

Tick player_smash_window(const Player *player) {
    return player_has(player, UPGRADE_SWEET_SPOT) ? SMASH_WINDOW * 3 / 2 : SMASH_WINDOW;
}

bool player_is_picking(const Scene *scene, const Player *player) {
    return scene->status.phase == PHASE_LEVEL_CLEAR && player->offers[0] != UPGRADE_NONE &&
           player->pick == UPGRADE_NONE && scene->tick - scene->status.cleared_at >= BONUS_TICKS;
}

static Fixed travel_start(const Player *player) {
    return player->lane_left + player->half_width + BALL_RADIUS;
}

static Fixed travel_per_offer(const Player *player) {
    Fixed end = player->lane_right - player->half_width - BALL_RADIUS;
    return fixed_max((end - travel_start(player)) / UPGRADE_OFFERS, 1);
}

int player_pointed_offer(const Player *player) {
    return fixed_clamp((player->x - travel_start(player)) / travel_per_offer(player), 0,
                       UPGRADE_OFFERS - 1);
}

Fixed player_offer_target(const Player *player, int offer) {
    assert(offer >= 0 && offer < UPGRADE_OFFERS);
    return travel_start(player) + travel_per_offer(player) * (2 * offer + 1) / 2;
}
