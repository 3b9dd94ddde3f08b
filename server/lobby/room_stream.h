// An occupant's stream of its room's match: opening it, the snapshots down, and the input up.
#pragma once

#include "server/lobby/room.h"

// Starts the snapshots of a first local player, with all the seats of its connection, and tells it
// so.
void room_stream_open(Server *server, const Room *room, Occupant *occupant);
// Sends the match as it stands to an occupant whose stream is open.
void room_stream_send_snapshot(Server *server, const Room *room, const Occupant *occupant);
// Sends what a turn has brought, if the occupant's stream is open.
void room_stream_offer_snapshot(Server *server, const Room *room, const Occupant *occupant);
// A paused match sends no snapshots, so this sends one to each occupant who has none to draw.
void room_stream_show_paused(Server *server, const Room *room);

// What a match needs to know of an occupant who has a seat.
MatchPlayer room_stream_player(const Server *server, Room *room, const Occupant *occupant);
