// The levels of a short run. One seed gives the same levels on every machine; give it to
// WorldConfig.seed too, and the upgrades on offer are the same as well.
#pragma once

#include "common/levels/level_set.h"

#define SHORT_RUN_NAME "Short run"

// `index` is below SHORT_RUN_LEVELS.
void short_run_level(uint32_t seed, int index, Level *level);

// Makes a set of them all, for the caller to destroy. False if memory ran out.
bool short_run_set(uint32_t seed, LevelSet *set);

// The seed that everyone plays on a day, counted from 1970-01-01 in UTC.
uint32_t short_run_daily_seed(int32_t day);
