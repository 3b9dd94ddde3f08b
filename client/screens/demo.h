// A match that a bot plays behind the home screen. It slows to a stop when the player has done
// nothing for a while, after which it needs no frames.
#pragma once

#include "client/app/app.h"

typedef struct Demo Demo;

Demo *demo_create(void);
void demo_destroy(Demo *demo);
void demo_frame(Demo *demo, App *app, Rect area);
