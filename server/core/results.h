// What a finished match leaves behind: results for the room, and a record for the high scores.
#pragma once

#include "server/core/room.h"

// Fills in the room's results from the scene in which the match was decided.
void results_decide(Server *server, Room *room, const Scene *scene);
