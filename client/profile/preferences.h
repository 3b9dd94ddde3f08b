// The player's preferences, kept in settings.json.
#pragma once

#include "client/input/bindings.h"
#include "client/profile/store.h"
#include "protocol/messages/types.h"

#define SENSITIVITY_LOWEST 0.25f
#define SENSITIVITY_HIGHEST 3.0f

typedef struct Preferences {
    char name[NAME_SIZE]; // loaded empty until the player chooses one
    Bindings bindings;
    float mouse_sensitivity;
    float volume; // from 0 to 1
    bool fullscreen;
    bool reduced_motion;
    bool knows_controls; // the first match has shown them
} Preferences;

// The defaults, if there is no usable file.
Preferences preferences_load(Store *store);
// Saves only what differs between `before` and `after`, so that another window's changes stay.
bool preferences_save_changes(Store *store, const Preferences *before, const Preferences *after);
