// Checks that a screen suits a phone.
#pragma once

#include "tests/desktop/driver.h"

// Scrolls through the screen with a finger, upright and on its side, and prints each control that
// is small, out of reach or on top of another, and each text that is cut off or on top of another.
// Returns how many it found, and leaves the window upright. If BREAKOUT_SCREENSHOTS names a folder,
// it saves what it sees there, and the screen on a desktop.
int layout_faults(Driver *driver, const char *name);
