// A room's match from its start to its results: it feeds the match levels and each seat's input,
// from an occupant or a bot, and sends the snapshots out.
#pragma once

#include "common/game/progress.h"
#include "server/lobby/room.h"
#include "server/match/ranking.h"

// Starts from the room's checkpoint. If memory is short, the room goes back to waiting.
void match_start(Server *server, Room *room);
// Brings back a match from before a restart, at the room's level. It waits for its players. False
// if its levels have gone or memory is short.
bool match_restore(Server *server, Room *room, const Progress *progress, const Ranking *ranking);
bool match_is_waiting(const Room *room);
// Goes on once all the players are back, or a moment after the first.
void match_resume_when_ready(Server *server, Room *room);
// Ends the match with no results. A co-op run keeps its score.
void match_abandon(Server *server, Room *room);
// Frees the match and does nothing else.
void match_destroy(Server *server, Room *room);

// The match must not be decided.
Progress match_progress(const Room *room);
const Ranking *match_ranking(const Room *room);

void match_set_paused(Server *server, Room *room, bool paused);
// No ticks bring snapshots during a pause, so this sends one if the lone occupant has none to draw.
void match_show_paused(Server *server, const Room *room);

// Starts the occupant's snapshots, and tells it so.
void match_open_stream(Server *server, const Room *room, Occupant *occupant);

// The schedule's MatchTickFn: the context is the Server, and the owner a Match.
void match_tick(void *context, void *owner, Micros lateness);
