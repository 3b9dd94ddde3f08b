// Level files made up for tests.
#pragma once

#include "common/levels/own_set.h"

// Its levels are titled "TITLE 1" and so on, and one hit clears each. Aborts if memory is short.
OwnSet *make_own_set(const char *name, Mode mode, const char *title, int levels);
