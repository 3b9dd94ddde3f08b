// What the party's screens share, and their parts of the screens that all modes have.
#pragma once

#include "client/app/session.h"
#include "client/board/party/party.h"

#define DEAF_SECONDS 1.0f // a press this soon after play was meant for the paddle

// False unless the player is in a party's room that has begun a round. The view points into the
// client, and lasts until that changes.
bool party_view_of(const App *app, PartyView *view);

// How many people in the room have a seat.
int party_seated(const RoomState *room);
// Takes a name tag for each person in the room off the top of `area`, on a panel at least `height`
// high.
void party_take_people(App *app, Rect *area, float height);

// Takes the rows of the game form that belong to a party off the top of `area`.
void choose_party_rules(App *app, RoomSettings *settings, bool solo, Rect *area);
// Such as "64 boards · 3:15".
void describe_party_rules(const RoomSettings *settings, char *text, size_t size);
// What a party is, under a picture.
void describe_party(App *app, Rect card);
