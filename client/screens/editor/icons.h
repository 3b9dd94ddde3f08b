// The pictures on the editor's buttons.
#pragma once

#include "client/screens/editor/actions.h"

// It reaches about 10 units from `center`.
void draw_action_icon(Canvas *canvas, Point center, EditorAction action, Color ink, Color paper);
