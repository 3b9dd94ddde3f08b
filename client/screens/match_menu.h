// The menu over a match, and the question before leaving a room.
#pragma once

#include "client/app/session.h"

typedef enum MatchLayer {
    MATCH_PLAYING,
    MATCH_MENU,
    MATCH_CHATTING,
    MATCH_LEAVING,
    MATCH_ENDING,
} MatchLayer;

// Shows the menu, and returns what the player goes on to.
MatchLayer match_menu(App *app);
// Asks the owner whether to end the match for everyone.
MatchLayer confirm_ending(App *app);

// Closes the screen while `*leaving` is set, first asking a host whose guests would lose their
// game. Call it last in a frame.
void confirm_leaving(App *app, bool *leaving);
