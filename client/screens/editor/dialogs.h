// The editor's menu and questions.
#pragma once

#include "client/screens/editor/editor.h"

// Runs Editor.dialog. Call it last in a frame.
void dialogs_frame(App *app, Editor *editor);
