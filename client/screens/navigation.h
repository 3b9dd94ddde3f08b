// The ways into a session. Each opens SESSION_SCREEN over the present screen.
#pragma once

#include "client/app/session.h"

// The home screen and, over it, whatever App.launch asks for. The platform calls this once.
void open_first_screens(App *app);

void open_solo_game(App *app, RoomRequest room_request);
// A solo game with this rule, which is not saved as a run.
void open_paddle_trial(App *app, const PaddleRule *rule);
// For a screen that needs only the solo server's level sets or scores.
void open_solo_screen(App *app, const Screen *screen);
// A new room on the home server if there is one, and otherwise on a server of our own.
void open_hosted_room(App *app);
// What that asks for.
SessionRequest new_room_request(const App *app);
// The same for a party.
void open_hosted_party(App *app);
// On the home server if there is one, and otherwise the choice of a server.
void open_quick_play(App *app, Mode mode);
// The home server's rooms if there is one, and otherwise the choice of a server.
void open_join(App *app);
// Into the invite's room if it names one, and otherwise to the list of rooms.
void open_remote_server(App *app, const Invite *server);
