// The two servers inside the desktop client. Both offer the built-in and installed level sets, and
// keep their key, high scores and bans in `folder`. If that cannot be written, play goes on
// unsaved. Both supply the keys, seed, catalog and hooks of `config`, and need sodium_init().
#pragma once

#include "server/lobby/server.h"

// A core with storage and no socket. The caller runs the core.
typedef struct SoloServer SoloServer;

// `*clock` is the time that the caller gives the core. NULL if memory is short.
SoloServer *solo_server_open(const char *folder, ServerConfig config, const Micros *clock);
Server *solo_server_core(const SoloServer *server);
// Gives the core the answers that storage has ready. Never waits.
void solo_server_poll(SoloServer *server);
// Ends the rooms and saves their scores. After a crash instead, the next one saves them.
void solo_server_close(SoloServer *server);

// A whole server on a thread of its own. It listens on every address, at the first free port that a
// search of the local network covers, or else at any.
typedef struct HostedServer HostedServer;

// Returns 0 once the server is listening, or a libuv error.
int hosted_server_start(const char *folder, ServerConfig config, HostedServer **started);
// Ends the rooms, tells the players, saves the scores and ends the thread. After a crash instead,
// the next one restores the rooms.
void hosted_server_stop(HostedServer *server);
// With its key, at 127.0.0.1. common/os/interfaces.h has addresses for other machines.
Invite hosted_server_invite(const HostedServer *server);
// Whether browsers can join: the site is installed, and the TCP port was free.
bool hosted_server_serves_site(const HostedServer *server);
