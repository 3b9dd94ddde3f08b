// Joins a room to its match: starts it from the room's settings, keeps it on the schedule, tells it
// who sits where, and sends its snapshots to the occupants.
#pragma once

#include "server/lobby/room.h"

// Starts from the room's checkpoint. If memory is short, the room goes back to waiting.
void room_match_start(Server *server, Room *room);
// Brings back a match from before a restart, at the room's level. It waits for its players. False
// if its levels have gone or memory is short.
bool room_match_restore(Server *server, Room *room, const Progress *progress,
                        const Ranking *ranking);
// Ends that wait once all the players are back, or a moment after the first.
void room_match_resume_when_ready(Server *server, Room *room);
// Ends the match with no results. A co-op run keeps its score.
void room_match_abandon(Server *server, Room *room);
// Frees the match, and tells no occupant.
void room_match_destroy(Server *server, Room *room);

void room_match_set_paused(Server *server, Room *room, bool paused);
// A paused match sends no snapshots, so this sends one if the lone occupant has none to draw.
void room_match_show_paused(Server *server, const Room *room);

// Starts the occupant's snapshots, and tells it so.
void room_match_open_stream(Server *server, const Room *room, const Occupant *occupant);

// The context is the Server, and the owner a Room.
MatchTickFn room_match_tick;
