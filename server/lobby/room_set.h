// The level set that a room plays: one of the server's, or the room's own, which its owner has
// uploaded and which goes when the room closes or chooses another.
#pragma once

#include "protocol/messages/set_transfer.h"
#include "server/lobby/user.h"

// All zeros if the room has no set of its own.
typedef struct RoomSet {
    OwnSet *set;
    SetKey key;
    bool has_address;   // not after a restart
    NetAddress address; // of the sender, as address_group gives it
} RoomSet;

// What a restart needs besides the text.
typedef struct RoomSetRecord {
    SetKey key;
    SetOffer offer;
} RoomSetRecord;

// NULL for a short run, and if the set that the room chose is missing.
LevelSet *room_set_levels(const Server *server, const Room *room);
// As the people in `room` see it: the room's own set, or else the server's. `room` may be NULL, and
// so may the result.
const LevelSet *room_set_find(const Server *server, const Room *room, const char *name);

// The own set that a user's settings ask for: their upload, or that of `room`, which may be NULL.
// NULL if there is none.
OwnSet *room_set_asked_for(const User *user, const Room *room, const RoomSettings *settings);
// Names the set in the settings, and never as one of the server's.
void room_set_name(const Server *server, const OwnSet *set, RoomSettings *settings);
// Call once the room has new settings from `user`. Takes their upload, or lets go of the old set.
void room_set_follow_settings(Server *server, Room *room, User *user);

// Hands the set to the `keep_set` hook.
void room_set_keep(const Server *server, const Room *room);
RoomSetRecord room_set_record(const Room *room);
// For a room that has its settings back. A set that cannot be loaded is logged, and is missing.
void room_set_restore(Server *server, Room *room, const RoomSetRecord *record);

typedef struct SetMemory {
    size_t total, of_address;
} SetMemory;

// `set` may be NULL.
void set_memory_add(SetMemory *memory, const OwnSet *set, bool is_of_address);
// What the rooms' own sets take, and those of them that came from one group of addresses.
SetMemory room_sets_memory(const Server *server, const NetAddress *group);
