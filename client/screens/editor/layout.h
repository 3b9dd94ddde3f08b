// Where the editor's panels and buttons go, on each shape of screen.
#pragma once

#include "client/screens/editor/editor.h"

// Runs every widget of the main screen.
void layout_frame(App *app, Editor *editor);
