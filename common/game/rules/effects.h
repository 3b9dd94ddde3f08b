// The table of effects. Whatever is caught or granted waits here for ANNOUNCE_TICKS, so that every
// client's prediction knows of it before it changes anything.
#pragma once

#include "common/game/rules/step.h"

// Each returns false if the table has no room. Part of it is kept for the game's own announcements.
bool effects_catch(Step *step, int extra, int seat);
bool effects_announce(Step *step, int extra, uint32_t seats, int source);
bool effects_announce_to_all(Step *step, int extra);

static inline bool effect_is_help(const Effect *effect) {
    return effect->source == NO_SEAT && extra_kind(effect->extra)->nature == EXTRA_IS_GOOD;
}

int effects_count(const Step *step, int extra);

// Removes every effect with this code, whether announced or running.
void effects_remove(Step *step, int extra);

// Removes everything but a coming change of lanes.
void effects_clear(Step *step);

// Starts and ends the effects that are due, and fills in Step.powers. Call first in each tick.
void effects_update(Step *step);
