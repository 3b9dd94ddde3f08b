// What the player has done before, kept in experience.json, so that each thing is explained once.
#pragma once

#include "client/profile/store.h"
#include "common/game/extras.h"

typedef struct Experience {
    bool smashed, rescued;
    bool caught[EXTRA_CODES];
} Experience;

// That of a newcomer, if there is no usable file.
void experience_load(Store *store, Experience *experience);
// Adds it to what the file holds, so that another window's stays.
void experience_save(Store *store, const Experience *experience);
