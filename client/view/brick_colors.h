// The colour of each brick, for the game and for pictures that are made without it.
#pragma once

#include <stdint.h>

// As 0xRRGGBB. An unknown code gets the first plain colour.
uint32_t brick_rgb(int code);
