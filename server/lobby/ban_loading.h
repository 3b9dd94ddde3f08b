// Keeps the server's bans the same as the stored ones, which another process may change.
#pragma once

#include "server/lobby/retry.h"
#include "server/lobby/server.h"

// All zeros has read nothing yet.
typedef struct BanLoading {
    Retry retry;
    Micros asked_at;  // when the latest read began
    Micros loaded_at; // when the latest read that was answered began
    bool has_list;    // a read has succeeded
    bool wanted;      // a login is waiting for the next read
} BanLoading;

// Starts a read if one is due, and returns when to call again.
Micros ban_loading_update(Server *server);
// Whether a login that came at `since` may go on. If not, a read is on its way. It waits only a
// moment, and not at all for storage that is broken.
bool bans_are_fresh(Server *server, Micros since);
// False until a list has been read. A host's own server goes on without one, since its host is
// there to deal with whoever comes.
bool bans_are_known(const Server *server);
// Closes every connection that `ban` covers, even one that is still logging in.
void ban_enforce(Server *server, const Ban *ban);
