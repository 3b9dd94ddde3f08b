// Taking turns in a room: the queue for a seat, and the tally of wins.
#pragma once

#include "client/app/app.h"

// Takes a line for the queue and one for the tally off the top of `area`, if there are any.
void take_turns(App *app, Rect *area);
// How much take_turns would take.
float turns_height(const App *app, float width);

// Stands up, sits down, or joins or leaves the queue, for whoever presses it. Returns whether it
// was pressed.
bool seat_button(App *app, Rect rect);

// Whether the players here have said that they are ready.
bool is_ready(const App *app);
// If they cannot, says why in the place of the button, and returns true.
bool draw_why_not_ready(App *app, Rect button);
