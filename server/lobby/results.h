// What a match leaves behind: results for the room, and a record for the high scores.
#pragma once

#include "server/lobby/room.h"
#include "server/match/ranking.h"

// Fills in the room's results from the scene in which the match was decided.
void results_decide(Server *server, Room *room, const Scene *scene, const Ranking *ranking);
// Ranks a co-op run as it stands. If it goes on later, its better score replaces this one.
void results_save_unfinished(Server *server, const RoomSettings *settings, const Ranking *ranking);

// These update what rooms are told about the saving of their results.
void results_note_saved(Server *server, const RunId *id);
void results_note_failure(Server *server);
