// A client core joined to a real network: it finds the server by name, and carries the datagrams.
// They go by UDP or, where that gets no answer, over WebSocket at the same port number.
//
// Any number of remotes may share a loop. Running the loop feeds their clients; the owner calls
// client_update. A program with a frame loop of its own calls remote_pump in each frame.
#pragma once

#include <uv.h>

#include "client/core/client.h"

typedef struct Remote Remote;

// Returns at once, or NULL if memory is short. `config` is copied, and its addresses, seed and
// sender are filled in here. A key in the invite is pinned; its room is left to
// `config.room_request`.
Remote *remote_open(uv_loop_t *loop, const Invite *server, const ClientConfig *config);

// The same, with no lookup, for another player on the server that `first` has found.
Remote *remote_open_beside(const Remote *first, const ClientConfig *config);

// Makes it use that carrier alone. Call it before the loop runs. remote_open_beside passes it on.
void remote_force_carrier(Remote *remote, Carrier carrier);
// The carrier of the latest handshake, or the first choice before there is one.
Carrier remote_carrier(const Remote *remote);

// Says goodbye. The loop frees what is left on its next turns. Accepts NULL.
void remote_close(Remote *remote);

// NULL while the name is looked up, and for good once there is an error.
Client *remote_client(const Remote *remote);

// NULL, or a sentence that says why there will be no client, such as a name that does not exist.
const char *remote_error(const Remote *remote);

// Whether nothing has answered, and the server's machine says that nothing listens on that port.
// The client keeps trying, since the server may be about to start.
bool remote_is_refused(const Remote *remote);

// Delivers what has arrived for this remote alone, and from then on its datagrams wait for the next
// call. For a thousand remotes that is far cheaper than waking the loop for each datagram.
void remote_collect(Remote *remote);

// Delivers what has arrived. If nothing has, it first sleeps until something does, for at most
// `timeout`, which may be 0.
void remote_pump(uv_loop_t *loop, Micros timeout);
