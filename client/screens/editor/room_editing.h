// The way from a room to the editor, for the owner of a room that plays their own set.
#pragma once

#include "client/app/app.h"

bool can_edit_room_set(const App *app);
// An "Edit levels" button. Needs can_edit_room_set.
void edit_room_set_button(App *app, Rect rect);
