// Brings the players of App.couch into the game, and keeps the client told of them.
#pragma once

#include "client/app/app.h"

// Seats as many as App.launch asks for.
void local_players_create(App *app);
const char *local_player_name(const App *app, int player);
// An empty name brings back the generated one. The first player's is saved.
void local_player_rename(App *app, int player, const char *name);
// Returns whether the device was free and there was a place.
bool local_player_join(App *app, InputDevice device);

// Lets a player join, or passes the event to their paddle and to the widgets.
void local_players_event(App *app, const SDL_Event *event, bool widgets_listen);
// Call it in every frame, after the client's events.
void local_players_tell_client(App *app, Client *client);
