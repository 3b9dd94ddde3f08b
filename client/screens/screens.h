// Every screen of the program, and the argument that app_push gives it.
#pragma once

#include "client/app/app.h"

extern const Screen HOME_SCREEN;
extern const Screen JOIN_SCREEN;
extern const Screen SETTINGS_SCREEN;
extern const Screen CONTROLS_SCREEN;
extern const Screen HOW_TO_PLAY_SCREEN;
// The ways into a party.
extern const Screen PARTY_SCREEN;

// Takes a SessionRequest. It holds App.session, and keeps on top of itself whichever of the next
// five screens fits what the server says. When the player closes that one, they leave the room or
// the server.
extern const Screen SESSION_SCREEN;
extern const Screen ROOMS_SCREEN;
extern const Screen ROOM_SCREEN;
extern const Screen MATCH_SCREEN;
extern const Screen RESULTS_SCREEN;
extern const Screen PODIUM_SCREEN;

// NULL, or the number of the player to rename, as an int.
extern const Screen LOCAL_PLAYERS_SCREEN;

// These need App.session.
extern const Screen SOLO_SCREEN;
extern const Screen NEW_ROOM_SCREEN;
extern const Screen EDIT_ROOM_SCREEN;
extern const Screen SCORES_SCREEN;
extern const Screen ADMIN_SCREEN;
// Takes the NOTICE_OTHER_RULES.
extern const Screen OTHER_RULES_SCREEN;
extern const Screen INVITE_SCREEN;
// NULL, or the place in the room's members of the one to select, as an int.
extern const Screen PEOPLE_SCREEN;

// NULL, or a LabBounce to open on.
extern const Screen LAB_SCREEN;
// NULL, or the path of a level set, as text.
extern const Screen EDITOR_SCREEN;
// The list of recent matches.
extern const Screen REPLAYS_SCREEN;
// The path of a replay, as text.
extern const Screen REPLAY_SCREEN;
