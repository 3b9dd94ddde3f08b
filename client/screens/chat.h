// A room's chat: a panel for menus, and a quieter form beside the field.
#pragma once

#include "client/app/session.h"

#define CHAT_PANEL_HEIGHT 220.0f // the least that is of use

// Starts zeroed.
typedef struct Chat {
    char draft[CHAT_SIZE];
} Chat;

// As many of the newest `count` lines as fit, from the foot of `area` up.
void chat_draw_lines(App *app, Rect area, int count);
// The box to type in. Returns whether the player pressed Enter, which sends what it holds.
bool chat_field(App *app, Chat *chat, Rect rect);
// Both on a panel, with the chat key leading to the box.
void chat_panel(App *app, Chat *chat, Rect area);
