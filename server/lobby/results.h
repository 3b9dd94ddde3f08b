// What a match leaves behind: results for the room, and a record for the high scores.
#pragma once

#include "server/lobby/room.h"

// Takes the results of the room's match, which has just been decided, and saves its record.
void results_decide(Server *server, Room *room);
// Ranks a co-op run as it stands. If it goes on later, its better score replaces this one.
void results_save_unfinished(Server *server, const RoomSettings *settings, const Ranking *ranking);

// These update what rooms are told about the saving of their results.
void results_note_saved(Server *server, const RunId *id);
void results_note_failure(Server *server);
