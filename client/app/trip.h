// A visit to a server as the player asked for it: which server, and what to do there.
#pragma once

#include "client/app/app.h"

typedef enum Venue {
    VENUE_SOLO,   // the built-in server, closed to others
    VENUE_HOSTED, // the built-in server, open to others
    VENUE_REMOTE,
} Venue;

typedef struct Trip {
    Venue venue;
    Invite server; // if remote
    char password[PASSWORD_SIZE];
    RoomRequest room_request;
    const Screen *lobby; // shown outside a room; with NULL, leaving the room ends the trip
    bool prints_invite;
    bool is_trial; // of a paddle rule: it does not replace the saved run
} Trip;

Trip trip_solo(const RoomRequest *room_request);
// To the built-in server for a screen that needs only its level sets or its scores.
Trip trip_to_screen(const Screen *screen);
Trip trip_hosted(const Launch *launch);
// Into the invite's room if it names one, and otherwise to the list of rooms.
Trip trip_remote(const Invite *server);
Trip trip_from_launch(const Launch *launch);
