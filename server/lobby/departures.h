// The players who left most recently, so that leaving is no way to dodge a ban.
#pragma once

#include "server/lobby/server.h"

enum {
    REMEMBERED_DEPARTURES = 256,
};

typedef struct Departure {
    Identity identity;
    NetAddress address;
    bool came_back;
} Departure;

// All zeros is an empty list.
typedef struct Departures {
    Departure rows[REMEMBERED_DEPARTURES];
    uint64_t count; // ever added
} Departures;

void departures_add(Departures *departures, const Identity *identity, const NetAddress *address);
void departures_note_return(Departures *departures, const PublicKey *key);

// The latest has `age` 0. NULL past the oldest that is remembered.
const Departure *departures_at(const Departures *departures, unsigned age);
// NULL if that player is not remembered.
const Departure *departures_find(const Departures *departures, int32_t id);
