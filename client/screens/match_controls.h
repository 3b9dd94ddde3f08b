// The widgets over a match: the cards of the upgrades, and the rescue button.
#pragma once

#include "client/app/app.h"

// The game takes the offer that the paddle points at when serve is pressed. So the cards are
// widgets, and the paddle is sent after the one that has the focus. Starts zeroed.
typedef struct PickMenu {
    bool open;
    int pointed;
    bool chosen;
    Tick chosen_at;
} PickMenu;

// Whether the cards have the player's controls, in place of the steering. The focus is one for
// all, so several players pick with their paddles instead.
bool offers_are_open(const App *app, const View *view);
void pick_menu_frame(App *app, PickMenu *menu, const View *view, const BoardLayout *layout);
// Only while the offers are open.
Input pick_menu_input(const PickMenu *menu, const View *view);

// While a rescue is possible: a button on a touch screen, and otherwise the name of its control.
void rescue_button(App *app, const View *view, const BoardLayout *layout);
