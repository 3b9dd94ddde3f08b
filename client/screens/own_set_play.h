// The ways to play a player's own level set. Each takes a reference to it if it needs one, and
// tells the player if it cannot be played.
#pragma once

#include "client/app/session.h"
#include "common/levels/own_set.h"

typedef enum OwnSetPlace {
    // On a solo server, at once. There must be no other kind of session. If there was none, leaving
    // the room returns to the screen that asked.
    PLAY_ALONE,
    // A private room to invite friends to: on the present server if it is open to others, or else
    // as open_hosted_room would choose.
    PLAY_IN_NEW_ROOM,
    // The present room, which we must own. Any match ends, and one starts on the set.
    PLAY_IN_THIS_ROOM,
    PLAY_NEXT_IN_THIS_ROOM, // the same, but the match waits until everyone is ready
} OwnSetPlace;

bool can_play_own_set(const App *app, OwnSetPlace place);

// `first_level` is as in RoomSettings: 0, or a place in `set->levels` counted from 1.
void play_own_set(App *app, OwnSet *set, OwnSetPlace place, int first_level);

// The same for the text of a file. `level` is the index of one of its levels, or -1 for the whole
// set. False, after a toast, if the text or that level cannot be played.
bool play_set_text(App *app, const char *name, Mode mode, const void *text, size_t size,
                   OwnSetPlace place, int level);

// NULL after a toast that says why it cannot be played.
OwnSet *load_own_set(App *app, const char *path);
// Has the settings ask for the set, in its mode. What does not depend on the mode stays as it is.
void adapt_settings_to_set(RoomSettings *settings, const OwnSet *set);
// The same for a request to create a room.
void session_request_use_own_set(SessionRequest *request, OwnSet *set);
