// Between the levels of a short run, each player picks one of three upgrades.
#pragma once

#include "common/game/rules/step.h"

// Offers each player upgrades that they do not own.
void picks_offer(Step *step);

// Takes the picks of those who press, or with `time_is_up` of everyone. Returns whether any player
// has yet to pick.
bool picks_update(Step *step, bool time_is_up);

// Withdraws the offers, and gives the extras that upgrades bring to each level.
void picks_start_level(Step *step);
