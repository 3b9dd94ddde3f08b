// The player's preferences, kept in settings.json.
#pragma once

#include "client/sdl/input/bindings.h"

enum {
    SETTINGS_TEXT_SIZE = 128,
};

#define SENSITIVITY_LOWEST 0.25f
#define SENSITIVITY_HIGHEST 3.0f

typedef struct Settings {
    char name[SETTINGS_TEXT_SIZE];
    Bindings bindings;
    float mouse_sensitivity;
    float volume; // from 0 to 1
    bool fullscreen;
    bool reduced_motion;
    bool knows_controls; // the first match has shown them
} Settings;
