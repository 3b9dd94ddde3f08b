// Every screen of the program, and the argument that app_push gives it.
#pragma once

#include "client/sdl/app/app.h"

extern const Screen HOME_SCREEN;
extern const Screen SOLO_SCREEN;
extern const Screen JOIN_SCREEN;
extern const Screen HOST_SCREEN;
extern const Screen SETTINGS_SCREEN;

// NULL, or what client/sdl/lab/ takes to open on one bounce.
extern const Screen LAB_SCREEN;
// The list of recent matches.
extern const Screen REPLAYS_SCREEN;
// The path of a replay, as text.
extern const Screen REPLAY_SCREEN;
