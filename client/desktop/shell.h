// What the game needs from the desktop around its window. shell_posix.c and shell_windows.c each
// define all of it.
#pragma once

#include "client/app/services.h"

// Call before SDL starts. Adds the services that only this system has.
void shell_start(Services *services);

// Call before each frame. Where the system holds the thread while the window is dragged, it does so
// in here, and `frame` is called meanwhile.
void shell_pump(void (*frame)(void *context), void *context);
