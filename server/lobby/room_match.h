// Joins a room to its match: starts it from the room's settings, keeps it on the schedule, and
// tells it who sits where.
#pragma once

#include "server/lobby/room.h"
#include "server/match/party_match.h"

// Picks the level that the next match starts on, after a change of settings, and shows it.
void room_match_choose_next(Server *server, Room *room);
// Shows it again, after a change of the server's levels.
void room_match_show_next(Server *server, Room *room);

// Starts from the room's checkpoint, or on the level shown. If its set is missing or memory is
// short, the room goes back to waiting.
void room_match_start(Server *server, Room *room);
// Brings back a match from before a restart, at that place in its set. It waits for its players.
// False if its levels have gone or memory is short.
bool room_match_restore(Server *server, Room *room, int level, const Progress *progress,
                        const Ranking *ranking);
bool room_match_restore_party(Server *server, Room *room, const PartyProgress *progress);
// Ends that wait once all the players are back, or a moment after the first. A match that has no
// countdown of its own is then held for one.
void room_match_resume_when_ready(Server *server, Room *room);
// Call several times a second while that countdown runs.
void room_match_count_down(Server *server, Room *room);
// Ends the match with no results. A co-op run keeps its score.
void room_match_abandon(Server *server, Room *room);
// Frees the match, and tells no occupant.
void room_match_destroy(Server *server, Room *room);

void room_match_set_paused(Server *server, Room *room, bool paused);

// The context is the Server, and the owner a Room.
MatchTickFn room_match_tick;
