// A server for tests runs each turn of a match as soon as its players' input is in, and not before.
// The match then depends on that input alone, and on no clock or network.
//
// Only a client with CAPABILITY_LOCKSTEP is waited for, until its connection ends. Any other plays
// by the clock, so a match in which one has a seat runs no faster than that.
#pragma once

#include "server/lobby/room.h"

bool lockstep_includes(const Server *server, const User *user);
// Whether the room's next turn lacks input. Never on an ordinary server.
bool lockstep_is_waiting(const Server *server, const Room *room);

// Runs the turns that have their input, and keeps on the schedule only what needs the clock.
void lockstep_update(Server *server);
// Call after a user's input. No later snapshot comes to replace a lost one, so this repeats it.
void lockstep_repeat_snapshot(Server *server, User *user);
