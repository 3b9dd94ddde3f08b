// Two lines under the grid: what is wrong with the level or what the bot found, and what the tool
// does or the cursor is on.
#pragma once

#include "client/screens/editor/editor.h"

#define STATUS_HEIGHT 38.0f

void status_draw(App *app, const Editor *editor, Rect area);
