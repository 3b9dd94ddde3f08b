// The keys and addresses that may not log in.
#pragma once

#include "server/lobby/server.h"

// All zeros is an empty list.
typedef struct Bans {
    Ban *rows;
    int count, capacity;
} Bans;

void bans_destroy(Bans *bans);
// Makes `bans` a new list of the first MAX_BANS of `rows`, without freeing what it held. False,
// with nothing changed, if memory is short.
bool bans_copy(Bans *bans, const Ban *rows, int count);
// NULL if the key is not banned.
const Ban *bans_find(const Bans *bans, const PublicKey *key);
// Replaces any ban of the same key. False past MAX_BANS or if memory is short.
bool bans_add(Bans *bans, const Ban *ban);
// False if the key is not banned.
bool bans_remove(Bans *bans, const PublicKey *key);
// Does nothing for a write that is not about a ban.
void bans_apply(Bans *bans, const Write *write);

bool ban_covers(const Ban *ban, const PublicKey *key, const NetAddress *address);
bool bans_cover(const Bans *bans, const PublicKey *key, const NetAddress *address);
