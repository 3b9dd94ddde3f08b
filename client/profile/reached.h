// How far the player has come in each co-op set, kept in reached.json.
#pragma once

#include "client/profile/store.h"

enum {
    MAX_REACHED_SETS = 1000, // beyond this, the set that last got further longest ago is forgotten
};

// The highest level that the player may start the set from, counted from 1.
int reached_levels(Store *store, const char *set);
// The player is playing that level, counted from 1.
void reached_note(Store *store, const char *set, int level);
