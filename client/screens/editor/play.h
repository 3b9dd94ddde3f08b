// Trying a level out: alone, by a bot, or with friends in a room.
#pragma once

#include "client/screens/editor/editor.h"

// For the map of a bot's trial.
enum {
    SHORTEST_STALL = 4 * TICK_RATE, // a ball takes about this long to go down and come back
    LONG_STALL = 12 * TICK_RATE,
};

// Plays the level that is shown: alone or, if the editor is over a room, in that room.
void play_level(App *app, Editor *editor);
// Comes back from a game alone once it ends, or on Esc. Call it from the editor's `watch`.
void play_watch(App *app, Editor *editor);

// Starts a bot's trial, or puts it away.
void play_toggle_trial(App *app, Editor *editor);
// Runs a frame's share of it.
void play_step_trial(App *app, Editor *editor);

void play_ask_for_room(App *app, Editor *editor);
// Begins DIALOG_FRIENDS, which the caller ends.
void play_friends_dialog(App *app, Editor *editor);
