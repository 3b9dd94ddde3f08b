// A room's match from its start to its results: it feeds the match levels and each seat's input,
// from a guest or a bot, and sends the snapshots out.
#pragma once

#include "server/core/room.h"

// Starts from the room's checkpoint. If memory is short, the room goes back to waiting.
void run_start(Server *server, Room *room);
// Ends the match with no results.
void run_abandon(Server *server, Room *room);
void run_set_paused(Server *server, Room *room, bool paused);
// No ticks bring snapshots during a pause, so this sends one if the lone guest has none to draw.
void run_show_paused(Server *server, const Room *room);

// Starts the guest's snapshots, and tells it so.
void run_open_stream(Server *server, const Room *room, const Guest *guest);

// The schedule's TickFunction: the context is the Server, and the owner a Run.
void run_tick(void *context, void *owner, Micros lateness);
