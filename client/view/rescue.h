// When a screen should offer BUTTON_RESCUE.
#pragma once

#include "common/game/extras.h"
#include "common/game/world.h"

// Whether this is co-op with a teammate, under rules that have rescues.
static inline bool match_has_rescues(const Scene *scene) {
    int players = 0;
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        players += scene->players[seat].present;
    }
    return scene->status.team_multiplier > 0 && players > 1;
}

static inline bool rescue_is_possible(const Scene *scene, int seat) {
    for (const Effect *effect = scene->effects; effect < scene->effects + SCENE_EFFECTS; effect++) {
        if (effect->extra == EXTRA_RESCUE) {
            return false;
        }
    }
    return seat != NO_SEAT && match_has_rescues(scene) && scene->status.phase == PHASE_PLAY &&
           scene->players[seat].combo >= RESCUE_COST;
}
