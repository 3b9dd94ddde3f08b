// The levels of the set, with a picture of each. A small screen shows them on LEVELS_SCREEN.
#pragma once

#include "client/screens/editor/editor.h"

#define LEVEL_ROW_HEIGHT 84.0f

// A picture, with the level's number, title and author beside it or, in a narrow row, under it.
void draw_level_row(Canvas *canvas, Rect row, int index, const Level *level);

// The list, over buttons that add, remove and reorder. Returns whether the player chose the level
// that is already shown.
bool level_list_frame(App *app, Editor *editor, Rect area);
