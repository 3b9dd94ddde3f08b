// What follows when a room has changed: bots come and go, ownership passes on, a match starts or is
// abandoned, an empty room closes, and the occupants hear of it all in one message.
#pragma once

#include "server/lobby/room.h"

// Touches each room in which a timer has run out, or an update is waiting for a slow occupant.
void rooms_check_timers(Server *server);
// Works through every room that has been touched.
void rooms_settle(Server *server);
